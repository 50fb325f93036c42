package skill

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"parley/internal/fault"
)

// usualFolders is where other agents keep skills, under the home folder.
var usualFolders = []string{
	".agents/skills", ".claude/skills", ".codex/skills", ".gemini/skills",
	".copilot/skills", ".cursor/skills", ".config/opencode/skills", ".config/agents/skills",
}

// Suggested returns other agents' skill folders that exist and are not yet
// added. It reads nothing in them, and never returns nil.
func Suggested(home string, added []string) []string {
	found := []string{}
	if !filepath.IsAbs(home) {
		return found
	}
	for _, usual := range usualFolders {
		folder := filepath.Join(home, filepath.FromSlash(usual))
		isAdded := slices.ContainsFunc(added, func(other string) bool { return filepath.Clean(other) == folder })
		if info, err := os.Stat(folder); err == nil && info.IsDir() && !isAdded {
			found = append(found, folder)
		}
	}
	return found
}

// CleanFolder returns the absolute path of an existing folder, as typed or pasted, with ~ expanded.
func CleanFolder(path, home string) (string, error) {
	// Windows's "Copy as path" adds quotes.
	path = strings.Trim(strings.TrimSpace(path), `"`)
	if rest, found := strings.CutPrefix(path, "~"); found && home != "" && (rest == "" || os.IsPathSeparator(rest[0])) {
		path = filepath.Join(home, rest)
	}
	if !filepath.IsAbs(path) {
		return "", badFolder("give the folder's full path, such as ~/skills")
	}
	path = filepath.Clean(path)
	info, err := os.Stat(path)
	if err != nil {
		return "", badFolder(fmt.Sprintf("%s cannot be opened (%v); check the path", path, withoutPath(err)))
	}
	if !info.IsDir() {
		return "", badFolder(path + " is a file; give the folder that holds it")
	}
	return path, nil
}

func badFolder(detail string) error {
	return fault.New(fault.Invalid, "The folder cannot be added: %s.", detail).With("detail", detail)
}
