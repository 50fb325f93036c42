package store

import (
	"errors"
	"io/fs"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/sqlfile"
)

func TestLedgerTakesNothingButTheNextEntry(t *testing.T) {
	s := opened(t, scratch(t))
	require.NoError(t, s.Write(t.Context(), func(tx *Tx) error { return tx.GrantCredits(access.House, access.House, 5, "") }))
	for _, statement := range []string{
		"UPDATE ledger SET amount = 9",
		"DELETE FROM ledger",
		"INSERT OR REPLACE INTO ledger VALUES (1, 'local', 0, 4, 9, '', '', 0)",
		"INSERT INTO ledger VALUES (2, 'local', 0, 1, 99, '', '', 0)",
	} {
		_, err := s.writer.Exec(statement)
		assert.ErrorContains(t, err, "append-only", statement)
	}
}

func TestWriteSoonOutlastsAFullDiskAndAClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := scratch(t)
		s, err := Open(t.Context(), path)
		require.NoError(t, err)
		grant := func(tx *Tx) error { return tx.GrantCredits(access.House, access.House, 1, "") }
		room, done := time.Now().Add(time.Minute), make(chan struct{})
		s.WriteSoon(func(tx *Tx) error {
			if time.Now().Before(room) {
				return errors.Join(grant(tx), fault.FullDisk(nil))
			}
			return grant(tx)
		}, func() { close(done) })
		require.NoError(t, s.Write(t.Context(), grant))
		<-done
		s.WriteSoon(grant, func() {})
		require.NoError(t, s.Close())
		balance, err := opened(t, path).Balance(t.Context(), access.House)
		require.NoError(t, err)
		assert.EqualValues(t, 3, balance)
	})
}

func TestEarlierTurnsBecomeUsageAndTheirCopiesDoNot(t *testing.T) {
	released := fstest.MapFS{}
	names, err := fs.Glob(migrations(), "0000[1-7]_*.sql")
	require.NoError(t, err)
	for _, name := range names {
		data, _ := fs.ReadFile(migrations(), name)
		released[name] = &fstest.MapFile{Data: data}
	}
	path := scratch(t)
	old := sqlfile.Connect(path, writerOptions, 1)
	require.NoError(t, migrate(t.Context(), old, path, released))
	_, err = old.Exec(`
		INSERT INTO conversations (id, owner, agent, title, title_key, status, starred, archived, unread, created_at, last_message_at, detail)
		SELECT column1, 'local', 'a', '', '', 'completed', 0, 0, 0, column2, 0, column3
		FROM (VALUES ('own', 100, ''), ('fork', 200, '{"forkOf":"own"}'), ('import', 100, '{"importedAt":200}'));
		INSERT INTO turns (id, owner, conversation, position, version, chosen, status, agent, model, model_name, depth, search,
			input_tokens, cached_tokens, output_tokens, cost, error, started_at, ended_at, detail)
		SELECT column1 || column2, 'local', column1, column2, 1, 1, 'completed', 'a', 'p/m', '', 'fast', 0, 10, 2, 1, column3, '', column2, 0, column4
		FROM (VALUES ('own', 100, 0.25, ''), ('fork', 100, 0.25, ''), ('import', 100, 0.25, ''), ('fork', 300, 0.5, '{"agentName":"助理"}'), ('import', 300, NULL, ''))`)
	require.NoError(t, errors.Join(err, old.Close()))

	s := opened(t, path)
	uses, err := s.Uses(t.Context(), Everyone, time.UnixMilli(0), time.Now())
	require.NoError(t, err)
	assert.Equal(t, []Use{{access.House, "a", "p/m", protocol.Tally{Requests: 3, Input: 30, Cached: 6, Output: 3, Cost: 750_000, Unpriced: 1}}}, uses)
	used, err := s.UsedAgents(t.Context(), access.House)
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"a": "助理"}, used)
}
