package place

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/workspace/worktree"
)

// keptMark follows the name of a scratch folder that conversations have used as a project, which they may outlast.
const keptMark = ".kept"

func (p *Places) scratch(conversation string) string {
	return filepath.Join(p.Dir, "scratch", conversation)
}

// keep spares for good the scratch folder that holds a project's folder, if one does.
func (p *Places) keep(folder string) error {
	if all, _ := filepath.EvalSymlinks(p.scratch("")); all != "" && all != folder && holds(all, folder) {
		conversation, _, _ := strings.Cut(folder[len(all)+1:], string(filepath.Separator))
		return fault.OfWrite(os.WriteFile(p.scratch(conversation)+keptMark, nil, 0o600))
	}
	return nil
}

// Scratch says what Discard would do. A scratch folder goes only while it is its own conversation's workspace, and no project.
func (p *Places) Scratch(ctx context.Context, owner string, c timeline.Conversation) (protocol.Scratch, error) {
	folder, _ := filepath.EvalSymlinks(p.scratch(c.ID))
	if folder == "" {
		return protocol.Scratch{}, nil
	}
	projects, _, err := p.Agents.Store.Projects(ctx, owner)
	_, unmarked := os.Lstat(folder + keptMark)
	if unmarked == nil || slices.ContainsFunc(projects, func(project agent.Project) bool { return holds(folder, project.Folder) }) {
		return protocol.Scratch{Kept: folder}, err
	} else if c.Workspace.Place == timeline.Temporary && c.Workspace.Path == folder {
		return protocol.Scratch{Erased: folder}, err
	} else if files, _ := os.ReadDir(folder); len(files) > 0 {
		return protocol.Scratch{Kept: folder}, err
	}
	return protocol.Scratch{}, err
}

// discard erases a deleted conversation's scratch folder, and its checkpoints. It touches no other workspace.
func (p *Places) discard(ctx context.Context, owner string, c timeline.Conversation) error {
	scratch, err := p.Scratch(ctx, owner, c)
	if err != nil || scratch.Kept != "" {
		return err
	}
	if folder, _ := filepath.EvalSymlinks(p.scratch(c.ID)); folder != "" {
		_ = p.Checkpoints.Forget(folder)
	}
	if scratch.Erased == "" {
		_ = os.Remove(p.scratch(c.ID)) // if it is empty
		return nil
	}
	return fault.OfWrite(worktree.Erase(p.scratch(c.ID)))
}
