//go:build !windows

package checkpoint

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"parley/internal/workspace"
	lab "parley/internal/workspace/workspacetest"
)

type files = map[string]string

type fixture struct {
	*Keeper
	t            *testing.T
	home, folder string
}

func setUp(t *testing.T, content files) *fixture {
	return &fixture{Keeper: New(t.TempDir()), t: t, home: lab.Home(t), folder: lab.Folder(t, content)}
}

func (f *fixture) write(content files) { lab.Write(f.t, f.folder, content) }

func (f *fixture) read() files { return lab.Read(f.t, f.folder) }

func (f *fixture) path(name string) string { return filepath.Join(f.folder, name) }

func (f *fixture) remove(names ...string) {
	for _, name := range names {
		require.NoError(f.t, os.RemoveAll(f.path(name)))
	}
}

func (f *fixture) take() string {
	f.t.Helper()
	id, err := f.Take(f.t.Context(), f.folder)
	require.NoError(f.t, err)
	return id
}

func (f *fixture) changed(before, after string) (paths []string) {
	f.t.Helper()
	diffs, err := f.Changes(f.t.Context(), f.folder, before, after)
	require.NoError(f.t, err)
	for _, diff := range diffs {
		paths = append(paths, diff.Path)
	}
	return paths
}

func (f *fixture) restoreAll(target string) workspace.Span {
	f.t.Helper()
	plan, err := f.Plan(f.t.Context(), f.folder, target, nil)
	require.NoError(f.t, err)
	var paths []string
	for _, file := range plan.Files {
		paths = append(paths, file.Diff.Path)
	}
	span, err := f.Restore(f.t.Context(), f.folder, target, plan.Now, paths)
	require.NoError(f.t, err)
	return span
}
