//go:build !windows

package checkpoint

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	lab "parley/internal/workspace/workspacetest"
)

func TestCopyGivesAnotherFolderACheckpointThatOutlastsItsSource(t *testing.T) {
	then := files{".gitignore": "*.env\n", "deep/a": "1", "run": "#!/bin/sh", "link": "-> deep/a", "key": "k", "was a folder": "f"}
	f := setUp(t, then)
	f.Keeper = New(filepath.Join(t.TempDir(), `資料: "a"`))
	require.NoError(t, os.Chmod(f.path("key"), 0o600))
	id := f.take()
	f.write(files{"deep/a": "2"})

	to := lab.Folder(t, files{".gitignore": "*.env\n", "besides": "x", "was a folder/b": "x", "own.env": "stays"})
	require.NoError(t, f.Copy(t.Context(), f.folder, id, to))
	then["own.env"] = "stays"
	assert.Equal(t, then, lab.Read(t, to))
	assert.Equal(t, "2", f.read()["deep/a"])

	require.NoError(t, f.Forget(f.folder))
	f.folder = to
	assert.Equal(t, id, f.take(), "with the same permissions")
	f.remove("deep")
	f.restoreAll(id)
	assert.Equal(t, then, f.read())
}

func TestCopyBringsNoEmptyStandInForAFileThatIsNotCovered(t *testing.T) {
	f := setUp(t, files{"a": "1", "large": ""})
	require.NoError(t, os.Truncate(f.path("large"), 33<<20))
	to := lab.Folder(t, nil)
	require.NoError(t, f.Copy(t.Context(), f.folder, f.take(), to))
	assert.Equal(t, files{"a": "1"}, lab.Read(t, to))

	// A worktree has it from git, and keeps it.
	to = lab.Folder(t, files{"large": "checked out"})
	require.NoError(t, f.Copy(t.Context(), f.folder, f.take(), to))
	assert.Equal(t, files{"a": "1", "large": "checked out"}, lab.Read(t, to))
}
