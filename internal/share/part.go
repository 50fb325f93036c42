package share

import (
	"context"
	"fmt"

	"parley/internal/fault"
	"parley/internal/timeline"
)

// A long conversation's page comes in parts, so that no request costs more than one of them.
const (
	partItems = 1000
	partText  = 256 << 10
	// partReads bounds the reading of what does not show.
	partReads = 100
	readItems = 50
)

// part is a run of turns as they show. Its first and last may be only pieces of theirs.
type part struct {
	turns []shownTurn
	// next names the part after it, and is empty for the last.
	next string
}

type shownTurn struct {
	timeline.Turn
	items []timeline.Item
}

func cursorOf(from string) (at timeline.Cursor, err error) {
	if from == "" {
		return at, nil
	} else if _, err := fmt.Sscanf(from, "%d-%d", &at.Position, &at.Seq); err != nil {
		return at, fault.BadRequest("the page has no such part")
	}
	return at, nil
}

func (v view) part(ctx context.Context, from string) (p part, err error) {
	at, err := cursorOf(from)
	if err != nil {
		return p, err
	}
	items, text := 0, 0
	for reads := 0; ; reads++ {
		page, err := v.Store.After(ctx, v.Conversation, at, readItems)
		if err != nil {
			return p, err
		}
		turns := map[string]timeline.Turn{}
		for _, turn := range page.Turns {
			turns[turn.ID] = turn
		}
		for _, item := range page.Items {
			turn, chosen := turns[item.Turn]
			if !chosen {
				continue
			}
			begins := len(p.turns) == 0 || p.turns[len(p.turns)-1].Position != turn.Position
			if items >= partItems || text >= partText || reads >= partReads {
				if p.next = fmt.Sprintf("%d-%d", at.Position, at.Seq); !begins {
					// How it ended is told in the next part.
					p.turns[len(p.turns)-1].Status, p.turns[len(p.turns)-1].Error = "", nil
				}
				return p, nil
			} else if begins {
				p.turns = append(p.turns, shownTurn{Turn: v.turn(turn)})
			}
			if at = (timeline.Cursor{Position: turn.Position, Seq: item.Seq}); v.shows(turn, item) {
				last, shown := &p.turns[len(p.turns)-1], v.item(turn, item)
				last.items, items, text = append(last.items, shown), items+1, text+sizeOf(item)
			}
		}
		if !page.HasLater {
			return p, nil
		}
	}
}

func sizeOf(item timeline.Item) int {
	size := len(item.Text)
	if item.Call != nil {
		size += len(item.Call.Arguments)
	}
	if item.Call != nil && item.Call.Effect != nil {
		for _, diff := range item.Call.Effect.Diffs {
			size += len(diff.Patch)
		}
	}
	return size
}

func (p part) visit(visit func(timeline.Turn, []timeline.Item) error) error {
	for _, turn := range p.turns {
		if err := visit(turn.Turn, turn.items); err != nil {
			return err
		}
	}
	return nil
}
