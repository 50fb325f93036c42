package api

import (
	"context"
	"sync"

	"parley/internal/protocol"
	"parley/internal/search"
)

// Search finds text in the caller's conversations. A connection's new request cancels its last one, as the user types on.
type Search struct {
	caller
	latest *latest
}

func (Search) forMembers() []string { return []string{"Query", "Find", "Marks"} }

type latest struct {
	mu     sync.Mutex
	cancel context.CancelFunc
}

func (l *latest) replace(ctx context.Context) (context.Context, context.CancelFunc) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.cancel != nil {
		l.cancel()
	}
	ctx, l.cancel = context.WithCancel(ctx)
	return ctx, l.cancel
}

// Query returns a page of titles and messages.
func (s Search) Query(ctx context.Context, query protocol.Query) (protocol.Hits, error) {
	ctx, done := s.latest.replace(ctx)
	defer done()
	return s.backend.Index.Search(ctx, s.owner, query)
}

// Find looks through the whole of one conversation.
func (s Search) Find(ctx context.Context, find protocol.Find) ([]protocol.Found, error) {
	running, err := s.backend.Conversations.Unsaved(ctx, s.owner, find.Conversation)
	if err != nil {
		return nil, err
	}
	ctx, done := s.latest.replace(ctx)
	defer done()
	return s.backend.Index.Find(ctx, find, running)
}

// Marks says what to colour, so that a view needs no rules of its own for it.
func (s Search) Marks(_ context.Context, marking protocol.Marking) ([][]protocol.Span, error) {
	return search.Marks(marking)
}
