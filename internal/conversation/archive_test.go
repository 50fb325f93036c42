package conversation

import (
	"context"
	"errors"
	"slices"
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
	"parley/internal/store"
	"parley/internal/timeline"
)

func TestAutoArchiveTakesOnlyWhatIsIdle(t *testing.T) {
	const owner, day = access.House, 24 * time.Hour
	synctest.Test(t, func(t *testing.T) {
		m, _ := started(t, t.TempDir(), func(context.Context, engine.Sink) error { return nil })
		project := timeline.Workspace{Project: "p"}
		require.NoError(t, m.Store.Write(t.Context(), func(tx *store.Tx) error {
			err := errors.Join(tx.SaveFolders(owner, []protocol.Folder{{ID: "f"}, {ID: "off"}}), tx.SaveProject(agent.Project{Owner: owner, ID: "p"}))
			for _, c := range []timeline.Conversation{
				{ID: "idle", Folder: "f"}, {ID: "in project", Workspace: project}, {ID: "loose"}, {ID: "in other folder", Folder: "off", Workspace: project},
				{ID: "recent", Folder: "f", LastMessageAt: timeline.Now()}, {ID: "imported", Folder: "f", ImportedAt: timeline.Now()},
				{ID: "starred", Folder: "f", Starred: true}, {ID: "running", Folder: "f", Status: timeline.Running},
				{ID: "waiting", Folder: "f", Status: timeline.Waiting}, {ID: "queued or scheduled", Folder: "f", Pace: timeline.Pace{Queued: 1}},
				{ID: "lead", Folder: "f", Pace: timeline.Pace{Leads: true}},
				{ID: "child", Status: timeline.Waiting, Delegation: &timeline.Delegation{Line: []string{"lead"}}},
			} {
				err = errors.Join(err, tx.SaveConversation(owner, c))
			}
			return errors.Join(err, tx.SaveConversation(owner, timeline.Conversation{ID: "grouped elsewhere", Folder: "f"}),
				tx.ChangeGroups(owner, func([]protocol.Group) ([]protocol.Group, error) {
					return []protocol.Group{{Folder: "off", Members: []string{"grouped elsewhere"}}}, nil
				}))
		}))
		archivedAfter := func(wait time.Duration) (ids []string) {
			time.Sleep(wait)
			synctest.Wait()
			listing, err := m.List(t.Context(), owner, protocol.List{Archived: true})
			require.NoError(t, err)
			for _, c := range listing.Conversations {
				ids = append(ids, c.ID)
			}
			return slices.Sorted(slices.Values(ids))
		}
		set := func(id string, days int) error {
			return m.SetAutoArchive(t.Context(), owner, protocol.AutoArchive{ID: id, Days: days})
		}
		assert.True(t, fault.Is(set("f", 15), fault.Invalid))
		assert.True(t, fault.Is(set("", 1), fault.NotFound))
		assert.Empty(t, archivedAfter(time.Hour))

		require.NoError(t, errors.Join(set("f", 2), set("p", 14)))
		assert.Equal(t, []string{"idle", "in project"}, archivedAfter(0))
		assert.False(t, m.HasTimers() || m.Busy(), "nothing keeps the runtime")
		assert.Equal(t, []string{"idle", "in project"}, archivedAfter(day))
		require.NoError(t, m.Change(t.Context(), owner, protocol.Change{ID: "idle", Archived: new(false)}))
		assert.Equal(t, []string{"imported", "in project", "recent"}, archivedAfter(day+2*time.Hour))
		require.NoError(t, set("f", 0))
		assert.NotContains(t, archivedAfter(2*day), "idle")

		require.NoError(t, m.Store.Write(t.Context(), func(tx *store.Tx) error { return tx.SaveAutoArchive(owner, "f", 1) }))
		m.Close()
		m = New(m.Options)
		defer m.Close()
		assert.Equal(t, []string{"idle", "imported", "in project", "recent"}, archivedAfter(0))
	})
}
