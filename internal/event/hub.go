// Package event carries what happens to the clients that may know of it.
//
// Publishing never blocks. Each subscriber gets its events in the order in
// which they were published; one that falls too far behind gets a single Missed
// event in their place.
package event

import (
	"context"
	"sync"

	"parley/internal/protocol"
)

// A subscriber's backlog is bounded by weight: bytes of text, plus a fixed part for each event.
const (
	maxBacklog  = 8 << 20
	eventWeight = 1 << 10
)

// Hub joins publishers to subscribers. Its zero value is ready.
type Hub struct {
	mu sync.Mutex
	// The started subscribers, by owner and by each conversation that they watch.
	owned, watching audiences
	// revisions has each conversation that was ever watched. They never start
	// again, so an event from an earlier watch is always known to be old.
	revisions map[string]int
}

// audiences let an event cost only as much as it has readers. An empty one is removed.
type audiences map[string]map[*Subscriber]struct{}

func (a audiences) add(key string, s *Subscriber) {
	if a[key] == nil {
		a[key] = map[*Subscriber]struct{}{}
	}
	a[key][s] = struct{}{}
}

func (a audiences) remove(key string, s *Subscriber) {
	if delete(a[key], s); len(a[key]) == 0 {
		delete(a, key)
	}
}

func (a audiences) deliver(key string, e protocol.Event) {
	for s := range a[key] {
		s.push(e)
	}
}

// Subscriber is one client's queue.
type Subscriber struct {
	hub   *Hub
	owner string

	// The hub's mutex guards the rest.
	watched map[string]bool // nil unless it is started
	focus   string
	queue   []protocol.Event
	weight  int
	waiter  chan []protocol.Event
}

// Subscriber returns a queue for one of owner's clients. It stays empty until Start.
func (h *Hub) Subscriber(owner string) *Subscriber { return &Subscriber{hub: h, owner: owner} }

// Publish sends an event to all of the owner's subscribers.
func (h *Hub) Publish(owner string, e protocol.Event) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.owned.deliver(owner, e)
}

// PublishToAll sends an event to every subscriber.
func (h *Hub) PublishToAll(e protocol.Event) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for owner := range h.owned {
		h.owned.deliver(owner, e)
	}
}

// PublishTimeline gives an event its conversation's next revision and sends it
// to those who watch. Only the conversation's own goroutine may call it.
func (h *Hub) PublishTimeline(e protocol.Event) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if revision, watched := h.revisions[e.Conversation]; watched {
		e.Revision = revision + 1
		h.revisions[e.Conversation] = e.Revision
		h.watching.deliver(e.Conversation, e)
	}
}

func (s *Subscriber) push(e protocol.Event) {
	if s.waiter != nil {
		s.release([]protocol.Event{e})
		return
	}
	if s.weight > maxBacklog {
		s.queue, s.weight = []protocol.Event{{Type: protocol.Missed}}, 0
	}
	s.queue = append(s.queue, e)
	s.weight += eventWeight + len(e.Text)
	for _, item := range e.Items {
		s.weight += len(item.Text)
	}
}

func (s *Subscriber) release(events []protocol.Event) {
	if s.waiter != nil {
		s.waiter <- events
		s.waiter = nil
	}
}

// Start begins afresh: with an empty queue, and watching nothing.
func (s *Subscriber) Start() {
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	if s.hub.owned == nil {
		s.hub.owned, s.hub.watching, s.hub.revisions = audiences{}, audiences{}, map[string]int{}
	}
	s.leave()
	s.hub.owned.add(s.owner, s)
	s.watched, s.queue, s.weight = map[string]bool{}, nil, 0
	s.release([]protocol.Event{})
}

// Started reports whether events reach the subscriber.
func (s *Subscriber) Started() bool {
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	return s.watched != nil
}

// Close ends the subscription.
func (s *Subscriber) Close() {
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	s.leave()
}

func (s *Subscriber) leave() {
	for conversation := range s.watched {
		s.hub.watching.remove(conversation, s)
	}
	s.hub.owned.remove(s.owner, s)
	s.watched = nil
}

// Watch adds a conversation's timeline events to a started subscriber and
// returns its revision. Only the conversation's own goroutine may call it,
// after checking the owner.
func (s *Subscriber) Watch(conversation string) int {
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	revision := s.hub.revisions[conversation]
	if s.watched != nil { // or its connection has closed meanwhile
		s.watched[conversation], s.hub.revisions[conversation] = true, revision
		s.hub.watching.add(conversation, s)
	}
	return revision
}

// Focus names the conversation that a person is looking at through this client.
func (s *Subscriber) Focus(conversation string) {
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	s.focus = conversation
}

// InFront reports whether the owner is looking at a conversation.
func (h *Hub) InFront(owner, conversation string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	for s := range h.owned[owner] {
		if s.focus == conversation {
			return true
		}
	}
	return false
}

// Unwatch undoes Watch.
func (s *Subscriber) Unwatch(conversation string) {
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	delete(s.watched, conversation)
	s.hub.watching.remove(conversation, s)
}

// Next waits for events and returns all that are queued. A later call, as from
// a reloaded page, makes an earlier one return none.
func (s *Subscriber) Next(ctx context.Context) ([]protocol.Event, error) {
	waiter := make(chan []protocol.Event, 1)
	s.hub.mu.Lock()
	s.release([]protocol.Event{})
	s.waiter = waiter
	if len(s.queue) > 0 {
		s.release(s.queue)
		s.queue, s.weight = nil, 0
	}
	s.hub.mu.Unlock()
	select {
	case events := <-waiter:
		return events, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
