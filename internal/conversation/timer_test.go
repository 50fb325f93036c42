package conversation

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/engine"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

func turnsOf(t *testing.T, m *Manager, id string) int {
	synctest.Wait()
	page, err := m.Read(t.Context(), access.House, protocol.Read{Conversation: id})
	require.NoError(t, err)
	return len(page.Turns)
}

func TestScheduledMessageGoesOnTimeOrAsksIfLongMissed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, _ := started(t, t.TempDir(), func(context.Context, engine.Sink) error { return nil })
		schedule := func(in time.Duration) string {
			sent, err := m.Send(t.Context(), access.House, protocol.Send{Text: "later", At: timeline.Time(time.Now().Add(in).UnixMilli())})
			require.NoError(t, err)
			return sent.Conversation.ID
		}
		soon, missed, late := schedule(time.Minute), schedule(time.Hour), schedule(2*time.Hour)
		time.Sleep(time.Minute - time.Second)
		assert.Zero(t, turnsOf(t, m, soon))
		assert.True(t, m.HasTimers())
		time.Sleep(time.Second)
		assert.Equal(t, 1, turnsOf(t, m, soon))

		m.Close()
		time.Sleep(150 * time.Minute)
		m = New(m.Options)
		defer m.Close()
		assert.Equal(t, []int{0, 1}, []int{turnsOf(t, m, missed), turnsOf(t, m, late)})
		assert.False(t, m.HasTimers())
		queue, err := m.Queue(t.Context(), access.House, missed)
		require.NoError(t, err)
		assert.True(t, queue[0].Missed)
		require.NoError(t, m.ChangeQueue(t.Context(), access.House, protocol.QueueChange{Conversation: missed, Action: protocol.SendNow, ID: queue[0].ID}))
		assert.Equal(t, 1, turnsOf(t, m, missed))
	})
}

func TestAutoContinueKeepsToItsRules(t *testing.T) {
	limited := timeline.Item{Seq: 9, Kind: timeline.Notice, Notice: timeline.RoundLimit}
	for name, c := range map[string]struct {
		run   func(engine.Sink) error
		turns int
	}{
		"three times in a row":  {func(engine.Sink) error { return nil }, 4},
		"never after a Stop":    {func(engine.Sink) error { return engine.ErrStopped }, 1},
		"never after a failure": {func(engine.Sink) error { return assert.AnError }, 1},
		"never past the cost": {func(s engine.Sink) error {
			s.Spend(timeline.Usage{Cost: new(3.0)})
			return nil
		}, 2},
		"not with the plan done": {func(s engine.Sink) error {
			return s.Commit(timeline.Item{Seq: 1, Kind: timeline.Plan, Steps: []timeline.Step{{State: timeline.StepDone}}})
		}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				m, chat := started(t, t.TempDir(), func(_ context.Context, sink engine.Sink) error {
					sink.Put(limited)
					return c.run(sink)
				})
				sent, err := m.Send(t.Context(), access.House, protocol.Send{Text: "go", Task: true})
				require.NoError(t, err)
				time.Sleep(countdown - time.Second)
				assert.Equal(t, 1, turnsOf(t, m, sent.Conversation.ID))
				time.Sleep(time.Hour)
				assert.Equal(t, []int{1, c.turns}, []int{turnsOf(t, m, chat), turnsOf(t, m, sent.Conversation.ID)})
			})
		})
	}
}
