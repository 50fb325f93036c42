package search

import (
	"context"
	"math"

	"parley/internal/protocol"
	"parley/internal/search/match"
	"parley/internal/store"
	"parley/internal/timeline"
)

// Find returns the items of a conversation that have a text, in order. It reads the conversation
// itself, since no index finds the middle of a word. running are those of a turn that is not all stored yet.
func Find(ctx context.Context, data *store.Store, find protocol.Find, running timeline.Page) ([]protocol.Found, error) {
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
	for after, more := (timeline.Cursor{}), true; more; {
		passages, err := data.Passages(ctx, find.Conversation, after, pageSize)
		if more = len(passages) == pageSize; err != nil {
			return nil, err
		}
		for _, p := range passages {
			if after = p.Cursor; p.Position <= stored {
				look(p)
			}
		}
	}
	for _, item := range running.Items {
		look(store.Passage{Item: item.ID, Cursor: timeline.Cursor{Position: stored + 1, Seq: item.Seq}, Text: item.Searched()})
	}
	return found, nil
}
