package acp

import (
	"context"
	"log/slog"
	"strings"
	"time"

	sdk "github.com/coder/acp-go-sdk"
	"github.com/tidwall/gjson"

	"parley/internal/agent"
	"parley/internal/engine/acp/rpc"
	"parley/internal/fault"
)

// hearing is what becomes of an agent's messages, calls and requests.
type hearing int

const (
	// deaf drops them: they are a replay, or come before any prompt.
	deaf hearing = iota
	// listening gives them to the turn, and begins one if need be.
	listening
	// stopped drops the words that trail a Stop, and ends an agent that goes on acting.
	stopped
)

const (
	// retryInterval is for a Host that is busy with the start or the end of a turn.
	retryInterval = 20 * time.Millisecond
	// beginLimit is for a turn that was begun to reach Run, its checkpoint included.
	beginLimit = 5 * time.Minute
)

// route handles one of the agent's requests or notifications. Its error ends the session.
func (s *session) route(m rpc.Message) error {
	s.hear()
	defer s.hear()
	var t *turn
	var id string
	s.change(func() { t, id = s.turn, s.kept.ID })
	if t != nil && t.floods() {
		return errFlooded
	}
	params := gjson.ParseBytes(m.Params)
	if of := params.Get("sessionId").Str; of != "" && id != "" && of != id {
		slog.Debug("dropped a message for another ACP session", "method", m.Method)
		s.conn.Refuse(m, rpc.BadParams, "Unknown session")
		return nil
	}
	switch m.Method {
	case sdk.ClientMethodSessionUpdate:
		s.update(params.Get("update"))
	case sdk.ClientMethodSessionRequestPermission:
		s.serve(m, object{"outcome": object{"outcome": "cancelled"}}, (*turn).permit)
	case "elicitation/create":
		s.serve(m, object{"action": "cancel"}, (*turn).elicit)
	case sdk.ClientMethodFsReadTextFile:
		s.readFile(m, params)
	case sdk.ClientMethodFsWriteTextFile:
		s.writeFile(m, params)
	case "$/cancel_request":
		s.inTurn(func(t *turn) { t.withdraw(params.Get("requestId").Raw) })
	default:
		s.conn.Refuse(m, rpc.UnknownMethod, "Method not found")
	}
	return context.Cause(s.life)
}

func (s *session) update(u loose) {
	text := u.Get("content.text").Str
	switch kind := u.Get("sessionUpdate").Str; kind {
	case "agent_message_chunk", "agent_thought_chunk":
		// Gemini CLI reports its mode as a message.
		if mode, found := strings.CutPrefix(text, "[MODE_UPDATE] "); found && s.isGemini() {
			s.modeChanged(mode)
		} else if text == "" && u.Get("content.type").Str == "text" {
			s.whileListening(func(t *turn) { t.spend(u.Get("_meta.usage")) })
		} else {
			s.inSomeTurn(false, func(t *turn) { t.chunk(kind == "agent_thought_chunk", u) })
		}
	case "tool_call":
		s.inSomeTurn(true, func(t *turn) { t.updateCall(u) })
	case "tool_call_update":
		s.whileListening(func(t *turn) { t.updateCall(u) })
	case "plan":
		s.inSomeTurn(false, func(t *turn) { t.showPlan(u.Get("entries")) })
	case "notice":
		s.whileListening(func(t *turn) { t.remark(u.Get("title").Str + "\n" + u.Get("description").Str) })
	case "usage_update":
		s.usageChanged(u)
	case "session_info_update":
		s.goalReported(u.Get("_meta"))
		s.statusReported(u.Get("_meta.codex.threadStatus.type").Str)
	case "current_mode_update":
		s.modeChanged(u.Get("currentModeId").Str)
	case "config_option_update":
		s.settingsChanged(func(all *settings) { all.read([]byte(u.Raw)) })
	case "available_commands_update":
		commands := []agent.Command{}
		for _, c := range u.Get("availableCommands").Array() {
			commands = append(commands, agent.Command{Name: strings.TrimPrefix(c.Get("name").Str, "/"), Description: c.Get("description").Str})
		}
		s.change(func() {
			s.commands = commands
			s.announce()
		})
		s.engine.options.Host.ControlsChanged(s.place())
	}
}

func (s *session) modeChanged(mode string) {
	s.settingsChanged(func(all *settings) {
		for _, own := range all.modes() {
			if own.offers(mode) {
				all.set(own.ID, mode)
			}
		}
	})
}

// statusReported follows Codex, which says where each turn that it begins itself ends.
func (s *session) statusReported(status string) {
	if status == "" {
		return
	}
	s.change(func() { s.active = status == "active" })
	if status != "active" {
		s.inTurn(func(t *turn) {
			if !t.prompted {
				t.rest(nil)
			}
		})
	}
}

// inTurn does something in the running turn, with its lock held, and reports whether there is one.
func (s *session) inTurn(do func(*turn)) bool {
	var t *turn
	if s.change(func() { t = s.turn }); t == nil {
		return false
	}
	return t.with(func() { do(t) })
}

func (s *session) hears() (now hearing) {
	s.change(func() { now = s.hearing })
	return now
}

func (s *session) whileListening(do func(*turn)) bool { return s.hears() != deaf && s.inTurn(do) }

// inSomeTurn is whileListening that begins a turn if none runs.
func (s *session) inSomeTurn(acts bool, do func(*turn)) bool {
	if s.whileListening(do) {
		return true
	}
	if now := s.hears(); now != listening {
		if now == stopped && acts {
			s.end(nil)
		}
		return false
	}
	var begun time.Time
	return s.inTurnOr(do, func(owner, conversation string) (bool, error) {
		if !begun.IsZero() {
			if time.Since(begun) > beginLimit {
				s.end(nil)
			}
			return false, nil
		}
		err := s.engine.options.Host.Begin(owner, conversation)
		if err == nil {
			begun = time.Now()
		} else if !fault.Is(err, fault.Busy) {
			s.end(err) // It must not work unseen.
		}
		return false, err
	})
}

// inTurnOr holds up the agent's messages until a turn runs, or otherwise is done or fails. A busy Host is tried again.
func (s *session) inTurnOr(do func(*turn), otherwise func(owner, conversation string) (done bool, err error)) bool {
	defer s.errand()()
	for {
		var changed <-chan struct{}
		s.change(func() { changed = s.changed })
		if s.inTurn(do) {
			return true
		}
		if done, err := otherwise(s.place()); done || err != nil && !fault.Is(err, fault.Busy) || !s.pause(retryInterval, changed) {
			return false
		}
	}
}
