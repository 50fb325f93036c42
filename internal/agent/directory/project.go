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

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/store"
	"parley/internal/timeline"
)

// SaveProject changes a project, or with no id creates it. Its members stay as they are, and only an administrator gives it a folder.
func (d *Directory) SaveProject(ctx context.Context, person string, p agent.Project) (_ agent.Project, err error) {
	if p.Name, err = agent.CleanName(p.Name); err != nil {
		return p, err
	}
	if err := timeline.CheckLength(p.Instructions); err != nil {
		return p, err
	}
	err = d.change(ctx, person, func(r agent.Roster) (func(*store.Tx) error, error) {
		old, err := agent.Project{ID: timeline.NewID(), Owner: person}, error(nil)
		if p.ID != "" {
			if old, err = editableProject(r, p.ID); err != nil {
				return nil, err
			}
		}
		p.ID, p.Owner, p.Members, p.Editable = old.ID, old.Owner, old.Members, true
		if p.Name != old.Name && slices.ContainsFunc(r.Projects, func(other agent.Project) bool { return other.ID != p.ID && strings.EqualFold(other.Name, p.Name) }) {
			return nil, agent.NameTaken(p.Name)
		}
		// A folder that has gone since it was chosen must not block other changes.
		switch chosen := p.Folder != "" && p.Folder != old.Folder; {
		case !r.Person.IsAdmin() && (chosen || p.Setup != "" || len(p.Copy) > 0):
			err = access.ErrAdminsOnly
		case !r.Person.IsAdmin():
			p.Folder, p.Copy, p.Setup = old.Folder, old.Copy, old.Setup
		case chosen:
			p.Folder, err = realFolder(p.Folder)
		}
		return func(tx *store.Tx) error { return tx.SaveProject(p) }, err
	})
	return p.ShownTo(d.People.Get(person)), err
}

func realFolder(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if info, statErr := os.Stat(resolved); err != nil || statErr != nil || !info.IsDir() || !filepath.IsAbs(path) {
		return "", fault.Gone(path)
	}
	return resolved, nil
}

// Project returns one that the account owns or is a member of.
func (d *Directory) Project(ctx context.Context, owner, id string) (agent.Project, error) {
	projects, _, err := d.Store.Projects(ctx, owner)
	if at := slices.IndexFunc(projects, func(p agent.Project) bool { return p.ID == id }); at >= 0 {
		return projects[at], nil
	}
	return agent.Project{}, cmp.Or(err, errNoProject)
}

// ProjectAt returns the project of a folder, which it makes if there is none, named after it.
func (d *Directory) ProjectAt(ctx context.Context, owner, folder string) (_ agent.Project, err error) {
	if !d.People.Get(owner).IsAdmin() {
		return agent.Project{}, access.ErrAdminsOnly
	}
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
func (d *Directory) DeleteProject(ctx context.Context, person, id string) error {
	return d.change(ctx, person, func(r agent.Roster) (func(*store.Tx) error, error) {
		p, err := editableProject(r, id)
		if err != nil {
			return nil, err
		}
		leave, err := d.leaving(ctx, p, append([]string{p.Owner}, p.Members...))
		return func(tx *store.Tx) error { return errors.Join(leave(tx), tx.DeleteProject(p)) }, err
	})
}

// leaving returns the steps that take some people's agents and conversations out of a project.
func (d *Directory) leaving(ctx context.Context, p agent.Project, leavers []string) (func(*store.Tx) error, error) {
	agents, err := d.Store.AllAgents(ctx)
	next, nextErr := d.nextPosition(ctx)
	agents = slices.DeleteFunc(agents, func(a agent.Agent) bool { return a.Project != p.ID || !slices.Contains(leavers, a.Owner) })
	slices.SortStableFunc(agents, func(a, b agent.Agent) int { return cmp.Compare(a.Position, b.Position) })
	for i := range agents {
		agents[i].Project, agents[i].Position = "", next+i
	}
	return func(tx *store.Tx) error {
		err := tx.SaveAgents(agents...)
		for _, account := range leavers {
			err = errors.Join(err, tx.LeaveProject(account, p.ID))
		}
		return err
	}, cmp.Or(err, nextErr)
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

func editableProject(r agent.Roster, id string) (agent.Project, error) {
	p, err := r.FindProject(id)
	if err == nil && !p.Editable {
		err = agent.OwnerOnly(p.Name)
	}
	return p, err
}
