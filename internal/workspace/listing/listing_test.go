package listing

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	lab "parley/internal/workspace/workspacetest"
)

func TestNestedRepositoriesCountTowardsTheLimit(t *testing.T) {
	lab.Home(t)
	folder := lab.Folder(t, map[string]string{"a": "", "nested/b": "", "nested/c": ""})
	lab.Git(t, folder, "init", "nested")
	files, err := collect(t.Context(), folder, 3)
	require.NoError(t, err)
	assert.Len(t, files, 3)
	_, err = collect(t.Context(), folder, 2)
	assert.ErrorIs(t, err, errTooMany)
}

func TestBrokenRepositoryIsListedAsAFolder(t *testing.T) {
	lab.Home(t)
	files, err := Files(t.Context(), lab.Folder(t, map[string]string{".git": "gitdir: gone", "a": ""}))
	require.NoError(t, err)
	require.Len(t, files, 1)
	assert.Equal(t, "a", files[0].Path)
}

func TestSubfolderWithOnlyIgnoredFilesIsEmpty(t *testing.T) {
	lab.Home(t)
	files, err := Files(t.Context(), lab.Repository(t, map[string]string{".gitignore": ".env\n", "app/.env": ""})+"/app")
	require.NoError(t, err)
	assert.Empty(t, files)
}

func TestWithoutGitHiddenFilesAndPackagesAreLeftOut(t *testing.T) {
	names, err := walk(t.Context(), lab.Folder(t, map[string]string{".env": "", ".git/HEAD": "", "node_modules/a": "", "src/a": ""}))
	require.NoError(t, err)
	assert.Equal(t, []string{"src/a"}, names)
}
