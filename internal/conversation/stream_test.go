package conversation

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/access/people"
	"parley/internal/agent/directory"
	"parley/internal/attachment"
	"parley/internal/engine"
	"parley/internal/event"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/store"
	"parley/internal/timeline"
)

type engineFunc func(context.Context, engine.Sink) error

func (f engineFunc) Run(ctx context.Context, _ engine.Job, sink engine.Sink) error {
	return f(ctx, sink)
}

type anyModel struct{}

func (anyModel) Resolve(context.Context, string, string) (provider.Model, error) {
	return provider.Model{}, nil
}

func opened(t *testing.T, dir string) *store.Store {
	s, err := store.Open(t.Context(), filepath.Join(dir, "parley.db"))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	return s
}

func started(t *testing.T, dir string, run engineFunc) (*Manager, string) {
	data, events := opened(t, dir), new(event.Hub)
	accounts, err := people.Open(t.Context(), data)
	require.NoError(t, err)
	none := func(context.Context) ([]provider.Model, error) { return nil, nil }
	m := New(Options{Shelf: new(attachment.Shelf),
		Store: data, Events: events, Models: anyModel{}, Engine: run,
		Agents: &directory.Directory{Store: data, People: accounts, Events: events, Models: none},
		People: accounts,
		Rested: func(string, timeline.Conversation, timeline.Turn, []timeline.Item) {},
		Tasks: func() protocol.Tasks {
			return protocol.Tasks{Budget: timeline.Budget{Rounds: 100, Cost: 5}, AutoContinue: true, MostContinues: 3}
		},
		CardLife: func() time.Duration { return 24 * time.Hour },
	})
	t.Cleanup(m.Close)
	sent, err := m.Send(t.Context(), access.House, protocol.Send{Text: "hi"})
	require.NoError(t, err)
	return m, sent.Conversation.ID
}

// A copy of the files is what a crash at that instant would leave.
func TestCrashTakesAtMostAQuarterSecondOfText(t *testing.T) {
	const pace = 10 * time.Millisecond
	synctest.Test(t, func(t *testing.T) {
		dir, start := t.TempDir(), time.Now()
		_, id := started(t, dir, func(ctx context.Context, sink engine.Sink) error {
			for {
				sink.Append(1, timeline.Assistant, "x")
				select {
				case <-time.After(pace):
				case <-ctx.Done():
					return ctx.Err()
				}
			}
		})
		for time.Sleep(250 * time.Millisecond); time.Since(start) < time.Second; time.Sleep(65 * time.Millisecond) {
			synctest.Wait()
			left := t.TempDir()
			require.NoError(t, os.CopyFS(left, os.DirFS(dir)))
			page, err := opened(t, left).Before(t.Context(), id, store.End, 9)
			require.NoError(t, err)
			saved := time.Duration(len(page.Items[1].Text)) * pace
			assert.LessOrEqual(t, time.Since(start)-saved, 250*time.Millisecond)
		}
	})
}

func TestEnginePanicFailsOnlyItsTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, id := started(t, t.TempDir(), func(_ context.Context, sink engine.Sink) error {
			sink.Append(1, timeline.Assistant, "so far")
			panic(io.EOF)
		})
		synctest.Wait()
		page, err := m.Read(t.Context(), access.House, protocol.Read{Conversation: id})
		require.NoError(t, err)
		assert.Equal(t, fault.Internal, page.Turns[0].Error.Code)
		assert.Equal(t, "so far", page.Items[1].Text)
		assert.False(t, m.Busy())
	})
}

func TestAnotherAccountCannotReachARunningConversation(t *testing.T) {
	m, id := started(t, t.TempDir(), func(ctx context.Context, _ engine.Sink) error {
		<-ctx.Done()
		return ctx.Err()
	})
	_, err := m.Read(t.Context(), "stranger", protocol.Read{Conversation: id})
	assert.True(t, fault.Is(err, fault.NotFound))
	assert.True(t, fault.Is(m.Stop(t.Context(), "stranger", id), fault.NotFound))
	assert.True(t, fault.Is(m.Delete(t.Context(), "stranger", id), fault.NotFound))
	assert.True(t, m.Busy())
}

func TestCardExpiresWhileNobodyLooks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, id := started(t, t.TempDir(), func(_ context.Context, sink engine.Sink) error {
			assert.NoError(t, sink.Commit(
				timeline.Item{Seq: 1, Kind: timeline.Tool, Call: &timeline.Call{State: timeline.CallWaiting}},
				timeline.Item{Seq: 2, Kind: timeline.Approval, Card: &timeline.Card{Call: 1, Answer: timeline.Unanswered}}))
			return engine.ErrWaiting
		})
		time.Sleep(24*time.Hour - time.Second)
		cards, err := m.Waiting(t.Context(), access.House)
		require.NoError(t, err)
		require.Len(t, cards, 1)
		assert.False(t, m.Busy(), "a waiting turn holds no goroutine")

		time.Sleep(2 * time.Second)
		page, err := m.Read(t.Context(), access.House, protocol.Read{Conversation: id})
		require.NoError(t, err)
		assert.Equal(t, timeline.Stopped, page.Turns[0].Status)
		assert.True(t, page.Items[1].Is(timeline.CallCancelled))
		assert.True(t, fault.Is(m.Decide(t.Context(), access.House, protocol.Decision{ID: cards[0].ID, Allow: true}), fault.Expired))
	})
}
