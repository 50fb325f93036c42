//go:build packagetest

package packagetest

import (
	"archive/zip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// unpack returns the folder that holds a package's files.
func unpack(t *testing.T, path string) string {
	dir := t.TempDir()
	switch filepath.Ext(path) {
	case ".deb":
		if _, err := exec.LookPath("dpkg-deb"); err != nil {
			t.Skip("there is no dpkg-deb to unpack it with")
		}
		output(t, exec.Command("dpkg-deb", "--extract", path, dir))
		return filepath.Join(dir, "usr")
	case ".dmg":
		output(t, exec.Command("hdiutil", "attach", "-nobrowse", "-readonly", "-mountpoint", dir, path))
		t.Cleanup(func() { output(t, exec.Command("hdiutil", "detach", "-force", dir)) })
		app := filepath.Join(dir, "Parley.app")
		output(t, exec.Command("codesign", "--verify", "--deep", app))
		output(t, exec.Command("plutil", "-lint", filepath.Join(app, "Contents", "Info.plist")))
		return filepath.Join(app, "Contents")
	case ".zip":
		archive, err := zip.OpenReader(path)
		require.NoError(t, err)
		defer archive.Close()
		require.NoError(t, os.CopyFS(dir, archive))
		return filepath.Join(dir, strings.TrimSuffix(filepath.Base(path), ".zip"))
	default:
		output(t, exec.Command("tar", "-xzf", path, "-C", dir, "--strip-components=1"))
		return dir
	}
}

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	printed, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s: %s", cmd, printed)
	return string(printed)
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return content
}
