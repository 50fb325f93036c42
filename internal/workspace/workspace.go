// Package workspace describes repositories, worktrees and checkpoints. It does
// no I/O, so clients may import it; the packages below it do the work, and
// never return a nil slice in these types.
package workspace

import "parley/internal/timeline"

// Repository is what git knows of a folder.
type Repository struct {
	IsRepository bool `json:"isRepository"`
	// Branch is the one that is checked out, and empty for a detached HEAD.
	Branch string `json:"branch"`
	// Branches are the local ones, last changed first.
	Branches []string `json:"branches"`
}

// Worktree is a second checkout of a project, on a branch of its own.
type Worktree struct {
	// Path is the project's folder within it.
	Path   string `json:"path"`
	Branch string `json:"branch"`
	// Base is the branch that it started from and is merged into.
	Base string `json:"base"`
	// Missing is set when its folder is gone.
	Missing bool `json:"missing"`
}

// Losses are what removing a worktree destroys.
type Losses struct {
	// Files are uncommitted or untracked.
	Files []string `json:"files"`
	// Ignored are ignored files, and folders with a final slash.
	Ignored []string `json:"ignored"`
	// Commits are the subjects of those that no other branch has, and as "NAME: SUBJECT" of the unpushed ones of repositories within it.
	Commits []string `json:"commits"`
	// Stamp changes when any of these does.
	Stamp string `json:"stamp"`
}

// Span is the checkpoints on either side of a turn or a restore.
type Span struct {
	Before string `json:"before"`
	After  string `json:"after"`
}

// Restoration is what returning to a checkpoint would change.
type Restoration struct {
	Files []RestoreFile `json:"files"`
	// Now is the checkpoint of the present.
	Now string `json:"now"`
}

// RestoreFile is one file of a Restoration.
type RestoreFile struct {
	// Diff leads from the present to the checkpoint, and has no Patch.
	Diff timeline.Diff `json:"diff"`
	// Foreign is set when anyone else has changed the file since.
	Foreign bool `json:"foreign"`
}
