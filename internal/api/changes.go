package api

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"parley/internal/access"
	"parley/internal/place"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/workspace"
	"parley/internal/workspace/git"
	"parley/internal/workspace/launch"
	"parley/internal/workspace/worktree"
)

// namedFiles is how many of a restore's files the agent is told of.
const namedFiles = 20

// Changes are what turns did to a workspace, and the way back.
type Changes struct{ caller }

func (Changes) forMembers() []string { return []string{"List", "Patch", "Preview", "Restore"} }

func (s Changes) record(ctx context.Context, scope protocol.Scope) (place.Record, error) {
	c, err := s.backend.Store.Conversation(ctx, s.owner, scope.Conversation)
	if err != nil {
		return place.Record{}, err
	}
	turns, err := s.backend.Store.WorkingTurns(ctx, c.ID)
	record, scopeErr := place.RecordOf(c, turns, scope.Turn)
	// A member sees only the folder that the conversation has now, and only while that is granted.
	if w := c.Workspace; s.admin() != nil && (!s.backend.Places.Holds(s.owner, w) || record.Folder != w.Path) {
		return place.Record{}, access.ErrAdminsOnly
	}
	return record, cmp.Or(err, scopeErr)
}

// List returns the files that a turn changed, or that differ since the conversation began.
func (s Changes) List(ctx context.Context, scope protocol.Scope) (set protocol.ChangeSet, err error) {
	record, err := s.record(ctx, scope)
	set = protocol.ChangeSet{Folder: record.Folder, Before: record.Before, After: record.After, Files: []timeline.Diff{}}
	if err != nil || set.Before == "" {
		return set, err
	}
	checkpoints := s.backend.Places.Checkpoints
	if set.After == "" {
		if set.After, err = checkpoints.Take(ctx, set.Folder); err != nil {
			return set, err
		}
	}
	if set.Files, err = checkpoints.Changes(ctx, set.Folder, set.Before, set.After); err != nil {
		return set, err
	}
	foreign, err := s.backend.Places.Foreign(ctx, s.backend.Store.TurnItems, record.Turn)
	set.Foreign, set.InGit = slices.Sorted(maps.Keys(foreign)), git.Top(set.Folder) != ""
	return set, err
}

// Patch returns the change to one of those files.
func (s Changes) Patch(ctx context.Context, file protocol.FileChange) (timeline.Diff, error) {
	record, err := s.record(ctx, file.Scope)
	if err != nil {
		return timeline.Diff{}, err
	}
	return s.backend.Places.Checkpoints.Patch(ctx, record.Folder, file.Before, file.After, file.Path)
}

// Preview says what a restore would change, once no turn runs in the folder.
func (s Changes) Preview(ctx context.Context, restore protocol.Restore) (plan workspace.Restoration, err error) {
	record, err := s.record(ctx, restore.Scope)
	err = s.within(ctx, s.backend.Places.Quiet, err, []string{record.Folder}, func() error {
		// Read again, since a turn may have ended meanwhile.
		if record, err = s.record(ctx, restore.Scope); err != nil {
			return err
		}
		spans, turns := record.Since(restore.Target)
		if plan, err = s.backend.Places.Checkpoints.Plan(ctx, record.Folder, restore.Target, spans); err != nil {
			return err
		}
		foreign, err := s.backend.Places.Foreign(ctx, s.backend.Store.TurnItems, turns...)
		for i, file := range plan.Files {
			plan.Files[i].Foreign = file.Foreign || foreign[file.Diff.Path]
		}
		return err
	})
	return plan, err
}

// Restore returns files to a checkpoint, unless a turn runs in the folder or one has changed since the preview.
func (s Changes) Restore(ctx context.Context, restore protocol.Restore) error {
	record, err := s.record(ctx, restore.Scope)
	return s.within(ctx, s.backend.Places.Alone, err, []string{record.Folder}, func() error {
		// Half a restore would be worse than none, so a client that leaves does not end it.
		span, err := s.backend.Places.Checkpoints.Restore(context.WithoutCancel(ctx), record.Folder, restore.Target, restore.Now, restore.Paths)
		if span.Before == span.After {
			return err
		}
		return cmp.Or(err, s.backend.Conversations.NoteRestore(ctx, s.owner, restore.Scope.Conversation, timeline.Restoring{
			Turn: restore.Scope.Turn, Before: span.Before, After: span.After,
			Names: restore.Paths[:min(len(restore.Paths), namedFiles)], Count: len(restore.Paths),
		}))
	})
}

// Commit records files, as they are now, in the user's own repository, and returns the commit's short id.
func (s Changes) Commit(ctx context.Context, commit protocol.Commit) (id string, err error) {
	record, err := s.record(ctx, commit.Scope)
	err = s.within(ctx, s.backend.Places.Alone, err, []string{record.Folder}, func() error {
		id, err = worktree.Commit(ctx, record.Folder, commit.Message, commit.Paths)
		return err
	})
	return id, err
}

// Open shows a file or the workspace in the user's editor or terminal.
func (s Changes) Open(ctx context.Context, opening protocol.Opening) error {
	record, err := s.record(ctx, opening.Scope)
	if err := cmp.Or(s.person(), err); err != nil {
		return err
	}
	settings := s.backend.Settings.Get()
	if opening.Terminal {
		return launch.Terminal(record.Folder, nil, settings.Terminal)
	}
	return launch.Editor(record.Folder, opening.Path, opening.Line, settings.Editor)
}
