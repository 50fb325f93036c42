package paths

import (
	"os"
	"path/filepath"
)

// HoldsHome reports whether a folder, whose links are resolved, is the home folder, one above it, or a drive's root.
func HoldsHome(folder string) bool {
	home, _ := os.UserHomeDir()
	home, _ = filepath.EvalSymlinks(home)
	below, err := filepath.Rel(folder, home)
	return folder == filepath.Dir(folder) || err == nil && filepath.IsLocal(below)
}
