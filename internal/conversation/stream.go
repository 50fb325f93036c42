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

// entry returns the entry at seq, which it makes if need be.
func (r *run) entry(seq int, kind timeline.Kind) *entry {
	at, found := slices.BinarySearchFunc(r.entries, seq, func(e *entry, seq int) int { return e.item.Seq - seq })
	if !found {
		item := timeline.Item{ID: timeline.NewID(), Kind: kind, Turn: r.turn.ID, Seq: seq, CreatedAt: timeline.Now()}
		r.entries = slices.Insert(r.entries, at, &entry{item: item, published: -1, saved: -1})
	}
	return r.entries[at]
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
	for _, e := range r.entries {
		switch item := e.whole(); {
		case !item.Readable() || e.published == len(item.Text):
			continue
		case e.published < 0:
			r.publish(protocol.Event{Type: protocol.ItemAdded, Items: []timeline.Item{item}})
		default:
			r.publish(protocol.Event{Type: protocol.TextAdded, Item: item.ID, Text: item.Text[e.published:]})
		}
		e.published = e.text.Len()
		r.publishDue = time.After(publishInterval)
	}
}

// saveText writes only what is new.
func (r *run) saveText() error {
	err := r.Store.Write(context.Background(), func(tx *store.Tx) (err error) {
		for _, e := range r.entries {
			if item := e.whole(); e.saved < 0 {
				err = tx.SaveItem(r.owner, item)
			} else if e.saved < len(item.Text) {
				err = tx.AppendText(r.owner, item.ID, item.Text[e.saved:])
			}
			if err != nil {
				break
			}
		}
		return err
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
		r.publishTurn(r.turn)
	}
}

// sink passes an engine's output to the conversation's goroutine.
type sink struct{ r *run }

func (s sink) Append(seq int, kind timeline.Kind, text string) {
	s.r.mailbox <- func() {
		s.r.show(nil)
		s.r.entry(seq, kind).text.WriteString(text)
		s.r.changed()
	}
}

func (s sink) Put(item timeline.Item) {
	s.r.mailbox <- func() {
		e := s.r.entry(item.Seq, item.Kind)
		e.item.Opaque, e.item.Producer, e.saved = item.Opaque, item.Producer, -1
		if item.Kind == timeline.Notice || e.text.Len() == 0 {
			e.item.Notice, e.item.Values, e.published = item.Notice, item.Values, -1
			e.text.Reset()
			e.text.WriteString(item.Text)
		}
		s.r.changed()
	}
}

func (s sink) Show(activity *timeline.Activity) {
	s.r.mailbox <- func() { s.r.show(activity) }
}

func (s sink) Spend(usage timeline.Usage) {
	s.r.mailbox <- func() { s.r.turn.Usage = s.r.turn.Usage.Plus(usage) }
}

func (s sink) Summarise(summary timeline.Summary) error {
	return s.r.Store.Write(context.Background(), func(tx *store.Tx) error { return tx.SaveSummary(s.r.owner, s.r.id, summary) })
}
