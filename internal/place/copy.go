package place

import (
	"context"
	"os"

	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/workspace/worktree"
)

// Apart returns where work can be done without touching a project's folder: a new worktree, or outside git a scratch folder.
func (p *Places) Apart(ctx context.Context, w timeline.Workspace) protocol.Where {
	if repository, err := worktree.Describe(ctx, w.Path); err == nil && repository.IsRepository && w.Project != "" {
		return protocol.Where{Place: timeline.Worktree, Project: w.Project, Base: repository.Branch}
	}
	return protocol.Where{Place: timeline.Temporary}
}

// OpenCopy is Open for a new workspace that gets the files of a folder's checkpoint, or with none its present ones.
func (p *Places) OpenCopy(ctx context.Context, owner string, c timeline.Conversation, where protocol.Where, folder, checkpoint string) (w timeline.Workspace, undo func(), err error) {
	if err := p.Admit(owner, where); err != nil {
		return w, nil, err
	}
	if checkpoint == "" {
		if checkpoint, err = p.Checkpoints.Take(ctx, folder); err != nil {
			return w, nil, err
		}
	}
	if w, undo, err = p.Open(ctx, owner, c.ID, where, c.Title); err != nil {
		return w, nil, err
	}
	if where.Place == timeline.Temporary {
		copied := w.Path // Open's own undo spares a folder that has files.
		undo = func() { _, _ = p.Checkpoints.Forget(copied), os.RemoveAll(copied) }
	}
	if err = p.Checkpoints.Copy(ctx, folder, checkpoint, w.Path); err != nil {
		undo()
	}
	return w, undo, err
}
