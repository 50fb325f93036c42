// Package workspacetest makes folders and repositories for tests.
package workspacetest

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Home gives the test a home folder and a git configuration of its own.
func Home(t testing.TB) string {
	home := Folder(t, map[string]string{".gitconfig": "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n"})
	for name, value := range map[string]string{
		"HOME": home, "USERPROFILE": home, "XDG_CONFIG_HOME": filepath.Join(home, ".config"), "SHELL": "/bin/sh",
		"GIT_CONFIG_GLOBAL": filepath.Join(home, ".gitconfig"), "GIT_CONFIG_NOSYSTEM": "1",
	} {
		t.Setenv(name, value)
	}
	return home
}

// Folder returns a new folder with the files.
func Folder(t testing.TB, files map[string]string) string {
	folder, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	Write(t, folder, files)
	return folder
}

// Repository returns a new repository in which the files are committed to main.
func Repository(t testing.TB, files map[string]string) string {
	folder := Folder(t, nil)
	Git(t, folder, "init")
	Commit(t, folder, "First", files)
	return folder
}

// Commit writes files and commits all that has changed.
func Commit(t testing.TB, folder, subject string, files map[string]string) {
	Write(t, folder, files)
	Git(t, folder, "add", "--all")
	Git(t, folder, "commit", "--allow-empty", "--message", subject)
}

// Write makes files and their folders. A content of "-> TARGET" makes a link, and one that starts with "#!" a program.
func Write(t testing.TB, folder string, files map[string]string) {
	for name, content := range files {
		path, mode := filepath.Join(folder, name), fs.FileMode(0o644)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if strings.HasPrefix(content, "#!") {
			mode = 0o755
		}
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			require.NoError(t, os.Symlink(target, path))
		} else {
			require.NoError(t, os.WriteFile(path, []byte(content), mode))
		}
	}
}

// Read returns all that is in a folder but its .git, as Write takes it.
func Read(t testing.TB, folder string) map[string]string {
	files := map[string]string{}
	require.NoError(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		name := filepath.ToSlash(strings.TrimPrefix(path, folder+string(filepath.Separator)))
		if err != nil || entry.IsDir() || strings.Contains("/"+name+"/", "/.git/") {
			return err
		}
		if target, err := os.Readlink(path); err == nil {
			files[name] = "-> " + target
			return nil
		}
		content, err := os.ReadFile(path)
		files[name] = string(content)
		return err
	}))
	return files
}

// Git returns the output of a command that must succeed.
func Git(t testing.TB, folder string, args ...string) string {
	t.Helper()
	output, err := exec.Command("git", append([]string{"-C", folder}, args...)...).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return strings.TrimRight(string(output), "\n")
}
