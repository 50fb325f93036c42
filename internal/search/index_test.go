package search

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/store"
	"parley/internal/timeline"
)

func TestAnIndexThatCannotLoseDeletedTextIsRemoved(t *testing.T) {
	dir := t.TempDir()
	data, err := store.Open(t.Context(), filepath.Join(dir, "parley.db"))
	require.NoError(t, err)
	defer data.Close()
	require.NoError(t, data.Write(t.Context(), func(tx *store.Tx) error {
		return tx.SaveConversation(access.House, timeline.Conversation{ID: "c", Title: "secret"})
	}))
	x := Open(filepath.Join(dir, "search.db"), data)
	require.NoError(t, x.Await(t.Context()))
	require.NoError(t, x.current().writer.Close())

	require.NoError(t, data.DeleteConversation(t.Context(), access.House, "c"))
	x.Erase(context.Background())
	x.Close()
	assert.NoFileExists(t, filepath.Join(dir, "search.db"))
}
