package store

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/timeline"
)

// withMigration is the real schema and one more step.
func withMigration(t *testing.T, sql string) fs.FS {
	schema := fstest.MapFS{"09999_next.sql": {Data: []byte("-- +goose Up\n" + sql)}}
	names, err := fs.Glob(migrations(), "*.sql")
	require.NoError(t, err)
	for _, name := range names {
		data, err := fs.ReadFile(migrations(), name)
		require.NoError(t, err)
		schema[name] = &fstest.MapFile{Data: data}
	}
	return schema
}

func fileWithConversation(t *testing.T) string {
	path := scratch(t)
	s, err := Open(t.Context(), path)
	require.NoError(t, err)
	saveConversation(t, s, timeline.Conversation{ID: "c", Title: "kept"})
	require.NoError(t, s.Close())
	return path
}

func title(t *testing.T, s *Store) string {
	c, err := s.Conversation(t.Context(), access.House, "c")
	require.NoError(t, err)
	return c.Title
}

func backupOf(t *testing.T, path string) string {
	found, err := filepath.Glob(path + ".v*.backup")
	require.NoError(t, err)
	require.Len(t, found, 1)
	return found[0]
}

func TestUpgradeBacksUpFirstAndOlderParleyRefusesTheResult(t *testing.T) {
	path := fileWithConversation(t)
	s, err := open(t.Context(), path, withMigration(t, "UPDATE conversations SET title = 'upgraded';"))
	require.NoError(t, err)
	assert.Equal(t, "upgraded", title(t, s))
	require.NoError(t, s.Close())
	assert.Equal(t, "kept", title(t, opened(t, backupOf(t, path))))

	before, _ := os.ReadFile(path)
	_, err = Open(t.Context(), path)
	assert.True(t, fault.Is(err, fault.NewerDatabase), err)
	after, _ := os.ReadFile(path)
	assert.Equal(t, before, after)
}

func TestMigrationThatFailsHalfwayChangesNothing(t *testing.T) {
	path := fileWithConversation(t)
	_, err := open(t.Context(), path, withMigration(t, "DELETE FROM conversations;\nSELECT * FROM nothing_here;"))
	assert.True(t, fault.Is(err, fault.MigrationFailed), err)
	assert.Equal(t, "kept", title(t, opened(t, path)))
	assert.Equal(t, "kept", title(t, opened(t, backupOf(t, path))))
}

func TestDamagedFileIsLeftAlone(t *testing.T) {
	path := fileWithConversation(t)
	damaged, err := os.ReadFile(path)
	require.NoError(t, err)
	copy(damaged, "not a database any more")
	require.NoError(t, os.WriteFile(path, damaged, 0o600))

	_, err = Open(t.Context(), path)
	assert.True(t, fault.Is(err, fault.DamagedDatabase), err)
	after, _ := os.ReadFile(path)
	assert.Equal(t, damaged, after)
}

func TestEmptiedFileIsNotTakenForAFirstRun(t *testing.T) {
	path := fileWithConversation(t)
	require.NoError(t, os.Truncate(path, 0))
	_, err := Open(t.Context(), path)
	assert.True(t, fault.Is(err, fault.DamagedDatabase), err)

	require.NoError(t, os.Remove(path))
	opened(t, path)
}
