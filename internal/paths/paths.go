// Package paths says where Parley keeps its files. The folders depend on the
// user and the XDG variables only, never on the program's place or the current folder.
package paths

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
)

// Paths are one installation's folders.
type Paths struct {
	Data   string `json:"data"`
	Config string `json:"config"`
	State  string `json:"state"`
}

// Default returns the current user's folders.
func Default() Paths {
	return Paths{
		Data:   filepath.Join(xdg.DataHome, "parley"),
		Config: filepath.Join(xdg.ConfigHome, "parley"),
		State:  filepath.Join(xdg.StateHome, "parley"),
	}
}

// Create makes the folders, and closes existing ones to everyone but their owner.
func (p Paths) Create() error {
	for _, dir := range []string{p.Data, p.Config, p.State} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return fmt.Errorf("create %s: %w", dir, err)
		}
		info, err := os.Stat(dir)
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			err = os.Chmod(dir, 0o700)
		}
		if err != nil {
			return fmt.Errorf("protect %s: %w", dir, err)
		}
	}
	return nil
}

// Database holds every conversation.
func (p Paths) Database() string { return filepath.Join(p.Data, "parley.db") }

// Index is the search index, which can be made again from the database.
func (p Paths) Index() string { return filepath.Join(p.Data, "search.db") }

// Uploads holds exports that wait to be imported.
func (p Paths) Uploads() string { return filepath.Join(p.Data, "uploads") }

// Attachments holds the files that users attach.
func (p Paths) Attachments() string { return filepath.Join(p.Data, "attachments") }

// Files holds what tools and models returned, in a folder for each conversation.
func (p Paths) Files() string { return filepath.Join(p.Data, "files") }

// Backups holds the daily backups, and the data that restores have replaced.
func (p Paths) Backups() string { return filepath.Join(p.Data, "backups") }

// Checkpoints holds a git directory for each folder that has been worked in.
func (p Paths) Checkpoints() string { return filepath.Join(p.Data, "checkpoints") }

// Agents holds the coding agents that Parley has installed.
func (p Paths) Agents() string { return filepath.Join(p.Data, "agents") }

// Decoders holds the compiled form of the embedded decoders, which is made again if it is lost.
func (p Paths) Decoders() string { return filepath.Join(p.State, "decoders") }

// Keys holds provider keys where there is no OS keyring.
func (p Paths) Keys() string { return filepath.Join(p.Config, "keys.json") }

// Settings holds the runtime's settings.
func (p Paths) Settings() string { return filepath.Join(p.Config, "settings.json") }

// Log is the runtime's log.
func (p Paths) Log() string { return filepath.Join(p.State, "runtime.log") }

// Lock names a lock file of this data folder.
func (p Paths) Lock(name string) string { return filepath.Join(p.Data, name+".lock") }

// Environ returns the variables that give another Parley process these folders.
func (p Paths) Environ() []string {
	return []string{
		"XDG_DATA_HOME=" + filepath.Dir(p.Data),
		"XDG_CONFIG_HOME=" + filepath.Dir(p.Config),
		"XDG_STATE_HOME=" + filepath.Dir(p.State),
	}
}
