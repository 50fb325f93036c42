package conversation

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/agent/directory"
	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/place"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

// releasing tells of each conversation that has been deleted.
type releasing struct {
	engine.Connected
	released func(conversation string)
}

func (r releasing) Release(conversation string) { r.released(conversation) }

func TestDeleteStopsATurnThatBeginsMeanwhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, id := started(t, t.TempDir(), untilStopped)
		synctest.Wait()
		child := m.Blank("Below", true)
		child.Parent, child.Delegation = id, &timeline.Delegation{State: timeline.Open, Line: []string{id}}
		require.NoError(t, m.Store.Write(t.Context(), func(tx *store.Tx) error { return tx.SaveConversation(access.House, child) }))
		m.Places = &place.Places{Agents: m.Agents.(*directory.Directory), Dir: t.TempDir()}
		// The child goes after the parent's Stop, and before the parent.
		m.Coding = releasing{released: func(deleted string) {
			if deleted == child.ID {
				_, err := m.Send(t.Context(), access.House, protocol.Send{Conversation: id, Text: "more"})
				assert.NoError(t, err)
			}
		}}
		require.NoError(t, m.Delete(t.Context(), access.House, id))
		_, err := m.Get(t.Context(), access.House, id)
		assert.True(t, fault.Is(err, fault.NotFound), err)
	})
}
