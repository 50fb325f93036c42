package directory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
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
			return nil, agent.NameTaken(p.Name)
		}
		if err := checkProject(r, p.ID); err != nil {
			return nil, err
		}
		// A folder that has gone since it was chosen must not block other changes.
		if !slices.ContainsFunc(r.Projects, func(old agent.Project) bool { return old.ID == p.ID && old.Folder == p.Folder }) && p.Folder != "" {
			if p.Folder, err = realFolder(p.Folder); err != nil {
				return nil, err
			}
		}
		if p.ID == "" {
			p.ID = timeline.NewID()
		}
		return func(tx *store.Tx) error { return tx.SaveProject(owner, p) }, nil
	})
	return p, err
}

func realFolder(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if info, statErr := os.Stat(resolved); err != nil || statErr != nil || !info.IsDir() || !filepath.IsAbs(path) {
		return "", fault.Gone(path)
	}
	return resolved, nil
}

// Project returns one of the owner's projects.
func (d *Directory) Project(ctx context.Context, owner, id string) (agent.Project, error) {
	projects, _, err := d.Store.Projects(ctx, owner)
	if at := slices.IndexFunc(projects, func(p agent.Project) bool { return p.ID == id }); at >= 0 {
		return projects[at], nil
	}
	return agent.Project{}, cmp.Or(err, errNoProject)
}

// ProjectAt returns the project of a folder, which it makes if there is none, named after it.
func (d *Directory) ProjectAt(ctx context.Context, owner, folder string) (_ agent.Project, err error) {
	if folder, err = realFolder(folder); err != nil {
		return agent.Project{}, err
	}
	d.finding.Lock()
	defer d.finding.Unlock()
	projects, _, err := d.Store.Projects(ctx, owner)
	if at := slices.IndexFunc(projects, func(p agent.Project) bool { return p.Folder == folder }); at >= 0 {
		return projects[at], nil
	} else if err != nil {
		return agent.Project{}, err
	}
	base := []rune(filepath.Base(folder))
	stem := string(base[:min(len(base), 55)])
	for n, name := 2, stem; ; n, name = n+1, fmt.Sprint(stem, " ", n) {
		if made, err := d.SaveProject(ctx, owner, agent.Project{Name: name, Folder: folder}); !fault.Is(err, fault.NameTaken) {
			return made, err
		}
	}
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

var errNoProject error = fault.New(fault.NotFound, "The project has been deleted.")

func checkProject(r agent.Roster, id string) error {
	if id != "" && !slices.ContainsFunc(r.Projects, func(p agent.Project) bool { return p.ID == id }) {
		return errNoProject
	}
	return nil
}
