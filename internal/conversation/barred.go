package conversation

import (
	"context"
	"slices"

	"parley/internal/agent"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// barredBelow returns what a child of the run may not have.
func (r *run) barredBelow(ctx context.Context, parent timeline.Conversation, child agent.Offer) ([]string, error) {
	names, err := r.barred(ctx, parent)
	if err != nil {
		return nil, err
	}
	if child.IsWorkflow() && !slices.Contains(r.job.Agent.Agent.Tools, tool.Computer) {
		names = append(names, tool.Computer) // which is off until it is switched on for an agent
	}
	if r.job.Turn.Workflow == "" {
		return names, nil
	}
	// Below itself it neither answers nor is a tool, so it cannot loop.
	kept, err := r.Store.RunOf(ctx, r.job.Turn.ID)
	return append(names, agent.WorkflowMark+kept.Workflow), err
}

// barred returns the tools and servers that are switched off for the run: by a rule, in its conversation, or above it.
func (r *run) barred(ctx context.Context, c timeline.Conversation) (names []string, err error) {
	roster, err := r.Agents.Roster(ctx, r.owner)
	usual, seated := roster.Of(c).Agent, r.job.Agent.Agent
	for name, rule := range seated.Rules {
		if rule == agent.Never {
			names = append(names, name)
		}
	}
	for _, w := range roster.Workflows {
		if w.ToolName != "" && seated.Rules[w.ToolName] == agent.Never {
			names = append(names, agent.WorkflowToolMark+w.ID)
		}
	}
	for _, name := range usual.Tools {
		if !slices.Contains(seated.Tools, name) || name == tool.WebSearch && !r.job.Turn.Search {
			names = append(names, name)
		}
	}
	for _, name := range usual.Servers {
		if !slices.Contains(seated.Servers, name) {
			names = append(names, agent.ServerMark+name)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names))), err
}

func changesFiles(name string) bool {
	return name == tool.RunCommand || name == tool.WriteFile || name == tool.EditFile
}
