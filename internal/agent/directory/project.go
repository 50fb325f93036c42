package directory

import (
	"context"
	"errors"
	"slices"
	"strings"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/store"
	"parley/internal/timeline"
)

// SaveProject changes a project, or with no id creates it.
func (d *Directory) SaveProject(ctx context.Context, owner string, p agent.Project) (_ agent.Project, err error) {
	if p.Name, err = agent.CleanName(p.Name); err != nil {
		return p, err
	}
	if err := timeline.CheckLength(p.Instructions); err != nil {
		return p, err
	}
	err = d.change(ctx, owner, func(r agent.Roster) (func(*store.Tx) error, error) {
		if slices.ContainsFunc(r.Projects, func(other agent.Project) bool { return other.ID != p.ID && strings.EqualFold(other.Name, p.Name) }) {
			return nil, nameTaken(p.Name)
		}
		if err := checkProject(r, p.ID); err != nil {
			return nil, err
		}
		if p.ID == "" {
			p.ID = timeline.NewID()
		}
		return func(tx *store.Tx) error { return tx.SaveProject(owner, p) }, nil
	})
	return p, err
}

// DeleteProject removes a project. Its agents become private, after the others.
func (d *Directory) DeleteProject(ctx context.Context, owner, id string) error {
	return d.change(ctx, owner, func(r agent.Roster) (func(*store.Tx) error, error) {
		var freed []agent.Agent
		for _, offer := range r.Offers {
			if a := offer.Agent; id != "" && a.Project == id {
				a.Project, a.Position = "", lastPosition(r)+1+len(freed)
				freed = append(freed, a)
			}
		}
		current := r.CurrentProject
		if current == id {
			current = ""
		}
		return func(tx *store.Tx) error {
			return errors.Join(tx.SaveAgents(owner, freed...), tx.SetCurrentProject(owner, current), tx.DeleteProject(owner, id))
		}, checkProject(r, id)
	})
}

// SetCurrentProject puts a project's agents first in the picker. With no id, none is current.
func (d *Directory) SetCurrentProject(ctx context.Context, owner, id string) error {
	return d.change(ctx, owner, func(r agent.Roster) (func(*store.Tx) error, error) {
		return func(tx *store.Tx) error { return tx.SetCurrentProject(owner, id) }, checkProject(r, id)
	})
}

func checkProject(r agent.Roster, id string) error {
	if id != "" && !slices.ContainsFunc(r.Projects, func(p agent.Project) bool { return p.ID == id }) {
		return fault.New(fault.NotFound, "The project has been deleted.")
	}
	return nil
}
