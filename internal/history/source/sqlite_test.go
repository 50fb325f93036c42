package source

import (
	"database/sql"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/history"
)

// writer is an agent that has its database open, in WAL mode, and never gets round to a checkpoint.
type writer struct {
	t testing.TB
	*sql.DB
}

func databaseIn(t testing.TB, home history.Home, name, statements string) writer {
	path := filepath.Join(home.Dir, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(path), RawQuery: "_pragma=synchronous(0)&_pragma=journal_mode(wal)&_pragma=wal_autocheckpoint(0)"}
	db, err := sql.Open("sqlite", address.String())
	require.NoError(t, err)
	t.Cleanup(func() { _ = db.Close() })
	w := writer{t, db}
	w.do(statements)
	return w
}

func (w writer) do(statements string, args ...any) {
	w.t.Helper()
	_, err := w.Exec(statements, args...)
	require.NoError(w.t, err)
}

// restamped returns the conversations whose stamps a change moves.
func restamped(t *testing.T, source string, home history.Home, change func()) (ids []string) {
	before := map[string]string{}
	for _, found := range scanAll(t, source, home) {
		before[found.ID] = found.Stamp
	}
	change()
	for _, found := range scanAll(t, source, home) {
		if before[found.ID] != found.Stamp {
			ids = append(ids, found.ID)
		}
	}
	return ids
}

func TestDatabaseAtRestIsLeftAsItWas(t *testing.T) {
	home := homeWith(t, nil)
	require.NoError(t, databaseIn(t, home, "100% #1?/a.db", "CREATE TABLE t(a); INSERT INTO t VALUES ('x')").Close())
	path := filepath.Join(home.Dir, "100% #1?/a.db")
	before, _ := os.ReadFile(path)
	require.NoError(t, inDatabase(t.Context(), path, func(db *database) error {
		assert.Equal(t, dbRow{"a": "x", "b": ""}, db.row("SELECT * FROM "+db.view("t", "a", "b")))
		return nil
	}))
	assert.Error(t, inDatabase(t.Context(), path, func(db *database) error {
		db.row("DELETE FROM t")
		return nil
	}))
	assert.ErrorIs(t, inDatabase(t.Context(), path+"2", nil), fs.ErrNotExist)
	after, _ := os.ReadFile(path)
	assert.Equal(t, before, after)
	files, _ := os.ReadDir(filepath.Dir(path))
	assert.Len(t, files, 1)
}

func TestDatabaseThatWakesDuringAReadIsNotTrusted(t *testing.T) {
	home := homeWith(t, nil)
	require.NoError(t, databaseIn(t, home, "a.db", "CREATE TABLE t(a)").Close())
	assert.ErrorIs(t, inDatabase(t.Context(), filepath.Join(home.Dir, "a.db"), func(*database) error {
		return databaseIn(t, home, "a.db", "INSERT INTO t VALUES (zeroblob(9000))").Close()
	}), errDatabaseChanged)
}

func TestDatabaseIsReadWhileItsAgentWrites(t *testing.T) {
	home := homeWith(t, nil)
	agent := databaseIn(t, home, "a.db", "CREATE TABLE t(a); INSERT INTO t VALUES (1), (2)")
	open, err := agent.Begin()
	require.NoError(t, err)
	_, err = open.Exec("INSERT INTO t VALUES (3)")
	require.NoError(t, err)
	var read []string
	require.NoError(t, inDatabase(t.Context(), filepath.Join(home.Dir, "a.db"), func(db *database) error {
		for row := range db.rows("SELECT a FROM t") {
			if read = append(read, row["a"]); len(read) == 1 {
				require.NoError(t, open.Commit())
			}
		}
		return nil
	}))
	assert.Equal(t, []string{"1", "2"}, read)
}

func TestDamagedDatabaseCostsNoOtherStore(t *testing.T) {
	home := homeWith(t, map[string]string{
		".hermes/state.db":         "This is not a database, though it is long enough to be taken for one.",
		".hermes/sessions/a.jsonl": `{"role":"user","content":"Hello"}`,
	})
	var ids []string
	err := scanHermes(t.Context(), home, func(found history.Found) { ids = append(ids, found.ID) })
	assert.ErrorContains(t, err, "state.db")
	assert.Equal(t, []string{"a"}, ids)
}

func TestFolderOfURI(t *testing.T) {
	for uri, want := range map[string]string{
		"file:///work/a%20b": "/work/a b", "file:///c%3A/work": `c:\work`, "file://nas/work": `\\nas\work`, "vscode-remote://ssh/work": "", "": "",
	} {
		assert.Equal(t, want, folderOfURI(uri))
	}
}
