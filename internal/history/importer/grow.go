package importer

import (
	"context"
	"errors"
	"strings"

	"parley/internal/conversation"
	"parley/internal/fault"
	"parley/internal/history"
	"parley/internal/timeline"
)

// growthItems is how many items a commit takes before it ends with its turn.
const growthItems = 200

// grow adds the turns that a source has gained. What it has since rewound or changed stays as it was imported.
func (c *copying) grow(ctx context.Context) (err error) {
	var last timeline.Turn
	if c.Conversation, last, err = c.Conversations.Ending(ctx, c.owner, c.known.Conversation); fault.Is(err, fault.NotFound) {
		return deleted
	} else if err != nil || c.known.Stamp == c.tree.Stamp {
		return err
	}
	seen := map[uint32]int{}
	for i, mark := range c.known.Marks {
		seen[mark] = i + 1
	}
	more := conversation.Growth{After: c.known.LastTurn, Leads: len(c.tree.children) > 0, Record: c.record}
	commit := func() error {
		more.LastMessageAt = c.LastMessageAt
		err := c.Conversations.Extend(ctx, c.owner, c.ID, more)
		c.grew = c.grew || err == nil && len(more.Items) > 0
		more.After, more.Turns, more.Items = c.known.LastTurn, nil, nil
		return err
	}
	err = c.read(ctx, func(read history.Turn, mark uint32) (err error) {
		turn := last
		var items []timeline.Item
		switch {
		case seen[mark] == 0:
			turn = c.nextTurn(read, mark)
			items, err = c.adopt(turn, read.Items, 0)
		case seen[mark] == last.Position && c.known.LastTurn == last.ID:
			turn.EndedAt, turn.ModelName, c.LastMessageAt = max(turn.EndedAt, read.EndedAt), read.Model, max(c.LastMessageAt, read.EndedAt)
			items, err = c.complete(ctx, turn, read.Items)
		}
		if len(items) > 0 {
			more.Turns, more.Items = append(more.Turns, turn), append(more.Items, items...)
		}
		if err == nil && len(more.Items) >= growthItems {
			err = commit()
		}
		return err
	})
	if c.known.Stamp = c.tree.Stamp; err == nil {
		err = commit()
	}
	if errors.Is(err, conversation.ErrWentOn) {
		return nil
	}
	return err
}

// complete returns what a turn lacks that was imported while its agent still worked on it.
func (c *copying) complete(ctx context.Context, turn timeline.Turn, read []timeline.Item) (changed []timeline.Item, err error) {
	stored, err := c.Conversations.Store.TurnItems(ctx, turn.ID)
	for i := 0; err == nil && i < len(read); i++ {
		if i < len(stored) && !completes(read[i], stored[i]) {
			continue
		}
		var items []timeline.Item
		if items, err = c.adopt(turn, read[i:i+1], i); err == nil && i < len(stored) {
			items[0].ID = stored[i].ID
		}
		changed = append(changed, items...)
	}
	return changed, err
}

func completes(now, before timeline.Item) bool {
	if before.Call != nil {
		return before.Is(timeline.CallUnknown) && now.Call != nil && now.Call.ID == before.Call.ID && !now.Is(timeline.CallUnknown)
	}
	return now.Kind == before.Kind && len(now.Text) > len(before.Text) && strings.HasPrefix(now.Text, before.Text)
}
