package event

import (
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
)

func started(hub *Hub, owner string) *Subscriber {
	s := hub.Subscriber(owner)
	s.Start()
	return s
}

func next(t *testing.T, s *Subscriber) []protocol.Event {
	events, err := s.Next(t.Context())
	require.NoError(t, err)
	return events
}

func TestEventsReachOnlyTheirOwnerAndWatchers(t *testing.T) {
	var hub Hub
	watcher, idle, stranger := started(&hub, "a"), started(&hub, "a"), started(&hub, "b")
	watcher.Watch("c")
	hub.PublishTimeline(protocol.Event{Type: protocol.TextAdded, Conversation: "c"})
	hub.Publish("a", protocol.Event{Type: protocol.ProvidersChanged})
	hub.PublishToAll(protocol.Event{Type: protocol.Quit})

	assert.Len(t, next(t, watcher), 3)
	assert.Equal(t, []protocol.Event{{Type: protocol.ProvidersChanged}, {Type: protocol.Quit}}, next(t, idle))
	assert.Equal(t, []protocol.Event{{Type: protocol.Quit}}, next(t, stranger))
}

func TestSlowSubscriberMissesEventsAndSlowsNobody(t *testing.T) {
	var hub Hub
	slow, quick := started(&hub, "a"), started(&hub, "a")
	slow.Watch("c")
	quick.Watch("c")
	for revision := 1; revision <= 100; revision++ {
		hub.PublishTimeline(protocol.Event{Conversation: "c", Text: strings.Repeat("x", 1<<20)})
		require.Equal(t, revision, next(t, quick)[0].Revision)
	}
	backlog := next(t, slow)
	assert.Equal(t, protocol.Missed, backlog[0].Type)
	assert.Less(t, len(backlog), 12)
}

func TestRevisionsGoOnBetweenWatches(t *testing.T) {
	var hub Hub
	s := started(&hub, "a")
	s.Watch("c")
	hub.PublishTimeline(protocol.Event{Conversation: "c"})
	s.Unwatch("c")
	hub.PublishTimeline(protocol.Event{Conversation: "c"})
	assert.Equal(t, 2, s.Watch("c"))
	assert.Len(t, next(t, s), 1)
}

func TestReloadedPageTakesOverFromItsOldCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var hub Hub
		s := started(&hub, "a")
		go func() { assert.Empty(t, next(t, s)) }()
		synctest.Wait()
		go func() { assert.Len(t, next(t, s), 1) }()
		synctest.Wait()
		hub.Publish("a", protocol.Event{Type: protocol.Raise})
		synctest.Wait()
	})
}

func TestSubscriberThatStartsAfreshOrClosesLeavesNothingBehind(t *testing.T) {
	var hub Hub
	s := started(&hub, "a")
	s.Watch("c")
	s.Start()
	hub.PublishTimeline(protocol.Event{Conversation: "c"})
	hub.Publish("a", protocol.Event{Type: protocol.Raise})
	assert.Equal(t, []protocol.Event{{Type: protocol.Raise}}, next(t, s))

	s.Watch("c")
	s.Close()
	s.Watch("late")
	assert.False(t, s.Started())
	assert.Empty(t, hub.owned)
	assert.Empty(t, hub.watching)
}
