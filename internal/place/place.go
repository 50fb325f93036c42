// Package place gives conversations their workspaces, and keeps turns and restores in one folder apart.
package place

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/agent/directory"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/workspace"
	"parley/internal/workspace/checkpoint"
	"parley/internal/workspace/finder"
	"parley/internal/workspace/worktree"
)

// Places is safe for concurrent use.
type Places struct {
	Agents *directory.Directory
	// Dir holds the scratch folders and the worktrees.
	Dir         string
	Checkpoints *checkpoint.Keeper
	Finder      *finder.Finder
	gate
}

// Exists reports whether a workspace's folder is there.
func Exists(folder string) bool {
	info, err := os.Stat(folder)
	return err == nil && info.IsDir()
}

func (p *Places) worktrees() string { return filepath.Join(p.Dir, "worktrees") }

// Admit refuses a workspace that is not for an account.
func (p *Places) Admit(owner string, where protocol.Where) error {
	if account := p.Agents.People.Get(owner); !account.IsAdmin() && (where.Dir+where.Worktree != "" || !account.MayWorkIn(where.Place, where.Project)) {
		return access.ErrAdminsOnly
	}
	return nil
}

// Holds reports whether an account may still use a conversation's workspace. A grant is of a project's present folder.
func (p *Places) Holds(owner string, w timeline.Workspace) bool {
	account := p.Agents.People.Get(owner)
	if account.IsAdmin() || w.Place != timeline.Local {
		return account.MayWorkIn(w.Place, w.Project)
	}
	project, err := p.Agents.Project(context.Background(), owner, w.Project)
	return err == nil && project.Folder == w.Path && account.MayWorkIn(w.Place, w.Project)
}

// Open makes a conversation's workspace, whose name may follow hint. undo removes what it made, for a conversation that does not begin.
func (p *Places) Open(ctx context.Context, owner, conversation string, where protocol.Where, hint string) (w timeline.Workspace, undo func(), err error) {
	w.Place, undo = where.Place, func() {}
	if err := p.Admit(owner, where); err != nil {
		return w, undo, err
	}
	if where.Place == timeline.Temporary {
		if err := os.MkdirAll(p.scratch(conversation), 0o700); err != nil {
			return w, undo, fault.OfWrite(err)
		}
		w.Path, err = filepath.EvalSymlinks(p.scratch(conversation))
		return w, func() { _ = os.Remove(w.Path) }, err
	}
	project, err := p.Project(ctx, owner, where)
	if err == nil {
		err = p.keep(project.Folder)
	}
	if err != nil {
		return w, undo, err
	}
	w.Project, w.Path = project.ID, project.Folder
	var tree workspace.Worktree
	switch {
	case where.Place == timeline.Local:
		return w, undo, nil
	case where.Place != timeline.Worktree:
		return w, undo, fault.BadRequest("the place must be local, worktree or temporary")
	case where.Worktree != "":
		tree, err = p.Worktree(ctx, project, where.Worktree)
	default:
		tree, err = worktree.Create(ctx, worktree.Options{
			Folder: project.Folder, Parent: filepath.Join(p.worktrees(), project.ID), Name: hint, Base: where.Base, Copy: project.Copy, Setup: project.Setup,
		})
		undo = func() {
			if lost, err := worktree.Lost(context.Background(), project.Folder, tree); err == nil {
				_ = worktree.Remove(context.Background(), project.Folder, tree, lost.Stamp) // or it stays in the project's list
			}
		}
	}
	w.Path, w.Branch = tree.Path, tree.Branch
	return w, undo, err
}

// Project returns the one that where names, whose folder must be there.
func (p *Places) Project(ctx context.Context, owner string, where protocol.Where) (project agent.Project, err error) {
	if where.Dir != "" {
		return p.Agents.ProjectAt(ctx, owner, where.Dir)
	}
	if project, err = p.Agents.Project(ctx, owner, where.Project); err == nil && !Exists(project.Folder) {
		err = fault.Gone(project.Folder)
	}
	return project, err
}

// Worktrees returns those that Parley has made of a project's repository, even for a project that has been deleted since.
func (p *Places) Worktrees(ctx context.Context, project agent.Project) ([]workspace.Worktree, error) {
	return worktree.List(ctx, project.Folder, p.worktrees())
}

// Worktree returns the one of them on a branch.
func (p *Places) Worktree(ctx context.Context, project agent.Project, branch string) (workspace.Worktree, error) {
	trees, err := p.Worktrees(ctx, project)
	if at := slices.IndexFunc(trees, func(tree workspace.Worktree) bool { return tree.Branch == branch }); at >= 0 {
		return trees[at], nil
	} else if err == nil {
		err = fault.New(fault.NotFound, "%s has no worktree on the branch %q.", project.Name, branch)
	}
	return workspace.Worktree{}, err
}
