package acp

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/stretchr/testify/require"

	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// record is a turn's Sink.
type record struct {
	engine.Sink
	w    *world
	turn timeline.Turn
	err  error
	saw  func(timeline.Item)

	queue   []string
	steered chan struct{}

	mu    sync.Mutex
	items map[int]timeline.Item
	texts map[int]*strings.Builder
	kept  []tool.File
}

func (r *record) Items() (items []timeline.Item) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, seq := range slices.Sorted(maps.Keys(r.items)) {
		item := r.items[seq]
		if item.Turn = r.turn.ID; r.texts[seq] != nil {
			item.Text += r.texts[seq].String()
		}
		items = append(items, item)
	}
	return items
}

func (r *record) Append(seq int, kind timeline.Kind, text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, found := r.items[seq]; !found {
		r.items[seq] = timeline.Item{Seq: seq, Kind: kind}
	}
	r.texts[seq] = cmp.Or(r.texts[seq], &strings.Builder{})
	r.texts[seq].WriteString(text)
	r.saw(timeline.Item{Kind: kind, Text: text})
}

func (r *record) Put(item timeline.Item) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.items[item.Seq], r.texts[item.Seq] = item, nil
	r.saw(item)
}

func (r *record) Commit(items ...timeline.Item) error {
	for _, item := range items {
		r.Put(item)
	}
	return nil
}

func (r *record) Ask(ctx context.Context, items ...timeline.Item) (card timeline.Item, err error) {
	_ = r.Commit(items...)
	if card = r.w.answer(items[len(items)-1]); card.Waits() {
		<-ctx.Done()
		card, err = card.Answered(timeline.Withdrawn), ctx.Err()
	}
	r.Put(card)
	return card, err
}

func (r *record) Describe(model string, fill *timeline.Fill) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.turn.ModelName, r.turn.Fill = cmp.Or(model, r.turn.ModelName), cmp.Or(fill, r.turn.Fill)
}

func (r *record) Keep(file tool.File) (timeline.File, error) {
	r.kept = append(r.kept, file)
	return timeline.File{Name: file.Name, MIME: file.MIME, Size: len(file.Data)}, nil
}

func (*record) Show(*timeline.Activity)      {}
func (r *record) Spend(usage timeline.Usage) { r.turn.Usage = r.turn.Usage.Plus(usage) }

func (r *record) all(kind timeline.Kind) []timeline.Item {
	return slices.DeleteFunc(r.Items(), func(item timeline.Item) bool { return item.Kind != kind })
}

func (r *record) only(kind timeline.Kind) timeline.Item {
	r.w.t.Helper()
	require.Len(r.w.t, r.all(kind), 1, "%s in %+v", kind, r.Items())
	return r.all(kind)[0]
}

// text is the answer of a turn that must have completed.
func (r *record) text() (text string) {
	r.w.t.Helper()
	require.NoError(r.w.t, r.err)
	for _, item := range r.all(timeline.Assistant) {
		text += item.Text
	}
	return text
}

func (r *record) notices() (codes []timeline.NoticeCode) {
	for _, item := range r.all(timeline.Notice) {
		codes = append(codes, item.Notice)
	}
	return codes
}

// fault returns the values of a turn that must have failed so.
func (r *record) fault(code fault.Code) map[string]string {
	r.w.t.Helper()
	found, _ := errors.AsType[*fault.Error](r.err)
	require.True(r.w.t, fault.Is(r.err, code), "%v", r.err)
	return found.Values
}

func (r *record) Hear(seq, _ int) (item timeline.Item, heard bool, err error) {
	if heard = len(r.queue) > 0; heard {
		item, r.queue = timeline.Item{Seq: seq, Kind: timeline.User, Text: r.queue[0], Via: timeline.Steering}, r.queue[1:]
		r.Put(item)
	}
	return item, heard, nil
}
