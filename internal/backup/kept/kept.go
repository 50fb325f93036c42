// Package kept names the backups in a data folder, and packs one as a file. It links no database, so that a client can offer them when no runtime starts.
package kept

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

const layout = "20060102T150405Z"

// NewFolder returns a path for a backup that is made now.
func NewFolder(folders paths.Paths, kind protocol.BackupKind, now time.Time) string {
	for ; ; now = now.Add(time.Second) {
		path := filepath.Join(folders.Backups(), string(kind)+"-"+now.UTC().Format(layout))
		if _, err := os.Lstat(path); err != nil {
			return path
		}
	}
}

// List returns them newest first.
func List(folders paths.Paths) []protocol.Backup {
	entries, _ := os.ReadDir(folders.Backups()) // there is none before the first
	all := []protocol.Backup{}
	for _, entry := range entries {
		prefix, stamp, _ := strings.Cut(entry.Name(), "-")
		kind := protocol.BackupKind(prefix)
		at, err := time.Parse(layout, stamp)
		if err != nil || kind != protocol.DailyBackup && kind != protocol.ReplacedData {
			continue
		}
		if info, err := os.Stat(paths.Paths{Data: filepath.Join(folders.Backups(), entry.Name())}.Database()); err == nil {
			all = append(all, protocol.Backup{Name: entry.Name(), Kind: kind, At: timeline.Time(at.UnixMilli()), Size: int(info.Size())})
		}
	}
	slices.SortFunc(all, func(a, b protocol.Backup) int { return cmp.Compare(b.At, a.At) })
	return all
}

// Find returns one of them, which is laid out as a data folder is.
func Find(folders paths.Paths, name string) (paths.Paths, error) {
	if !slices.ContainsFunc(List(folders), func(b protocol.Backup) bool { return b.Name == name }) {
		return paths.Paths{}, fault.New(fault.NotFound, "There is no backup %q. `parley restore --list` shows those that Parley keeps.", name)
	}
	return paths.Paths{Data: filepath.Join(folders.Backups(), name)}, nil
}
