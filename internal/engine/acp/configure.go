package acp

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"parley/internal/agent"
	"parley/internal/engine/acp/rpc"
	"parley/internal/fault"
	"parley/internal/timeline"
)

// ACP does not say what a mode does, so its id has to.
var (
	askingModes = []string{"default", "read-only", "manual", "approve"}
	// narrowModes ask too, or change nothing. They are a last resort, since they may not do the work.
	narrowModes  = []string{"ask", "plan"}
	unaskedWords = []string{"auto", "yolo", "bypass", "accept", "full", "danger", "skip", "dontask", "allow", "write"}
)

// asking returns the mode to use when the user picked none, and false if every one approves by itself.
func (s setting) asking() (string, bool) {
	if slices.Contains(askingModes, s.Value) || slices.Contains(narrowModes, s.Value) {
		return s.Value, true
	}
	if at := slices.IndexFunc(askingModes, s.offers); at >= 0 {
		return askingModes[at], true
	}
	if !approvesItself(s.Value) {
		return s.Value, true
	}
	if at := slices.IndexFunc(narrowModes, s.offers); at >= 0 {
		return narrowModes[at], true
	}
	return s.Value, false
}

func approvesItself(mode string) bool {
	return slices.ContainsFunc(unaskedWords, func(word string) bool { return strings.Contains(strings.ToLower(mode), word) })
}

func askingOf(all []agent.Setting) (asking agent.Asking) {
	for _, s := range all {
		switch {
		case s.Category != agent.ModeSetting:
		case approvesItself(s.Value), s.ID == approvalsID && s.Value == ownApprovals:
			return agent.Unasked
		case slices.Contains(askingModes, s.Value), slices.Contains(narrowModes, s.Value):
			asking = agent.Asks
		}
	}
	return asking
}

// unpicked returns a setting's value for a user who picked none.
func (s *session) unpicked(own setting) (value string, safe bool) {
	s.change(func() { own.Value = cmp.Or(s.settings.defaults[own.ID], own.Value) })
	if own.Category == agent.ModeSetting {
		return own.asking()
	}
	return own.Value, true
}

// configure applies the user's choices, and returns a notice for each that the agent refused.
// The model goes first, since the other settings depend on it.
func (s *session) configure(choices map[string]string) (refused []timeline.Item, err error) {
	for _, category := range []agent.Category{agent.ModelSetting, agent.DepthSetting, agent.OtherSetting, agent.ModeSetting} {
		for _, own := range ofCategory(s.currentSettings(), category) {
			if choice := choices[own.ID]; choice != "" {
				if err := s.apply(own, choice); err == nil {
					continue
				} else if errors.Is(err, rpc.ErrClosed) {
					return nil, err
				}
				refused = append(refused, own.notice(timeline.SettingRefused, choice))
			}
			value, safe := s.unpicked(own)
			if err := s.apply(own, value); errors.Is(err, rpc.ErrClosed) {
				return nil, err
			} else if category == agent.ModeSetting && (err != nil || !safe) {
				return refused, s.faultOf(fault.AgentFailed, "It could not be put in a mode that asks before it acts. To run it all the same, pick a mode yourself.")
			}
		}
	}
	return refused, nil
}

var errNotTaken = errors.New("the agent did not take the value")

func (s *session) apply(own setting, value string) error {
	if value == own.Value {
		return nil
	}
	params := object{"sessionId": s.state().ID}
	switch {
	case own.Category == agent.ModeSetting && !own.offers(value):
		return errNotTaken
	case own.Method == sdk.AgentMethodSessionSetMode:
		params["modeId"] = value
	case own.Method == setModel:
		params["modelId"] = value
	case own.Switch:
		params["configId"], params["type"], params["value"] = own.ID, "boolean", value == "true"
	default:
		params["configId"], params["value"] = own.ID, value
	}
	err := s.request(own.Method, params, func(result []byte) {
		s.change(func() {
			s.settings.keepDefault(own)
			s.settings.set(own.ID, value)
			s.settings.read(result)
		})
	})
	if err == nil && slices.ContainsFunc(s.currentSettings(), func(now setting) bool { return now.ID == own.ID && now.Value != value }) {
		return errNotTaken
	}
	return err
}

// settingsChanged records what the agent changed by itself, and says so in a turn whose prompt is in flight.
func (s *session) settingsChanged(change func(*settings)) {
	var before, after []setting
	s.change(func() {
		before = s.settings.list
		change(&s.settings)
		after = s.settings.list
	})
	for _, now := range after {
		if slices.ContainsFunc(before, func(old setting) bool { return old.ID == now.ID && old.Value != now.Value }) {
			s.inTurn(func(t *turn) {
				if t.begun {
					t.add(now.notice(timeline.SettingChanged, now.Value))
				}
			})
		}
	}
	s.engine.options.Host.ControlsChanged(s.place())
}

func (s *session) modelName() string {
	for _, model := range ofCategory(s.currentSettings(), agent.ModelSetting) {
		return model.nameOf(model.Value)
	}
	return ""
}
