package importer

import (
	"context"
	"errors"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"parley/internal/conversation"
	"parley/internal/fault"
	"parley/internal/history"
	"parley/internal/timeline"
)

// growthItems is how many items a commit takes before it ends with its turn.
const growthItems = 200

// markOf knows a turn by what was said and which tools were used. Sources prune results and reasoning, and some have no times.
func markOf(turn history.Turn) uint32 {
	sum := crc32.NewIEEE()
	for _, item := range turn.Items {
		if item.Call != nil {
			_, _ = io.WriteString(sum, item.Call.Tool)
		} else if item.Kind == timeline.User || item.Kind == timeline.Assistant {
			_, _ = io.WriteString(sum, item.Text+"\x00")
		}
	}
	return sum.Sum32()
}

// grow adds the turns that a source has gained, among them a new attempt at an old message. What it has rewound stays as it was imported.
func (c *copying) grow(ctx context.Context) (err error) {
	var last timeline.Turn
	if c.Conversation, last, err = c.Conversations.Ending(ctx, c.owner, c.known.Conversation); fault.Is(err, fault.NotFound) {
		return deleted
	} else if err != nil || last.ID != c.known.LastTurn || c.known.Stamp == c.tree.Stamp && len(c.tree.children) == 0 {
		return err
	}
	// The last turn may have been imported while its agent still worked on it.
	unfinished, err := c.Conversations.Store.TurnItems(ctx, last.ID)
	if err != nil {
		return err
	}
	earlier, through := map[uint32]int{}, last.StartedAt
	for _, mark := range c.known.Marks[:len(c.known.Marks)-1] {
		earlier[mark]++
	}
	lastMark := c.known.Marks[len(c.known.Marks)-1]
	more := conversation.Growth{After: last.ID, Leads: len(c.tree.children) > 0, Record: c.record}
	commit := func() error {
		more.LastMessageAt = c.LastMessageAt
		err := c.Conversations.Extend(ctx, c.owner, c.ID, more)
		c.grew = c.grew || err == nil && len(more.Items) > 0
		more.After, more.Turns, more.Items = c.known.LastTurn, nil, nil
		return err
	}
	err = c.read(ctx, func(read history.Turn) (err error) {
		turn, mark := last, markOf(read)
		var items []timeline.Item
		switch {
		case earlier[mark] > 0:
			earlier[mark]--
		case read.EndedAt < through:
			// The source has rewritten an old turn.
		case unfinished != nil && continues(read.Items, unfinished):
			turn.EndedAt, turn.ModelName, c.LastMessageAt = max(turn.EndedAt, read.EndedAt), read.Model, max(c.LastMessageAt, read.EndedAt)
			items, err = c.complete(turn, read.Items, unfinished)
			c.known.Marks[last.Position-1], unfinished = mark, nil
		case unfinished != nil && mark == lastMark:
			unfinished = nil
		default:
			turn = c.nextTurn(read)
			items, err = c.adopt(turn, read.Items, 0)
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

// continues reports whether items begin with those that were stored, or with more of each.
func continues(items, stored []timeline.Item) bool {
	return len(items) >= len(stored) && slices.EqualFunc(items[:len(stored)], stored, func(now, before timeline.Item) bool {
		if before.Call != nil {
			return now.Call != nil && now.Call.ID == before.Call.ID && now.Call.Tool == before.Call.Tool
		}
		return now.Kind == before.Kind && strings.HasPrefix(now.Text, before.Text) && (now.Kind != timeline.User || now.Text == before.Text)
	})
}

// complete returns the items that are new, or that have got their result, their sub-agent, or the rest of their text.
func (c *copying) complete(turn timeline.Turn, read, stored []timeline.Item) (changed []timeline.Item, err error) {
	for i := 0; err == nil && i < len(read); i++ {
		if i < len(stored) && !c.completes(read[i], stored[i]) {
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

func (c *copying) completes(now, before timeline.Item) bool {
	if before.Call != nil {
		return before.Is(timeline.CallUnknown) && !now.Is(timeline.CallUnknown) || before.Kind == timeline.Tool && c.childOf(now) != ""
	}
	return now.Text != before.Text || !slices.Equal(now.Steps, before.Steps)
}
