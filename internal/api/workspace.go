package api

import (
	"cmp"
	"context"

	"parley/internal/agent"
	"parley/internal/place"
	"parley/internal/protocol"
	"parley/internal/workspace"
	"parley/internal/workspace/worktree"
)

const mostFound = 30

// Workspaces are where conversations touch files.
type Workspaces struct{ caller }

func (Workspaces) forMembers() []string { return []string{"Seat", "Relocate", "Find", "Scratch"} }

// ProjectAt returns the project of the folder whose absolute path is the id, and makes one if there is none.
func (s Workspaces) ProjectAt(ctx context.Context, folder protocol.ID) (agent.Project, error) {
	if err := s.person(); err != nil {
		return agent.Project{}, err
	}
	return s.backend.Agents.ProjectAt(ctx, s.owner, folder.ID)
}

// Seat says in which folder, and with which choices, the next message would run.
func (s Workspaces) Seat(ctx context.Context, seating protocol.Seating) (protocol.Seat, error) {
	seat, err := s.backend.Conversations.Seat(ctx, s.owner, seating)
	return protocol.Seat{Folder: seat.Folder, Missing: seat.Folder != "" && !place.Exists(seat.Folder), Choices: seat.Choices}, err
}

// Relocate gives a workspace to a conversation that has none, a temporary one, or one that is gone.
func (s Workspaces) Relocate(ctx context.Context, move protocol.Relocation) error {
	if err := s.person(); err != nil {
		return err
	}
	return s.backend.Conversations.Relocate(ctx, s.owner, move)
}

// Find returns the paths that best match a query.
func (s Workspaces) Find(ctx context.Context, query protocol.FileQuery) ([]string, error) {
	seat, err := s.backend.Conversations.Seat(ctx, s.owner, protocol.Seating{Site: query.Site})
	if err != nil || !place.Exists(seat.Folder) {
		return []string{}, err
	}
	return s.backend.Places.Finder.Find(ctx, seat.Folder, query.Query, mostFound)
}

// Repository says whether a project's folder is in git, and with which branches.
func (s Workspaces) Repository(ctx context.Context, project protocol.ID) (workspace.Repository, error) {
	found, err := s.backend.Places.Project(ctx, s.owner, protocol.Where{Project: project.ID})
	if err != nil {
		return workspace.Repository{}, err
	}
	return worktree.Describe(ctx, found.Folder)
}

// Worktrees returns those that Parley has made of a project.
func (s Workspaces) Worktrees(ctx context.Context, project protocol.ID) ([]workspace.Worktree, error) {
	found, err := s.backend.Agents.Project(ctx, s.owner, project.ID)
	if err != nil || found.Folder == "" {
		return []workspace.Worktree{}, err
	}
	return s.backend.Places.Worktrees(ctx, found)
}

// Scratch says what deleting a conversation would do to its scratch folder.
func (s Workspaces) Scratch(ctx context.Context, conversation protocol.ID) (protocol.Scratch, error) {
	c, err := s.backend.Store.Conversation(ctx, s.owner, conversation.ID)
	if err != nil {
		return protocol.Scratch{}, err
	}
	return s.backend.Places.Scratch(ctx, s.owner, c)
}

// Losses lists what removing a worktree would lose, once no turn runs in it.
func (s Workspaces) Losses(ctx context.Context, which protocol.WorktreeOf) (losses workspace.Losses, err error) {
	project, tree, err := s.worktree(ctx, which)
	err = s.within(ctx, s.backend.Places.Quiet, err, []string{tree.Path}, func() error {
		losses, err = worktree.Lost(ctx, project.Folder, tree)
		return err
	})
	return losses, err
}

// Merge brings a worktree's commits into its base, unless a turn runs in either. A conflict leaves the base as it was.
func (s Workspaces) Merge(ctx context.Context, merging protocol.Merging) error {
	project, tree, err := s.worktree(ctx, merging.Worktree)
	return s.within(ctx, s.backend.Places.Alone, err, []string{tree.Path, project.Folder}, func() error {
		if len(merging.Paths) > 0 {
			if err := worktree.CommitLosses(ctx, project.Folder, tree, merging.Message, merging.Paths); err != nil {
				return err
			}
		}
		return worktree.Merge(ctx, project.Folder, tree)
	})
}

// Remove deletes a worktree and its branch, unless a turn runs in it or more would be lost than was shown. Its conversations stay.
func (s Workspaces) Remove(ctx context.Context, which protocol.WorktreeOf) error {
	project, tree, err := s.worktree(ctx, which)
	return s.within(ctx, s.backend.Places.Alone, err, []string{tree.Path}, func() error {
		// With that event, clients look at their seats again.
		defer s.backend.Events.Publish(s.owner, protocol.Event{Type: protocol.AgentsChanged})
		return worktree.Remove(ctx, project.Folder, tree, which.Stamp)
	})
}

func (s Workspaces) worktree(ctx context.Context, which protocol.WorktreeOf) (project agent.Project, tree workspace.Worktree, err error) {
	if project, err = s.backend.Agents.Project(ctx, s.owner, which.Project); err == nil {
		tree, err = s.backend.Places.Worktree(ctx, project, which.Branch)
	}
	return project, tree, err
}

// within acts for a person while enter keeps turns out of the folders, unless finding those has failed.
func (c caller) within(ctx context.Context, enter func(context.Context, ...string) (func(), error), failed error, folders []string, act func() error) error {
	if err := cmp.Or(c.person(), failed); err != nil {
		return err
	}
	leave, err := enter(ctx, folders...)
	if err != nil {
		return err
	}
	defer leave()
	return act()
}
