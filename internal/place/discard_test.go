package place

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/access/people"
	"parley/internal/agent/directory"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
	"parley/internal/workspace/checkpoint"
)

func TestAStartErasesOnlyWhatACutDeletionWouldHave(t *testing.T) {
	p := places(t)
	data := p.Agents.Store
	var err error
	for _, id := range []string{"deleted", "alive", "unknown", "moved", "project"} {
		c := timeline.Conversation{ID: id}
		c.Workspace, _, err = p.Open(t.Context(), access.House, id, protocol.Where{Place: timeline.Temporary}, "")
		require.NoError(t, errors.Join(err, os.WriteFile(filepath.Join(c.Workspace.Path, "work"), nil, 0o600)))
		switch id {
		case "unknown":
			continue
		case "alive":
			require.NoError(t, data.Write(t.Context(), func(tx *store.Tx) error { return tx.SaveConversation(access.House, c) }))
		case "moved":
			c.Workspace = timeline.Workspace{Place: timeline.Local, Path: t.TempDir()}
		case "project":
			require.NoError(t, p.keep(c.Workspace.Path))
		}
		p.WillDiscard(access.House, c)
	}
	p.FinishDiscards(t.Context())
	left, _ := filepath.Glob(filepath.Join(p.scratch("*"), "work"))
	marks, _ := filepath.Glob(p.scratch("*" + leavingMark))
	assert.Len(t, left, 4)
	assert.Empty(t, marks)
	assert.NoDirExists(t, p.scratch("deleted"))
}

func places(t *testing.T) *Places {
	data, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "parley.db"))
	require.NoError(t, err)
	t.Cleanup(func() { _ = data.Close() })
	accounts, err := people.Open(t.Context(), data)
	require.NoError(t, err)
	return &Places{Agents: &directory.Directory{Store: data, People: accounts}, Dir: t.TempDir(), Checkpoints: checkpoint.New(t.TempDir())}
}
