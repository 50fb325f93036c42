package directory

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	"parley/internal/agent"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/workflow"
)

// codeOf returns the code that a project or the person has, or else a free one that is like its name.
func codeOf(r agent.Roster, codes map[string]string, holder string) string {
	if code := codes[holder]; code != "" {
		return code
	}
	stem := cmp.Or(workflow.CodeFrom(r.Team.Project(holder).Name), "project")
	if holder == r.Person.ID {
		stem = cmp.Or(workflow.CodeFrom(r.Person.Name), "my")
	}
	code, taken := stem, slices.Collect(maps.Values(codes))
	for n := 2; slices.Contains(taken, code); n++ {
		code = stem + strconv.Itoa(n)
	}
	return code
}

// SetCode changes the code of a project or the person, and so the names of its workflows' tools.
func (d *Directory) SetCode(ctx context.Context, person string, asked protocol.WorkflowCode) error {
	if wrong := workflow.CheckCode(asked.Code, workflow.MaxCode); wrong != nil {
		return wrong
	}
	defer d.Events.PublishToAll(protocol.Event{Type: protocol.WorkflowsChanged})
	return d.change(ctx, person, func(r agent.Roster) (func(*store.Tx) error, error) {
		holder := person
		if asked.Project != "" {
			project, err := r.FindProject(asked.Project)
			if holder = project.ID; err != nil {
				return nil, err
			} else if !project.Editable {
				return nil, agent.OwnerOnly(project.Name)
			}
		}
		codes, err := d.Store.Codes(ctx)
		if delete(codes, holder); slices.Contains(slices.Collect(maps.Values(codes)), asked.Code) {
			err = agent.NameTaken(asked.Code)
		}
		return func(tx *store.Tx) error { return tx.SetCode(holder, asked.Code) }, err
	})
}
