package conversation

import (
	"context"
	"slices"
	"strings"
	"time"

	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

const (
	// publishInterval merges text that comes faster than a screen can show it.
	publishInterval = 16 * time.Millisecond
	// Past crowd running turns that grows, to twice as long at most. Each event costs each of its readers a call.
	crowd = 20
	// saveInterval bounds what a crash can take of a reply.
	saveInterval = 200 * time.Millisecond
)

// stream is a running turn's items, and how far clients and the disk have followed them.
type stream struct {
	entries []*entry // by Seq, from the user's message
	// Each is nil unless its time is being waited for.
	publishDue, saveDue <-chan time.Time
}

type entry struct {
	item timeline.Item // without its text
	text strings.Builder
	// Bytes of text published and saved, or -1 before the item itself is.
	published, saved int
}

func wholeEntry(item timeline.Item) *entry {
	e := &entry{item: item, published: len(item.Text), saved: len(item.Text)}
	e.text.WriteString(item.Text)
	return e
}

func (e *entry) whole() timeline.Item {
	item := e.item
	item.Text = e.text.String()
	return item
}

func (r *run) items() []timeline.Item {
	items := make([]timeline.Item, len(r.entries))
	for i, e := range r.entries {
		items[i] = e.whole()
	}
	return items
}

func (r *run) find(seq int) (at int, found bool) {
	return slices.BinarySearchFunc(r.entries, seq, func(e *entry, seq int) int { return e.item.Seq - seq })
}

// placed returns an item with the identity of the one at its Seq, or a new one.
func (r *run) placed(item timeline.Item) timeline.Item {
	item.ID, item.Turn, item.CreatedAt = timeline.NewID(), r.turn.ID, timeline.Now()
	if at, found := r.find(item.Seq); found {
		item.ID, item.CreatedAt = r.entries[at].item.ID, r.entries[at].item.CreatedAt
	}
	return item
}

// set puts a placed item among the entries, as one that clients and the disk have.
func (r *run) set(item timeline.Item) *entry {
	at, found := r.find(item.Seq)
	if !found {
		r.entries = slices.Insert(r.entries, at, nil)
	}
	r.entries[at] = wholeEntry(item)
	return r.entries[at]
}

// entry returns the entry at seq, which it makes if need be.
func (r *run) entry(seq int, kind timeline.Kind) *entry {
	if at, found := r.find(seq); found {
		return r.entries[at]
	}
	e := r.set(r.placed(timeline.Item{Kind: kind, Seq: seq}))
	e.published, e.saved = -1, -1
	return e
}

func (r *run) changed() {
	if r.publishDue == nil {
		r.publishText()
	}
	if r.saveDue == nil {
		r.saveDue = time.After(saveInterval)
	}
}

// publishText brings clients up to date.
func (r *run) publishText() {
	r.publishDue = nil
	var items []timeline.Item
	var deltas []protocol.Event
	for _, e := range r.entries {
		if e.published == e.text.Len() {
			continue
		} else if item := e.whole(); !item.Readable() {
			continue
		} else if e.published < 0 {
			items = append(items, item)
		} else {
			deltas = append(deltas, protocol.Event{Type: protocol.TextAdded, Item: item.ID, Text: item.Text[e.published:]})
		}
		e.published = e.text.Len()
	}
	if len(items)+len(deltas) > 0 {
		r.publishDue = time.After(r.publishPause())
	}
	for _, delta := range deltas {
		r.publish(delta)
	}
	if len(items) > 0 {
		r.publish(protocol.Event{Type: protocol.ItemChanged, Items: items})
	}
}

func (m *Manager) publishPause() time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	running := len(m.purses)
	return publishInterval * time.Duration(min(max(running, crowd), 2*crowd)) / crowd
}

// saveText writes only what is new, and then the other steps.
func (r *run) saveText(steps ...func(*store.Tx) error) error {
	err := r.Store.Write(context.Background(), func(tx *store.Tx) (err error) {
		for _, e := range r.entries {
			if e.saved < 0 {
				err = tx.SaveItem(r.owner, e.whole())
			} else if e.saved < e.text.Len() {
				err = tx.AppendText(r.owner, e.item.ID, e.text.String()[e.saved:])
			}
			if err != nil {
				return err
			}
		}
		return all(steps)(tx)
	})
	if err == nil {
		for _, e := range r.entries {
			e.saved = e.text.Len()
		}
	}
	return err
}

func (r *run) show(activity *timeline.Activity) {
	if activity != nil || r.turn.Activity != nil {
		r.turn.Activity = activity
		r.publishTurn(r.shown())
	}
}
