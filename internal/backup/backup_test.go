package backup

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/backup/kept"
	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

const day = 24 * time.Hour

func put(t *testing.T, text string, path ...string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(path...)), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(path...), []byte(text), 0o600))
}

// filled is a data folder with a conversation "c", which has an attachment, a countdown and a scheduled message.
func filled(t *testing.T) (paths.Paths, *store.Store) {
	folders := paths.Paths{Data: t.TempDir()}
	data, err := store.Open(t.Context(), folders.Database())
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, data.Close()) })
	later := timeline.Now() + timeline.Time(30*day.Milliseconds())
	require.NoError(t, data.Write(t.Context(), func(tx *store.Tx) error {
		return errors.Join(
			tx.SaveConversation(access.House, timeline.Conversation{ID: "c", Pace: timeline.Pace{ContinueAt: later, Queued: 1}}),
			tx.SaveQueued(access.House, "c", store.Queued{Queued: protocol.Queued{ID: "q", At: later, Via: timeline.Interruption}}),
			tx.SaveAttachment(access.House, store.Placed{Attachment: timeline.Attachment{ID: "a", Hash: "named"}, Conversation: "c"}),
		)
	}))
	put(t, "bytes", folders.Attachments(), "named", "original")
	put(t, "bytes", folders.Attachments(), "unnamed", "original")
	return folders, data
}

func TestDailyKeepsTheLastThreeThatPassed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folders, data := filled(t)
		var off atomic.Bool
		use := func(length time.Duration) protocol.Backups {
			k := New(Options{Paths: folders, Store: data, Daily: func() bool { return !off.Load() }, Changed: func() {}})
			defer k.Close()
			time.Sleep(length)
			synctest.Wait()
			return k.List()
		}
		upgradeCopy := folders.Database() + ".v1.backup"
		put(t, "deleted text", upgradeCopy)
		require.NoError(t, os.Chtimes(upgradeCopy, time.Now(), time.Now()))
		assert.Empty(t, use(5*time.Second).Kept, "a launch has the machine to itself")
		first := use(time.Minute).Kept
		require.Len(t, first, 1, "within the minute that an idle runtime stays")
		assert.Equal(t, first, use(time.Minute).Kept)
		assert.FileExists(t, upgradeCopy)

		copied, err := kept.Find(folders, first[0].Name)
		require.NoError(t, err)
		original, _ := os.Stat(filepath.Join(folders.Attachments(), "named", "original"))
		linked, _ := os.Stat(filepath.Join(copied.Attachments(), "named", "original"))
		assert.True(t, os.SameFile(original, linked))
		assert.NoDirExists(t, filepath.Join(copied.Attachments(), "unnamed"))

		last := use(4 * day).Kept
		assert.Len(t, last, 3)
		assert.NotContains(t, last, first[0])
		assert.NoFileExists(t, upgradeCopy)

		off.Store(true)
		assert.Equal(t, last, use(2*day).Kept)
		off.Store(false)
		file, err := os.OpenFile(folders.Database(), os.O_WRONLY, 0)
		require.NoError(t, err)
		// Deleting empties the log, so that what is damaged here is what gets read.
		require.NoError(t, data.Write(t.Context(), func(tx *store.Tx) error { return tx.SaveHidden(access.House, timeline.Conversation{ID: "d"}) }))
		require.NoError(t, data.DeleteConversation(t.Context(), access.House, "d"))
		synctest.Wait()
		_, err = file.WriteAt([]byte(strings.Repeat("x", 8*4096)), 4*4096)
		require.NoError(t, errors.Join(err, file.Close()))
		state := use(time.Minute)
		assert.Equal(t, last, state.Kept)
		require.NotNil(t, state.Problem)
		assert.Equal(t, fault.DamagedDatabase, state.Problem.Code)
	})
}

func TestAFreshDatabaseLeavesAnothersDailiesAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folders, data := filled(t)
		use := func(length time.Duration) []protocol.Backup {
			k := New(Options{Paths: folders, Store: data, Daily: func() bool { return true }, Changed: func() {}})
			defer k.Close()
			time.Sleep(length)
			synctest.Wait()
			return k.List().Kept
		}
		good := use(time.Minute)
		require.Len(t, good, 1)
		require.False(t, good[0].Foreign)
		good[0].Foreign = true

		before := folders
		folders = paths.Paths{Data: t.TempDir()}
		require.NoError(t, os.Rename(before.Backups(), folders.Backups()))
		data, err := store.Open(t.Context(), folders.Database())
		require.NoError(t, err)
		defer data.Close()
		assert.Equal(t, good, use(2*day), "an empty database has no daily")

		require.NoError(t, data.Write(t.Context(), func(tx *store.Tx) error {
			return tx.SaveConversation(access.House, timeline.Conversation{ID: "new"})
		}))
		all := use(4 * day)
		require.Len(t, all, dailiesKept+1)
		assert.Equal(t, good, all[dailiesKept:])
	})
}

