package conversation

import (
	"context"
	"slices"

	"parley/internal/event"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

// Sizes of a page of items, and of the list of conversations.
const (
	defaultPage = 24
	maxPage     = 500
	defaultList = 100
	maxList     = 1000
)

func bounded(asked, usual, most int) int {
	if asked <= 0 {
		return usual
	}
	return min(asked, most)
}

// List returns a page of the owner's conversations.
func (m *Manager) List(ctx context.Context, owner string, list protocol.List) (protocol.Listing, error) {
	list.Limit = bounded(list.Limit, defaultList, maxList)
	return m.Store.Conversations(ctx, owner, list)
}

// Get returns a conversation's summary.
func (m *Manager) Get(ctx context.Context, owner, id string) (found timeline.Conversation, err error) {
	err = m.with(ctx, owner, id, func(_ *live, c timeline.Conversation) error {
		found = c
		return nil
	})
	return found, err
}

// Watch returns the conversation as it is, and sends the subscriber exactly what happens after.
func (m *Manager) Watch(ctx context.Context, owner, id string, subscriber *event.Subscriber) (snapshot protocol.Snapshot, err error) {
	err = m.with(ctx, owner, id, func(l *live, c timeline.Conversation) error {
		page, err := l.read(ctx, protocol.Read{})
		if err == nil {
			snapshot = protocol.Snapshot{Conversation: c, Page: page, Revision: subscriber.Watch(id)}
		}
		return err
	})
	return snapshot, err
}

// Read returns a page of the chosen turns.
func (m *Manager) Read(ctx context.Context, owner string, read protocol.Read) (page timeline.Page, err error) {
	err = m.with(ctx, owner, read.Conversation, func(l *live, _ timeline.Conversation) error {
		page, err = l.read(ctx, read)
		return err
	})
	return page, err
}

func (l *live) read(ctx context.Context, read protocol.Read) (page timeline.Page, err error) {
	limit := bounded(read.Limit, defaultPage, maxPage)
	switch {
	case read.After != nil:
		page, err = l.Store.After(ctx, l.id, *read.After, limit)
	case read.Before != nil:
		page, err = l.Store.Before(ctx, l.id, *read.Before, limit)
	default:
		page, err = l.Store.Before(ctx, l.id, store.End, limit)
	}
	if err == nil && read.Before == nil && l.overlay(&page) {
		page.HasLater = false
	}
	return readable(page), err
}

// overlay puts the whole running turn, unsaved text included, in place of what the page has of it.
func (l *live) overlay(page *timeline.Page) bool {
	r := l.run
	if r == nil || len(page.Turns) == 0 || page.Turns[len(page.Turns)-1].ID != r.turn.ID {
		return false
	}
	r.publishText() // so that no later event repeats text from this page
	page.Turns[len(page.Turns)-1] = r.shown()
	page.Items = slices.DeleteFunc(page.Items, func(item timeline.Item) bool { return item.Turn == r.turn.ID })
	for _, e := range r.entries {
		page.Items = append(page.Items, e.whole())
		page.Last = timeline.Cursor{Position: r.turn.Position, Seq: e.item.Seq}
	}
	if len(page.Turns) == 1 {
		page.First, page.HasEarlier = timeline.Cursor{Position: r.turn.Position}, r.turn.Position > 1
	}
	return true
}

func readable(page timeline.Page) timeline.Page {
	page.Items = slices.DeleteFunc(page.Items, func(item timeline.Item) bool { return !item.Readable() })
	return page
}

// Unsaved returns the running turn, with text that is not stored yet, or else nothing.
func (m *Manager) Unsaved(ctx context.Context, owner, id string) (page timeline.Page, err error) {
	err = m.with(ctx, owner, id, func(l *live, _ timeline.Conversation) error {
		if l.run != nil {
			page.Turns = []timeline.Turn{l.run.turn}
			l.overlay(&page)
		}
		return nil
	})
	return page, err
}
