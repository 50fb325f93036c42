package tui

import (
	"cmp"
	"math"
	"slices"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/tui/draw"
)

const (
	// endOfTurn is the Seq of the row that says how a turn stands.
	endOfTurn = math.MaxInt
	// mostRows are kept while the view follows the end. Older ones are read again when wanted.
	mostRows = 2000
	pageSize = 100
)

// row is an item, or the end of a turn.
type row struct {
	at   timeline.Cursor
	item timeline.Item
	open bool
	// lines are as last drawn, for drawnFor. Nil must be drawn again.
	lines    []draw.Line
	drawnFor look
	prose    draw.Markdown
}

// thread is a bounded window on one conversation.
type thread struct {
	id           string
	conversation timeline.Conversation
	queue        []protocol.Queued
	// turns are by position, and rows in order.
	turns map[int]timeline.Turn
	rows  []*row
	// earlier and later are where to read on from, when there is more that way.
	earlier, later *timeline.Cursor
	// failedPage holds paging until the next key, or every frame would ask again.
	paging, failedPage bool

	revision int
	// held are the events that came while a snapshot was on its way, of which awaited counts those.
	held    []protocol.Event
	awaited int
	scroll
}

func newThread(id string) *thread { return &thread{id: id, turns: map[int]timeline.Turn{}} }

func order(a, b timeline.Cursor) int {
	return cmp.Or(cmp.Compare(a.Position, b.Position), cmp.Compare(a.Seq, b.Seq))
}

// index returns where a row is, or would be.
func (t *thread) index(at timeline.Cursor) (int, bool) {
	return slices.BinarySearchFunc(t.rows, at, func(r *row, at timeline.Cursor) int { return order(r.at, at) })
}

func (t *thread) lastTurn() timeline.Turn {
	if len(t.rows) == 0 || t.later != nil {
		return timeline.Turn{}
	}
	return t.turns[t.rows[len(t.rows)-1].at.Position]
}

func (t *thread) running() bool { return t.conversation.Status == timeline.Running }

func (t *thread) put(at timeline.Cursor, item timeline.Item) {
	i, there := t.index(at)
	if !there {
		t.rows = slices.Insert(t.rows, i, &row{at: at})
	}
	t.rows[i].item, t.rows[i].lines = item, nil
}

func (t *thread) putTurn(turn timeline.Turn, items []timeline.Item) {
	if old, there := t.turns[turn.Position]; there && old.ID != turn.ID {
		t.rows = slices.DeleteFunc(t.rows, func(r *row) bool { return r.at.Position == turn.Position })
	}
	t.turns[turn.Position] = turn
	for _, item := range items {
		if item.Turn == turn.ID {
			t.put(timeline.Cursor{Position: turn.Position, Seq: item.Seq}, item)
		}
	}
	t.put(timeline.Cursor{Position: turn.Position, Seq: endOfTurn}, timeline.Item{})
}

func (t *thread) putPage(page timeline.Page) {
	for _, turn := range page.Turns {
		t.putTurn(turn, page.Items)
	}
}

// watch loads the end of the conversation, and follows it from there.
func (t *thread) watch(m *model) {
	if t.id == "" || m.link != connected {
		return
	}
	t.awaited++
	m.watching.run(m, func() step {
		snapshot, err := m.Client.Conversations.Watch(protocol.ID{ID: t.id})
		return func() {
			switch t.awaited--; {
			case t != m.thread:
			case fault.Is(err, fault.NotFound):
				m.gone(fault.From(err))
			case err != nil:
				m.fail(err)
			default:
				t.take(snapshot)
				t.receive(m, nil)
				m.loadControls()
			}
		}
	})
}

// take keeps what is loaded, and the reader's place with it, if the snapshot reaches into that.
func (t *thread) take(snapshot protocol.Snapshot) {
	page := snapshot.Page
	t.conversation, t.revision = snapshot.Conversation, snapshot.Revision
	i, joins := t.index(page.First)
	// What is loaded of an unfinished turn may have changed before the snapshot's start.
	if joins = joins && (page.First.Seq == 0 || t.turns[page.First.Position].Status.Ended()); !joins && t.later != nil {
		return
	} else if !joins || t.rows[i].item.Turn != page.Turns[0].ID {
		t.rows, t.earlier = nil, cursorIf(page.HasEarlier, page.First)
		clear(t.turns)
	}
	t.later = nil
	t.putPage(page)
}

