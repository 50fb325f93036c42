package directory

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"parley/internal/agent"
	"parley/internal/store"
)

// followToolNames keeps a workflow from the agents that must never have it, when a change gives its tool another name.
func followToolNames(ctx context.Context, tx *store.Tx, before []agent.Workflow) error {
	if len(before) == 0 {
		return nil
	}
	projects, projectsErr := tx.Reader().AllProjects(ctx)
	after, err := workflows(ctx, tx.Reader(), agent.Team{Projects: projects})
	renamed := map[string]string{}
	for _, old := range before {
		at := slices.IndexFunc(after, func(w agent.Workflow) bool { return w.ID == old.ID })
		if at >= 0 && old.ToolName != "" && after[at].ToolName != "" && after[at].ToolName != old.ToolName {
			renamed[old.ToolName] = after[at].ToolName
		}
	}
	if err = cmp.Or(projectsErr, err); err != nil || len(renamed) == 0 {
		return err
	}
	agents, err := tx.Reader().AllAgents(ctx)
	for _, a := range agents {
		moved := map[string]agent.Rule{}
		for from, to := range renamed {
			if a.Rules[from] == agent.Never {
				delete(a.Rules, from)
				moved[to] = agent.Never
			}
		}
		if len(moved) > 0 && err == nil {
			maps.Copy(a.Rules, moved)
			err = tx.SaveAgents(a)
		}
	}
	return err
}
