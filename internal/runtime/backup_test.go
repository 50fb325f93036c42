package runtime

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

func (w *world) restore(name, file string) error {
	var content io.Reader
	if name == "" {
		content = strings.NewReader(file)
	}
	err := w.Restore(name, content)
	require.NoError(w.t, w.Events.Subscribe())
	return err
}

func TestRestoreBringsBackFilesAndSetsThePresentAside(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__big")
	old := w.ask("box__big")
	w.say(protocol.Send{Conversation: old, Text: "hello", Attachments: w.attach(old, fileOf("a.txt", []byte("attached")))})
	backup := w.fetch("/files/backup")
	require.NoError(t, w.Conversations.Delete(protocol.ID{ID: old}))
	w.awaitStoredFiles(0)
	later := w.ask("hello")

	other := w.another()
	heard := make(chan bool)
	go func() {
		for {
			if events, err := other.Events.Next(); err != nil || events[len(events)-1].Type == protocol.Restored {
				heard <- err == nil
				return
			}
		}
	}()
	require.NoError(t, w.restore("", backup))
	assert.True(t, <-heard)
	assert.Equal(t, old, w.listed()[0].ID)
	assert.Len(t, w.listed(), 1)
	items := w.page(old).Items
	assert.Equal(t, "attached", w.part(items[slices.IndexFunc(items, func(item timeline.Item) bool { return item.Text == "hello" })].Attachments[0].ID, timeline.OriginalPart).Body.String())
	assert.Equal(t, "GIF89a", w.fetch("/files/"+old+"/"+items[1].Files[0].ID))

	aside := must(w.Backups.List())(t).Kept[0]
	require.Equal(t, protocol.ReplacedData, aside.Kind)
	require.NoError(t, w.restore(aside.Name, ""))
	assert.Equal(t, later, w.listed()[0].ID)
	require.NoError(t, w.Backups.Delete(protocol.ID{ID: aside.Name}))
	assert.Len(t, must(w.Backups.List())(t).Kept, 1)
}

func TestRestorePausesQueuesAndCancelsCards(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__slow")
	waiting, running := w.ask("box__act"), w.begin("box__slow")
	<-w.begun
	w.enqueue(running, "hello")
	backup := w.fetch("/files/backup")
	require.NoError(t, w.restore("", backup))

	assert.Empty(t, w.cards())
	assert.Equal(t, timeline.Stopped, w.summary(waiting).Status)
	assert.Equal(t, []timeline.CallState{timeline.CallCancelled}, states(w.page(waiting)))
	assert.Equal(t, []any{timeline.Interrupted, true, 1}, []any{w.summary(running).Status, w.summary(running).Paused, len(w.queued(running))})
	w.act(running, protocol.ResumeQueue, "")
	assert.Equal(t, []string{"box__slow", "hello"}, messages(w.drain(running, 0)))
	assert.EqualValues(t, 1, w.runs.Load())
}

func TestRestoredCodingAgentKnowsNoLaterTurn(t *testing.T) {
	s := newStudio(t)
	id := s.code("remember plums")
	backup := s.fetch("/files/backup")
	s.then(id, "remember pears")
	require.NoError(t, s.restore("", backup))
	history := s.then(id, "history")
	assert.Contains(t, history, "plums")
	assert.NotContains(t, history, "pears")
}

func TestBadBackupChangesNothing(t *testing.T) {
	w := newWorld(t, echo)
	backup := w.fetch("/files/backup")
	w.say(protocol.Send{Text: "mine"})
	tar := string(must(io.ReadAll(must(gzip.NewReader(strings.NewReader(backup)))(t)))(t))
	database := strings.Index(tar, "SQLite format 3")
	for name, c := range map[string]struct {
		file string
		code fault.Code
	}{
		"empty":       {"", fault.NotABackup},
		"other":       {strings.Repeat("text", 1<<20), fault.NotABackup},
		"cut":         {backup[:len(backup)-4], fault.BackupDamaged},
		"cut tar":     {tar[:1024], fault.BackupDamaged},
		"overwritten": {tar[:database+8192] + strings.Repeat("x", 8192) + tar[database+16384:], fault.BackupDamaged},
		"newer":       {tar[:512] + "2" + tar[513:], fault.BackupNewer},
	} {
		assert.Equal(t, c.code, fault.From(w.restore("", c.file)).Code, name)
	}
	assert.True(t, fault.Is(w.restore("../..", ""), fault.NotFound))

	child := w.another()
	require.NoError(t, child.System.DeclareChild())
	assert.True(t, fault.Is(child.Restore("", strings.NewReader(backup)), fault.NotAPerson))
	assert.Len(t, w.listed(), 1)
	assert.Empty(t, must(os.ReadDir(w.folders.Backups()))(t))

	require.NoError(t, w.restore("", tar), "as a browser may have unpacked it")
	assert.Empty(t, w.listed())
}

func TestDeletedTextIsInNoFileButBackups(t *testing.T) {
	w := newWorld(t, echo)
	w.say(protocol.Send{Text: "stays"})
	id := w.say(protocol.Send{Text: "zebracanary", Attachments: w.attach("", fileOf("zebracanary.txt", []byte("zebracanary")))})
	w.then(id, strings.Repeat("zebracanary ", 2000))
	must(w.Groups.Save(protocol.Group{Name: "zebracanary", Members: []string{id}}))(t)
	require.NoError(t, w.Conversations.SaveDraft(protocol.Draft{Conversation: id, Text: "zebracanary"}))
	must(w.Conversations.Send(protocol.Send{Conversation: id, Text: "zebracanary", At: timeline.Now() + 3_600_000}))(t)
	require.NoError(t, w.Conversations.Delete(protocol.ID{ID: id}))
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		assert.NoError(t, filepath.WalkDir(filepath.Dir(w.folders.Data), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() {
				data, _ := os.ReadFile(path)
				assert.False(t, bytes.Contains(data, []byte("zebracanary")), path)
			}
			return err
		}))
	}, time.Minute, 50*time.Millisecond)
}
