package conversation

import (
	"context"
	"errors"
	"slices"

	"parley/internal/store"
	"parley/internal/timeline"
)

// ErrWentOn refuses to extend a conversation that has been continued in Parley.
var ErrWentOn = errors.New("the conversation went on in Parley")

// Growth is what the source of an imported conversation has gained.
type Growth struct {
	// After is the id of the turn that must still be the last. It may itself be among Turns.
	After         string
	Turns         []timeline.Turn
	Items         []timeline.Item
	LastMessageAt timeline.Time
	Leads         bool
	// Record is part of the same commit.
	Record func(*store.Tx) error
}

// Ending returns a conversation with its last turn.
func (m *Manager) Ending(ctx context.Context, owner, id string) (found timeline.Conversation, last timeline.Turn, err error) {
	err = m.with(ctx, owner, id, func(l *live, c timeline.Conversation) (err error) {
		found = c
		last, err = l.lastTurn(ctx, c)
		return err
	})
	return found, last, err
}

// Extend adds finished turns to the end of a conversation.
func (m *Manager) Extend(ctx context.Context, owner, id string, more Growth) error {
	return m.with(ctx, owner, id, func(l *live, c timeline.Conversation) error {
		if last, err := l.lastTurn(ctx, c); err != nil {
			return err
		} else if last.ID != more.After || c.Queued > 0 {
			return ErrWentOn
		}
		if c.Leads = c.Leads || more.Leads; len(more.Turns) > 0 {
			c.LastMessageAt, c.ImportedAt = more.LastMessageAt, timeline.Now()
		}
		err := l.commit(c, more.Record, func(tx *store.Tx) (err error) {
			for _, turn := range more.Turns {
				err = errors.Join(err, tx.SaveTurn(owner, id, turn))
			}
			return errors.Join(err, tx.SaveItems(owner, more.Items))
		})
		for i := 0; err == nil && i < len(more.Turns); i++ {
			turn := more.Turns[i]
			items := slices.DeleteFunc(slices.Clone(more.Items), func(item timeline.Item) bool { return item.Turn != turn.ID })
			if turn.ID == more.After {
				l.publishTurn(turn)
				l.publishItems(items)
			} else {
				l.publishTurn(turn, items...)
			}
		}
		return err
	})
}
