package acp

import (
	"context"
	"encoding/json"
	"time"

	sdk "github.com/coder/acp-go-sdk"
	"github.com/tidwall/gjson"

	"parley/internal/fault"
	"parley/internal/timeline"
)

// kept is what outlasts an agent's process.
type kept struct {
	identity
	ID string `json:"session"`
	// Turn is the last that the agent saw.
	Turn string `json:"turn"`
	// Since is the position of the first, and Told one up to which it lacks nothing.
	Since int `json:"since"`
	Told  int `json:"told"`
	// Briefed is true once it has had the instructions.
	Briefed bool `json:"briefed"`
	// Forks is true if the agent can copy the session.
	Forks bool `json:"forks,omitempty"`
	// Cost is the session's total, as last reported.
	Cost float64        `json:"cost,omitempty"`
	Goal *timeline.Goal `json:"goal,omitempty"`
	// GoalMethod is the request that steers the goal.
	GoalMethod string `json:"goalMethod,omitempty"`
	// Settings has its modes, so that one which lists none on resuming can still be made to ask.
	Settings []setting `json:"settings,omitempty"`
}

func (k kept) pursuesGoal() bool { return k.Goal != nil && k.Goal.Phase == timeline.GoalActive }

func (e *Engine) keptFor(ctx context.Context, conversation string) (k kept, err error) {
	data, err := e.options.Host.Session(ctx, conversation)
	decode(data, &k)
	return k, err
}

func (s *session) state() kept {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.kept
}

func (s *session) save() error {
	s.change(func() {
		s.kept.Settings, s.kept.Forks = s.settings.modes(), s.hello.AgentCapabilities.SessionCapabilities.Fork != nil
	})
	data, err := json.Marshal(s.state())
	if err != nil {
		return err
	}
	owner, conversation := s.place()
	return s.engine.options.Host.SaveSession(owner, conversation, s.state().ID, data)
}

// open makes a new session unless there is one.
func (s *session) open() error {
	if s.state().ID != "" {
		return nil
	}
	servers, _ := s.mcpServers()
	err := s.request(sdk.AgentMethodSessionNew, object{"cwd": s.folder, "mcpServers": servers}, func(result []byte) {
		s.change(func() {
			s.kept.ID, s.settings, s.opened = gjson.GetBytes(result, "sessionId").Str, settings{}, time.Now()
			s.settings.read(result)
		})
	})
	if err == nil && s.state().ID == "" {
		return s.faultOf(fault.AgentFailed, "It gave its session no id.")
	}
	return err
}

// resume reports whether the agent has an earlier session back. What it replays of that is dropped.
func (s *session) resume(earlier kept) bool {
	var methods []string
	if s.hello.AgentCapabilities.SessionCapabilities.Resume != nil {
		methods = append(methods, sdk.AgentMethodSessionResume)
	}
	if s.hello.AgentCapabilities.LoadSession {
		methods = append(methods, sdk.AgentMethodSessionLoad)
	}
	servers, _ := s.mcpServers()
	unused := s.state()
	for _, method := range methods {
		s.change(func() { s.kept = earlier })
		err := s.request(method, object{"sessionId": earlier.ID, "cwd": s.folder, "mcpServers": servers}, func(result []byte) {
			s.hear()
			s.change(func() {
				s.opened = time.Now()
				s.settings.resume(result, earlier.Settings)
			})
		})
		if err == nil {
			s.awaitReplay()
			return true
		}
	}
	s.change(func() { s.kept = unused })
	return false
}

// awaitReplay waits for a pause, since some agents replay after their response.
func (s *session) awaitReplay() {
	limits := s.engine.limits
	for start := time.Now(); s.quiet() < limits.replay && !s.working() && time.Since(start) < limits.answer; {
		if !s.pause(limits.replay-s.quiet(), nil) {
			return
		}
	}
}
