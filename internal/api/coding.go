package api

import (
	"cmp"
	"context"
	"os"
	"slices"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/workspace/launch"
)

// Coding is what only coding agents have.
type Coding struct{ caller }

func (Coding) forMembers() []string { return []string{"Controls", "SteerGoal"} }

// Known lists the coding agents that Parley knows, and adds those that it finds installed for the first time.
func (s Coding) Known(ctx context.Context) ([]protocol.KnownAgent, error) {
	return s.backend.Agents.Known(ctx, s.owner)
}

// Install adds a known agent, and first fetches its package with npm unless the user has it.
func (s Coding) Install(ctx context.Context, known protocol.ID) (agent.Agent, error) {
	if err := s.person(); err != nil {
		return agent.Agent{}, err
	}
	return s.backend.Agents.Install(ctx, s.owner, known.ID)
}

// SetProfile creates, changes or removes a profile. Its values are kept like keys.
func (s Coding) SetProfile(ctx context.Context, change protocol.ProfileChange) error {
	if err := s.person(); err != nil {
		return err
	}
	return s.backend.Agents.SetProfile(ctx, s.owner, change)
}

// Controls starts the agent if need be, and returns its settings, commands and ways to sign in.
func (s Coding) Controls(ctx context.Context, seating protocol.Seating) (agent.Controls, error) {
	seat, err := s.backend.Conversations.CodingSeat(ctx, s.owner, seating)
	if err := cmp.Or(s.person(), err); err != nil {
		return agent.Controls{}, err
	}
	controls, err := s.backend.Conversations.Coding.Controls(ctx, seat)
	if !seat.Agent.Editable {
		controls.SignIn = []agent.SignInMethod{}
	}
	return controls, err
}

// SignIn runs one of the agent's own methods to its end, or opens a terminal for one that needs it.
func (s Coding) SignIn(ctx context.Context, in protocol.SignIn) error {
	controls, err := s.Controls(ctx, in.Seating)
	at := slices.IndexFunc(controls.SignIn, func(method agent.SignInMethod) bool { return method.ID == in.Method })
	if err != nil || at < 0 {
		return cmp.Or[error](err, fault.BadRequest("the agent has no such way to sign in"))
	}
	seat, err := s.backend.Conversations.CodingSeat(ctx, s.owner, in.Seating)
	home, homeErr := os.UserHomeDir()
	if err = cmp.Or(err, homeErr); err != nil {
		return err
	} else if command := controls.SignIn[at].Terminal; len(command) > 0 {
		env, err := s.backend.Agents.Environment(ctx, seat.Agent.Agent, seat.Choices.Profile)
		if err != nil {
			return err
		}
		return launch.Terminal(home, command, s.backend.Settings.Get().Terminal, env...)
	}
	return s.backend.Conversations.Coding.SignIn(ctx, seat, in.Method)
}

// SteerGoal edits, pauses, resumes or clears a conversation's goal.
func (s Coding) SteerGoal(ctx context.Context, change protocol.GoalChange) error {
	if err := s.person(); err != nil {
		return err
	}
	return s.backend.Conversations.SteerGoal(ctx, s.owner, change)
}
