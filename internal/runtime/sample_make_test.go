//go:build sample

package runtime

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
	"parley/internal/sqlfile"
)

// TestMakeSample adds a stored folder for the present schema. It is what a crash would leave,
// with a reply being written and a conversation being erased, since only then has every table a row.
func TestMakeSample(t *testing.T) {
	target := fmt.Sprintf("%s/schema-%03d", samples, len(must(filepath.Glob("../store/migrations/*.sql"))(t)))
	require.NoDirExists(t, target, "a stored folder is never made again")
	const home = "/tmp/parley-sample" // the folder holds its own path, which must say nothing of this machine
	require.NoError(t, os.Mkdir(home, 0o700))
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	s := newSample(t, home)
	s.Named, s.Day = map[string]string{}, time.Now().UTC().Format(time.DateOnly)
	s.open()
	s.setUp()
	s.chat()
	s.set(func(settings *protocol.Settings) { settings.DailyBackup = true })
	s.until(func(protocol.Event) bool { return len(must(s.Backups.List())(t).Kept) > 0 })
	s.useTools()
	s.code()
	s.addMember()
	s.Deleted = s.say(protocol.Send{Text: "To be shredded", Attachments: s.attach("", fileOf("old.txt", []byte("Old")))})
	s.stalled("cut short")
	s.set(func(settings *protocol.Settings) { settings.Proxy = "http://127.0.0.1:9" })
	s.hits("Noted")
	time.Sleep(time.Second) // for the streamed text to be saved
	s.Answers = s.read()

	made := t.TempDir()
	s.freeze(made)
	s.ok(os.WriteFile(made+"/facts.json", append(must(json.Marshal(s.facts))(t), '\n'), 0o600))
	s.ok(os.CopyFS(target, os.DirFS(made)))
}

func (s *sample) freeze(into string) {
	live, index := sqlfile.Connect(s.folders.Database(), "_pragma=busy_timeout(5000)", 1), sqlfile.Connect(s.folders.Index(), "_txlock=immediate", 1)
	defer live.Close()
	defer index.Close()
	must(live.Exec("PRAGMA wal_checkpoint(TRUNCATE)"))(s.t)
	must(index.Exec("PRAGMA wal_checkpoint(TRUNCATE)"))(s.t)
	// This reader keeps each later commit in the log, and this writer holds the index back.
	reader, writer := must(live.Begin())(s.t), must(index.Begin())(s.t)
	defer func() { _, _ = reader.Rollback(), writer.Rollback() }()
	var pageSize int
	s.ok(reader.QueryRow("SELECT page_size FROM identity, pragma_page_size").Scan(&pageSize))
	for _, name := range []string{"data", "config", "window", "projects"} {
		// Closing a copied database would drop this process's locks on it, so another process copies.
		s.ok(exec.Command("cp", "-R", filepath.Join(s.home, name), s.home+"/copy-of-"+name).Run())
		for _, empty := range copyFiles(s.t, s.home+"/copy-of-"+name, filepath.Join(into, name), strings.NewReplacer("/.git", "/dot-git")) {
			s.Empty = append(s.Empty, name+"/"+empty)
		}
	}
	for _, side := range must(filepath.Glob(into + "/data/*.db-*"))(s.t) {
		s.ok(os.Remove(side))
	}
	s.ok(s.Conversations.Delete(protocol.ID{ID: s.Deleted}))
	time.Sleep(time.Second)

	// A crash could have come after any page of the log.
	const logHeader, pageHeader = 32, 24
	database := into + "/data/parley.db"
	start, log := must(os.ReadFile(database))(s.t), must(os.ReadFile(s.folders.Database()+"-wal"))(s.t)
	for end, empty := logHeader, []string{"all"}; len(empty) > 0; end += pageHeader + pageSize {
		require.LessOrEqual(s.t, end, len(log), "fill these tables: %v", empty)
		s.ok(os.WriteFile(database, start, 0o600))
		s.ok(os.WriteFile(database+"-wal", log[:end], 0o600))
		empty = emptyTables(s.t, database)
	}

	// The one change that no client could make: a card waits a year at most, and these must wait for every later test.
	frozen := sqlfile.Connect(database, "", 1)
	defer frozen.Close()
	must(frozen.Exec("UPDATE items SET detail = replace(detail, expires_at, ?1), expires_at = ?1 WHERE expires_at IS NOT NULL", farOff))(s.t)
}
