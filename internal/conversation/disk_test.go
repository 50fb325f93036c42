package conversation

import (
	"context"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/sqlfile"
	"parley/internal/store"
	"parley/internal/timeline"
)

// These stand in for a disk that fails, and works again.
const (
	failWrites = `CREATE TRIGGER failing BEFORE UPDATE ON conversations BEGIN SELECT RAISE(ABORT, 'no room'); END`
	mendWrites = `DROP TRIGGER failing`
	failReads  = `ALTER TABLE items RENAME TO unreadable`
	mendReads  = `ALTER TABLE unreadable RENAME TO items`
)

func alter(t *testing.T, dir, statement string) {
	synctest.Wait()
	db := sqlfile.Connect(filepath.Join(dir, "parley.db"), "", 1)
	defer db.Close()
	_, err := db.ExecContext(t.Context(), statement)
	require.NoError(t, err)
}

func untilStopped(ctx context.Context, _ engine.Sink) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestQueueGoesOnOnceTheDiskWorksAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		m, id := started(t, dir, untilStopped)
		_, err := m.Send(t.Context(), access.House, protocol.Send{Conversation: id, Text: "next"})
		require.NoError(t, err)
		m.Close()

		alter(t, dir, failWrites)
		m = New(m.Options)
		defer m.Close()
		time.Sleep(5 * saveRetry)
		assert.Equal(t, 1, turnsOf(t, m, id))
		alter(t, dir, mendWrites)
		time.Sleep(2 * saveRetry)
		assert.Equal(t, 2, turnsOf(t, m, id))
	})
}

func TestForkOfATurnThatIsNotSavedNamesTheDisk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		m, id := started(t, dir, untilStopped)
		alter(t, dir, failWrites)
		require.NoError(t, m.Stop(t.Context(), access.House, id))
		_, err := m.Fork(t.Context(), access.House, protocol.Fork{Conversation: id})
		assert.True(t, fault.Is(err, fault.StorageFailed), err)
	})
}

func TestWorkflowIsTakenUpOnceTheDiskWorksAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		m, id := started(t, dir, untilStopped)
		m.Close()
		turn, err := m.Store.LastTurn(t.Context(), id)
		require.NoError(t, err)
		require.NoError(t, m.Store.Write(t.Context(), all([]func(*store.Tx) error{
			func(tx *store.Tx) error {
				return tx.SaveWorkflow(agent.Workflow{ID: "w", Owner: access.House}, "steps: []")
			},
			func(tx *store.Tx) error { return tx.BeginRun(access.House, id, turn.ID, "w") },
		})))

		alter(t, dir, failReads)
		m = New(m.Options)
		defer m.Close()
		alter(t, dir, mendReads)
		time.Sleep(2 * clockCheck)
		turn, err = m.Store.LastTurn(t.Context(), id)
		require.NoError(t, err)
		assert.Equal(t, timeline.Running, turn.Status)
	})
}
