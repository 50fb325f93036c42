package conversation

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"parley/internal/agent"
	"parley/internal/engine"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// Try runs a workflow in a new conversation of its own.
func (m *Manager) Try(ctx context.Context, owner string, w agent.Workflow, send protocol.Send) (protocol.Sent, error) {
	c := m.Blank(w.Name, false)
	c.Agent = w.AsAgent().Agent.ID
	return m.begin(ctx, owner, c, opening{Send: send})
}

func answering(c timeline.Conversation, who agent.Offer) (agent.Workflow, bool) {
	if c.Delegation != nil {
		return who.Answering(c.Delegation.Barred)
	}
	return who.Answering(nil)
}

// workflowTools are an agent's workflows, less those that are at work above it. They can be called only with a run.
func workflowTools(who agent.Offer, r *run) (tools []tool.Tool) {
	never := func(name string) bool { return who.Agent.Rules[name] == agent.Never }
	for _, w := range who.Workflows {
		off := never(w.ToolName) || never(agent.WorkflowMark+w.ID) || never(agent.WorkflowToolMark+w.ID)
		if off || w.ToolName == "" || slices.ContainsFunc(tools, func(t tool.Tool) bool { return t.Name == w.ToolName }) {
			continue
		}
		tools = append(tools, tool.Tool{
			Spec: tool.Spec{Name: w.ToolName, Title: w.Name, Description: strings.TrimSuffix(w.Name+": "+w.Description, ": "), Schema: agent.SchemaOf(w.Inputs)},
			// Each of its steps asks for itself.
			Foresee: func(context.Context, json.RawMessage) (timeline.Effect, error) {
				return timeline.Effect{Harmless: true}, nil
			},
			Run: func(ctx context.Context, arguments json.RawMessage) (tool.Result, error) {
				return r.delegate(ctx, w.AsAgent(), string(arguments), nil)
			},
		})
	}
	return tools
}

// flow is what the engine needs for the workflow of a turn.
func (r *run) flow(job *engine.Job) (*engine.Flow, error) {
	kept, err := r.Store.RunOf(r.work, job.Turn.ID)
	ask := func(ctx context.Context, name, task string) (tool.Result, error) {
		// The name means what it does to the author, and the starter must have that agent too.
		authors, err := r.Agents.Roster(ctx, kept.Author)
		if err != nil {
			return tool.Result{}, err
		}
		meant, err := authors.FindAsShown(name)
		starters, rosterErr := r.Agents.Roster(ctx, r.owner)
		if err = errors.Join(err, rosterErr); err != nil {
			return tool.Result{}, err
		}
		to := starters.AsDelegate(meant.Agent.ID)
		if to.Deleted() {
			return tool.Result{}, fmt.Errorf("the agent %s is not shared with you", name)
		}
		return r.delegate(ctx, to, task, job.Attachments)
	}
	return &engine.Flow{Source: kept.Source, AskAgent: ask}, err
}
