package conversation

import (
	"context"

	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

// Version returns one version of a turn with all its items, and changes nothing.
func (m *Manager) Version(ctx context.Context, owner string, which protocol.Version) (page timeline.Page, err error) {
	err = m.with(ctx, owner, which.Conversation, func(l *live, _ timeline.Conversation) error {
		page, err = l.version(ctx, which)
		return err
	})
	return page, err
}

// Choose picks the version of the last turn that the next message will follow.
func (m *Manager) Choose(ctx context.Context, owner string, which protocol.Version) error {
	return m.with(ctx, owner, which.Conversation, func(l *live, c timeline.Conversation) error {
		last, err := l.settledLastTurn(ctx, "")
		if err != nil {
			return err
		}
		if last.Position != which.Position {
			return errNotLastTurn
		}
		page, err := l.version(ctx, which)
		if err != nil {
			return err
		}
		turn := page.Turns[0]
		if turn.ID == last.ID {
			return nil
		}
		if err := l.retitle(ctx, &c, turn, page.Items); err != nil {
			return err
		}
		left, err := l.closeWaiting(ctx, last, timeline.Superseded, timeline.Withdrawn)
		if err != nil {
			return err
		}
		if c.Status = turn.Status; turn.Agent != c.Agent {
			c.Agent, c.Choices, c.Goal = turn.Agent, timeline.Choices{}, nil
		}
		if err := l.commit(c, left.save, func(tx *store.Tx) error { return tx.SaveTurn(owner, c.ID, turn) }); err != nil {
			return err
		}
		left.publish()
		l.publishTurn(turn, page.Items...)
		l.advance()
		return nil
	})
}

func (l *live) version(ctx context.Context, which protocol.Version) (timeline.Page, error) {
	turn, err := l.Store.TurnVersion(ctx, l.id, which.Position, which.Version)
	if err != nil {
		return timeline.Page{}, err
	}
	items, err := l.Store.TurnItems(ctx, turn.ID)
	page := timeline.Page{Turns: []timeline.Turn{turn}, Items: items}
	l.overlay(&page)
	return readable(page), err
}