func TestRestoredDataHoldsItsTimers(t *testing.T) {
	folders, data := filled(t)
	k := New(Options{Paths: folders, Store: data})
	defer k.Close()
	var file strings.Builder
	require.NoError(t, k.Write(t.Context(), &file))

	elsewhere := paths.Paths{Data: t.TempDir()}
	require.NoError(t, Stage(t.Context(), elsewhere, Source{File: strings.NewReader(file.String())}))
	require.NoError(t, Finish(elsewhere))
	restored, err := store.Open(t.Context(), elsewhere.Database())
	require.NoError(t, err)
	defer restored.Close()
	c, err := restored.Conversation(t.Context(), access.House, "c")
	require.NoError(t, err)
	queue, err := restored.Queue(t.Context(), "c")
	require.NoError(t, err)
	assert.Equal(t, []any{timeline.Time(0), true, queue[0].At, timeline.Via("")}, []any{c.ContinueAt, c.Paused, c.PausedAt, queue[0].Via})
}

func TestFinishGoesOnFromAnyCrash(t *testing.T) {
	steps := [][2]string{}
	for _, name := range moved {
		steps = append(steps, [2]string{name, filepath.Join(clearing, aside, name)})
	}
	steps = append(steps, [2]string{"search.db", "gone"}, [2]string{clearing, filling})
	for _, name := range moved {
		steps = append(steps, [2]string{filepath.Join(filling, name), name})
	}
	for crash := range len(steps) + 1 {
		folders := paths.Paths{Data: t.TempDir()}
		for _, name := range []string{"attachments/h/original", "files/c/f", databaseName, databaseName + "-wal", "search.db"} {
			put(t, "old", folders.Data, name)
		}
		put(t, "new", folders.Data, clearing, databaseName)
		put(t, "new", folders.Data, clearing, "attachments/h/original")
		require.NoError(t, os.Mkdir(filepath.Join(folders.Data, clearing, aside), 0o700))
		for _, step := range steps[:crash] {
			require.NoError(t, unlessAbsent(os.Rename(filepath.Join(folders.Data, step[0]), filepath.Join(folders.Data, step[1]))))
		}
		require.NoError(t, errors.Join(Finish(folders), Finish(folders)))

		before := filepath.Join("backups", kept.List(folders)[0].Name)
		for name, want := range map[string]string{
			databaseName: "new", "attachments/h/original": "new", databaseName + "-wal": "", "files/c/f": "", "search.db": "",
			before + "/" + databaseName: "old", before + "/" + databaseName + "-wal": "old", before + "/files/c/f": "old",
		} {
			text, _ := os.ReadFile(filepath.Join(folders.Data, name))
			assert.Equal(t, want, string(text), "%s after step %d", name, crash)
		}
	}
}

func TestNothingIsErasedUnderABackup(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folders, data := filled(t)
		put(t, "bytes", folders.Files(), "c", "f")
		require.NoError(t, data.Snapshot(t.Context(), filepath.Join(t.TempDir(), "copy"), func(store.Named) error {
			err := data.DeleteConversation(t.Context(), access.House, "c")
			synctest.Wait()
			assert.FileExists(t, filepath.Join(folders.Files(), "c", "f"))
			return err
		}))
		synctest.Wait()
		assert.NoDirExists(t, filepath.Join(folders.Files(), "c"))
	})
}

func TestATeamIsBackedUpThoughItsOwnerNeverChats(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folders := paths.Paths{Data: t.TempDir()}
		data, err := store.Open(t.Context(), folders.Database())
		require.NoError(t, err)
		defer data.Close()
		require.NoError(t, data.Write(t.Context(), func(tx *store.Tx) error { return tx.SaveAccount(access.Account{ID: "member"}) }))
		k := New(Options{Paths: folders, Store: data, Daily: func() bool { return true }, Changed: func() {}})
		defer k.Close()
		time.Sleep(time.Minute)
		synctest.Wait()
		assert.Len(t, k.List().Kept, 1)
	})
}
