package search

import (
	"cmp"
	"context"
	"math"

	"parley/internal/prose"
	"parley/internal/protocol"
	"parley/internal/search/match"
	"parley/internal/store"
	"parley/internal/timeline"
)

// asShown leaves out Markdown's marks, so that what is drawn is what is found.
func asShown(p store.Passage) store.Passage {
	if p.Kind == timeline.Assistant || p.Kind == timeline.Reasoning {
		p.Text = prose.Plain(p.Text)
	}
	return p
}

func passages(ctx context.Context, data *store.Store, conversation string, after timeline.Cursor) ([]store.Passage, error) {
	page, err := data.Passages(ctx, conversation, after, pageSize)
	for i, p := range page {
		page[i] = asShown(p)
	}
	return page, err
}

// Find returns the items of a conversation that have a text, in order. It reads them all, since no
// token finds the middle of a word. running are those of a turn that is not all stored yet.
func (x *Index) Find(ctx context.Context, find protocol.Find, running timeline.Page) ([]protocol.Found, error) {
	found, terms := []protocol.Found{}, match.Literal(find.Text)
	if err := checkLength(find.Text); err != nil || len(terms) == 0 {
		return found, err
	}
	var folded []byte
	look := func(p store.Passage) {
		folded = match.Fold(folded[:0], p.Text)
		if count := terms.Count(folded); count > 0 {
			found = append(found, protocol.Found{Item: p.Item, Place: p.Cursor, Count: count})
		}
	}
	stored := math.MaxInt
	if len(running.Turns) > 0 {
		stored = running.Turns[0].Position - 1
	}
	visit := func(p store.Passage) {
		if p.Position <= stored {
			look(p)
		}
	}
	if err := x.read(ctx, find.Conversation, visit); err != nil {
		return nil, err
	}
	for _, item := range running.Items {
		look(asShown(store.Passage{Item: item.ID, Cursor: timeline.Cursor{Position: stored + 1, Seq: item.Seq}, Kind: item.Kind, Text: item.Searched()}))
	}
	return found, nil
}

// read takes a conversation from the index, which has done the parsing, unless that is behind.
func (x *Index) read(ctx context.Context, conversation string, visit func(store.Passage)) error {
	waiting, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err, f := x.Await(waiting), x.current(); err == nil && f != nil {
		err = each(context.WithoutCancel(ctx), f.readers, func(e entry) bool {
			visit(e.Passage)
			return ctx.Err() == nil
		}, "SELECT "+columns+" FROM texts WHERE conversation = ? ORDER BY position, seq", conversation)
		x.noteDamage(err)
		return explain(cmp.Or(err, ctx.Err()))
	}
	for after := (timeline.Cursor{}); ; {
		page, err := passages(ctx, x.data, conversation, after)
		for _, p := range page {
			visit(p)
			after = p.Cursor
		}
		if err != nil || len(page) < pageSize {
			return err
		}
	}
}
