// Package history describes the conversations that other programs have stored, in one form.
//
// A source opens only the files that hold conversations, by their pattern, and only to read them.
// It skips a record that it does not understand, and never a whole file for one.
package history

import (
	"cmp"
	"context"
	"path/filepath"

	"parley/internal/timeline"
)

// Source is one program's way of storing conversations.
type Source struct {
	ID, Name string
	// Unresumable keeps a known coding agent from being asked to resume its own conversations by their ids.
	Unresumable bool
	// Scan reports each conversation once, reading no more than that takes. A program that is
	// not installed has none. An error is for a store that is there and cannot be read; what
	// was reported before it still counts.
	Scan func(ctx context.Context, home Home, report func(Found)) error
}

// Home is where a person's programs keep their files.
type Home struct {
	Dir string
	// OS is a value of runtime.GOOS.
	OS string
	// Env has those of protocol.HistoryVariables that are set.
	Env map[string]string
}

// Path returns what a variable names, or else a path under the home folder.
func (h Home) Path(variable string, usual ...string) string {
	return cmp.Or(h.Env[variable], filepath.Join(append([]string{h.Dir}, usual...)...))
}

// Config returns the folder in which desktop programs, such as editors, keep their state.
func (h Home) Config() string {
	switch h.OS {
	case "darwin":
		return h.Path("", "Library", "Application Support")
	case "windows":
		return h.Path("APPDATA", "AppData", "Roaming")
	default:
		return h.Path("XDG_CONFIG_HOME", ".config")
	}
}

// Found is a conversation as a scan sees it.
type Found struct {
	// ID is the source's own, and stays the same when the conversation grows or changes format.
	ID string
	// Parent is the ID of the conversation whose sub-agent this is, and Call that of the call which began it, if known.
	Parent, Call string
	// Title is the source's, or else the user's first words.
	Title string
	// Folder is where the agent worked, if known.
	Folder string
	// Path is the file that holds it.
	Path                 string
	StartedAt, UpdatedAt timeline.Time
	// Messages counts what the user and the agent said, as nearly as a scan can tell.
	Messages int
	// Stamp changes whenever the conversation does.
	Stamp string
	// Problem is set for one that cannot be imported, such as an encrypted one.
	Problem error
	// Read may run long after the scan, and beside other reads. Its error wraps fs.ErrNotExist if the conversation has gone.
	Read func(ctx context.Context, into *Transcript) error
}
