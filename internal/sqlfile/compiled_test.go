package sqlfile

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCompiledStatementOutlivesAFailureAndARollback(t *testing.T) {
	w := &Writer{DB: Connect(filepath.Join(t.TempDir(), "a.db"), "", 1)}
	defer w.Close()
	_, err := w.Exec("CREATE TABLE numbers (n INTEGER PRIMARY KEY)")
	require.NoError(t, err)
	const insert = "INSERT INTO numbers VALUES (?)"
	for _, step := range []struct {
		n              int
		fails, commits bool
	}{{1, false, true}, {1, true, true}, {2, false, false}, {3, false, true}} {
		tx, err := w.Begin(t.Context())
		require.NoError(t, err)
		_, err = tx.ExecContext(t.Context(), insert, step.n)
		require.Equal(t, step.fails, err != nil)
		if step.commits {
			require.NoError(t, tx.Commit())
		} else {
			require.NoError(t, tx.Rollback())
		}
	}
	var numbers string
	require.NoError(t, w.QueryRow("SELECT group_concat(n) FROM numbers").Scan(&numbers))
	require.Equal(t, "1,3", numbers)
	require.NotNil(t, w.compiled[insert])
	require.Empty(t, w.met)
}

func TestNothingIsWrittenOnceAFullDiskHasEndedTheTransaction(t *testing.T) {
	w := &Writer{DB: Connect(filepath.Join(t.TempDir(), "a.db"), "_pragma=max_page_count(20)", 1)}
	defer w.Close()
	_, err := w.Exec("CREATE TABLE blobs (b)")
	require.NoError(t, err)
	tx, err := w.Begin(t.Context())
	require.NoError(t, err)
	insert := func(size int) error {
		_, err := tx.ExecContext(t.Context(), "INSERT INTO blobs VALUES (zeroblob(?))", size)
		return err
	}
	require.NoError(t, insert(1))
	require.ErrorContains(t, insert(1<<20), "full")
	_ = insert(2)
	_ = tx.Rollback()
	var rows int
	require.NoError(t, w.QueryRow("SELECT count(*) FROM blobs").Scan(&rows))
	require.Zero(t, rows)
}