func cursorIf(more bool, at timeline.Cursor) *timeline.Cursor {
	if more {
		return &at
	}
	return nil
}

func (t *thread) receive(m *model, events []protocol.Event) {
	for _, e := range events {
		if e.Conversation == t.id && t.id != "" {
			t.held = append(t.held, e)
		}
	}
	for t.awaited == 0 && len(t.held) > 0 {
		e := t.held[0]
		switch t.held = t.held[1:]; {
		case e.Type == protocol.ConversationDeleted:
			m.gone(fault.New(fault.NotFound, "The conversation has been deleted."))
			return
		case e.Summary != nil:
			t.conversation = *e.Summary
		case e.Revision > t.revision+1:
			t.watch(m)
		case e.Revision == t.revision+1:
			t.revision = e.Revision
			t.apply(e)
		}
	}
	if over := len(t.rows) - mostRows; over > mostRows/4 && t.following() {
		t.rows = slices.Clone(t.rows[over:])
		t.earlier = new(t.rows[0].at)
	}
	t.markRead(m)
}

// apply takes a timeline's event. Items only ever change in the last turn.
func (t *thread) apply(e protocol.Event) {
	switch {
	case t.later != nil:
	case e.Turn != nil:
		t.putTurn(*e.Turn, e.Items)
	case e.Items != nil:
		t.putTurn(t.lastTurn(), e.Items)
	default:
		for _, r := range slices.Backward(t.rows) {
			if r.item.ID == e.Item {
				r.item.Text, r.lines = r.item.Text+e.Text, nil
				break
			}
		}
	}
}

func (t *thread) markRead(m *model) {
	if t.conversation.Unread > 0 && !m.blurred {
		t.conversation.Unread = 0
		m.do(func() error { return m.Client.Conversations.Change(protocol.Change{ID: t.id, Read: true}) })
	}
}

// readOn loads one more page before or after what is there.
func (t *thread) readOn(m *model, read protocol.Read) {
	if t.paging || t.failedPage || t.awaited > 0 || m.link != connected {
		return
	}
	t.paging, read.Conversation, read.Limit = true, t.id, pageSize
	m.watching.run(m, func() step {
		page, err := m.Client.Conversations.Read(read)
		return func() {
			switch t.paging = false; {
			case err != nil:
				t.failedPage = true
				m.fail(err)
			case read.Before != nil && read.Before == t.earlier:
				t.earlier = cursorIf(page.HasEarlier, page.First)
				// A turn that is loaded follows the events, which the page may be behind.
				for _, turn := range page.Turns {
					if loaded := t.turns[turn.Position]; loaded.ID == turn.ID {
						turn = loaded
					}
					t.putTurn(turn, page.Items)
				}
			case read.After != nil && read.After == t.later:
				if t.putPage(page); page.HasLater {
					t.later = &page.Last
				} else {
					t.later = nil
					t.watch(m)
				}
			}
		}
	})
}

// reach shows the part of the conversation that has a place, in place of any other.
func (t *thread) reach(m *model, at timeline.Cursor) {
	read := protocol.Read{Conversation: t.id, After: &timeline.Cursor{Position: at.Position, Seq: at.Seq - 1}}
	fetchIn(m, &m.watching, func() (timeline.Page, error) { return m.Client.Conversations.Read(read) }, func(page timeline.Page) {
		if _, there := t.index(at); !there {
			t.rows, t.earlier, t.later = nil, &page.First, &page.Last
			clear(t.turns)
			t.putPage(page)
		}
		if i, there := t.index(at); there {
			t.rows[i].open, t.rows[i].lines, t.top, t.picked = true, nil, &anchor{at: at}, &at
		}
	})
}

// toEnd follows the end again.
func (t *thread) toEnd(m *model) {
	if t.top, t.picked = nil, nil; t.later != nil {
		t.rows, t.later = nil, nil
		t.watch(m)
	}
}
