//go:build !windows

package confine

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	lab "parley/internal/workspace/workspacetest"
)

func TestPathsResolveOnlyInsideTheRoot(t *testing.T) {
	outer := lab.Folder(t, map[string]string{
		"root/a/b/file": "x", "root/deep": "-> a/b", "root/out": "-> ..", "root/dangling": "-> ../new", "root/soon": "-> a/new",
		"root/loop": "-> loop", "root-2/file": "x", "alias": "-> root",
	})
	root := filepath.Join(outer, "alias")
	for path, want := range map[string]string{
		"": ".", "deep/file": "a/b/file", "deep/../x": "a/x", "soon": "a/new", "new/dir/": "new/dir", "out/root/a": "a",
		outer + "/root/a": "a", root + "/new": "new", "..x": "..x",
	} {
		got, err := Resolve(root, path)
		assert.NoError(t, err, path)
		assert.Equal(t, want, got)
	}
	for _, path := range []string{"..", "out/new", "dangling", "new/../../x", "new/../out/x", "../root-2/file", outer} {
		assert.ErrorIs(t, Write(root, path, nil), ErrOutside, path)
	}
	for _, path := range []string{"loop", "a\x00", "a/b/file/x"} {
		assert.Error(t, Write(root, path, nil), path)
	}
}

func TestWriteKeepsModeAndLink(t *testing.T) {
	root := lab.Folder(t, map[string]string{"run": "#!old", "link": "-> run"})
	require.NoError(t, Write(root, "link", []byte("new")))
	require.NoError(t, Write(root, "a/b/c", []byte("made")))
	assert.Equal(t, map[string]string{"run": "new", "link": "-> run", "a/b/c": "made"}, lab.Read(t, root))
	info, err := os.Stat(filepath.Join(root, "run"))
	require.NoError(t, err)
	assert.NotZero(t, info.Mode()&0o100)
}

func TestReadRefusesAllButRegularFilesOfFairSize(t *testing.T) {
	root := lab.Folder(t, map[string]string{"large": ""})
	require.NoError(t, os.Truncate(filepath.Join(root, "large"), MaxSize+1))
	require.NoError(t, syscall.Mkfifo(filepath.Join(root, "pipe"), 0o600))
	for path, want := range map[string]string{"large": "32 MB", "pipe": "name a file", ".": "name a file"} {
		_, err := Read(root, path)
		assert.ErrorContains(t, err, want)
	}
	_, err := Read(root, "absent")
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestEverySpellingOfGitIsGuarded(t *testing.T) {
	for _, path := range []string{".git", "a/.GIT/config", `a\.git. \x`, "GIT~1/x", ".g\u200cit/x", ".git::$INDEX_ALLOCATION/x"} {
		assert.True(t, Guarded(path), path)
	}
	for _, path := range []string{".gitignore", ".github/x", "a.git/x"} {
		assert.False(t, Guarded(path), path)
	}
}
