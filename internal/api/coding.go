package api

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"slices"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/tool/schema"
	"parley/internal/workspace/launch"
)

// Coding is what only coding agents have.
type Coding struct{ caller }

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
	return s.backend.Conversations.Coding.Controls(ctx, seat)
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
		return launch.Terminal(home, command, s.backend.Settings.Get().Terminal)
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

// LentTools returns the built-in tools that a conversation's coding agent has been given.
func (s Coding) LentTools(ctx context.Context, conversation protocol.ID) ([]protocol.LentTool, error) {
	tools, err := s.lent(ctx, conversation.ID)
	lent := make([]protocol.LentTool, len(tools))
	for i, t := range tools {
		lent[i] = protocol.LentTool{Name: t.Name, Description: t.Description, Schema: string(t.Schema)}
	}
	return lent, err
}

// CallTool runs one of them during the agent's turn, after a yes unless it is harmless, and returns its text.
func (s Coding) CallTool(ctx context.Context, call protocol.ToolCall) (string, error) {
	tools, err := s.lent(ctx, call.Conversation)
	at := slices.IndexFunc(tools, func(t tool.Tool) bool { return t.Name == call.Tool })
	if err != nil || at < 0 {
		return "", cmp.Or[error](err, fault.BadRequest("the conversation has no such tool"))
	} else if err := schema.Check(tools[at].Schema, json.RawMessage(call.Arguments)); err != nil {
		return "", fault.BadRequest(err.Error())
	}
	done := func(timeline.CallState) {}
	if !tool.Harmless(call.Tool) {
		asked := timeline.Call{ID: timeline.NewID(), Tool: call.Tool, Arguments: call.Arguments}
		if done, err = s.backend.Conversations.Permit(ctx, s.owner, call.Conversation, asked); err != nil {
			return "", err
		}
	}
	result, err := tools[at].Run(ctx, json.RawMessage(call.Arguments))
	if err != nil || result.Failed {
		done(timeline.CallFailed)
		return "", fault.New(fault.Rejected, "%s%s", result.Text, messageOf(err))
	}
	done(timeline.CallDone)
	return result.Text, nil
}

func messageOf(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func (s Coding) lent(ctx context.Context, conversation string) ([]tool.Tool, error) {
	seat, err := s.backend.Conversations.CodingSeat(ctx, s.owner, protocol.Seating{Site: protocol.Site{Conversation: conversation}})
	if err != nil {
		return nil, err
	}
	given := agent.Agent{Tools: seat.Agent.Agent.Tools, Rules: seat.Agent.Agent.Rules}
	tools, _ := s.backend.Tools.Open(ctx, s.owner, given, slices.Contains(given.Tools, tool.WebSearch))
	return tools, nil
}
