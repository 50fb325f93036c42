package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestExportImportsAgainAndShowClearsTheDot(t *testing.T) {
	u := newUser(t, echo).connected()
	id := u.detach("你好")
	require.Eventually(t, func() bool { return strings.Contains(u.run("list").out, "completed") }, time.Minute, 10*time.Millisecond)
	u.show(id)
	assert.Contains(t, u.ok("list"), "● 你好")
	u.ok("show", id)
	assert.NotContains(t, u.ok("list"), "●")

	assert.Contains(t, u.ok("export", id, "--format", "md"), "\nEcho: 你好\n")
	assert.Contains(t, u.ok("export", id, "--format", "html"), "<p>Echo: 你好</p>")
	assert.Equal(t, []int{2, 1}, []int{u.run("export", id, "--format", "pdf").status, u.run("export", "nothing").status})
	u.ok("export", id, "-o", "saved.json")
	u.ok("quit")
	require.NoError(t, os.RemoveAll(u.folders().Data))
	assert.Contains(t, u.ok("import", "saved.json", "--json"), `"imported":1`)
	assert.Equal(t, "Echo: 你好", u.show(id).Items[2].Text)
}

func TestABackupsFolderRestoresElsewhereWithItsFiles(t *testing.T) {
	u, usb := newUser(t, echo).connected(), t.TempDir()
	note := filepath.Join(t.TempDir(), "note.txt")
	require.NoError(t, os.WriteFile(note, []byte("abc"), 0o600))
	u.ok("ask", "--attach", note, "read")
	id := decoded[[]listed](t, u.ok("list", "--json"))[0].ID
	u.ok("quit")
	folder := filepath.Join(usb, "daily")
	require.NoError(t, os.Rename(u.folders().Data, folder))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "attachments", ".DS_Store"), nil, 0o600))
	for _, source := range []string{folder, filepath.Join(folder, "parley.db")} {
		assert.Contains(t, u.ok("restore", source, "--json"), `"count":0`)
		assert.Contains(t, u.ok("export", id, "--format", "json"), `"data":"YWJj"`)
		u.ok("quit")
		require.NoError(t, os.RemoveAll(u.folders().Data))
		// The next restore goes through a starting runtime's input.
		require.NoError(t, u.folders().Create())
		require.NoError(t, os.WriteFile(u.folders().Database(), []byte(strings.Repeat("damage", 1000)), 0o600))
	}
	require.NoError(t, os.RemoveAll(filepath.Join(folder, "attachments")))
	assert.Contains(t, u.run("restore", folder).err, "lacks files that its conversations name: note.txt")
	assert.Contains(t, u.run("export", id, "--format", "json").err, "only names them: note.txt")
	assert.Contains(t, u.run("restore", usb).err, "is not a file, a backup's folder")
}

func TestQueueSaysThatARestorePausedIt(t *testing.T) {
	u := newUser(t, echo).connected()
	u.ok("ask", "now")
	id := decoded[[]listed](t, u.ok("list", "--json"))[0].ID
	u.ok("ask", "--in", id, "--at", time.Now().Add(time.Hour).Format(time.RFC3339), "later")
	assert.NotContains(t, u.run("queue", id).err, "paused")
	u.ok("backup", "saved")
	u.ok("restore", "saved")
	assert.Contains(t, u.run("queue", id).err, "parley queue resume "+id)
}

func TestDamagedDatabaseIsOfferedItsBackups(t *testing.T) {
	u := newUser(t, echo).connected()
	u.ok("ask", "kept")
	u.ok("backup", "saved")
	u.ok("ask", "later")
	u.ok("restore", "saved")
	assert.Len(t, decoded[[]listed](t, u.ok("list", "--json")), 1)

	// The data that was set aside stands in for a daily backup, which would take ten seconds to come.
	aside := decoded[[]struct{ Name string }](t, u.ok("restore", "--list", "--json"))[0].Name
	daily := strings.Replace(aside, "replaced", "daily", 1)
	require.NoError(t, os.Rename(filepath.Join(u.folders().Backups(), aside), filepath.Join(u.folders().Backups(), daily)))
	for source, conversations := range map[string]int{daily: 2, "saved": 1} {
		u.ok("quit")
		require.NoError(t, os.WriteFile(u.folders().Database(), []byte(strings.Repeat("damage", 1000)), 0o600))
		assert.Contains(t, u.run("list").err, "parley restore "+daily)
		assert.Contains(t, u.run("doctor").err, "parley restore "+daily)
		assert.Contains(t, u.with("PARLEY_CHILD=1").run("restore", source).err, "may not do this")
		u.ok("restore", source)
		assert.Len(t, decoded[[]listed](t, u.ok("list", "--json")), conversations)
	}
}
