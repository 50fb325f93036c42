package conversation

import (
	"context"
	"slices"

	"parley/internal/engine"
	"parley/internal/store"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// Stop ends the conversation's turn, if one runs or waits, and returns once
// that is saved. While tools run, the first Stop only keeps more from starting:
// they finish, and the reply to them is written. A second ends them too.
// A command, a delegation and a coding agent are stopped at the first. Stop also cancels a countdown.
func (m *Manager) Stop(ctx context.Context, owner, id string) error {
	return m.stop(ctx, owner, id, true)
}

func (m *Manager) stop(ctx context.Context, owner, id string, gently bool) error {
	var ended chan struct{}
	err := m.with(ctx, owner, id, func(l *live, c timeline.Conversation) error {
		r := l.run
		if r == nil && c.ContinueAt != 0 {
			c.ContinueAt = 0
			return l.commit(c)
		} else if r == nil {
			return l.endWaiting(ctx, c, timeline.Withdrawn)
		}
		items := r.items()
		if gently && !r.turn.Stopping && !r.turn.Coding && !r.waiting && !slices.ContainsFunc(items, endsAtOnce) && slices.ContainsFunc(items, func(item timeline.Item) bool { return item.Is(timeline.CallRunning) }) {
			r.turn.Stopping = true
			r.publishTurn(r.turn)
			return r.commitItems(timeline.Withdraw(items, timeline.Withdrawn))
		}
		r.cancel(engine.ErrStopped)
		ended = r.ended
		return nil
	})
	if ended == nil {
		return err
	}
	select {
	case <-ended:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func endsAtOnce(item timeline.Item) bool {
	atOnce := []timeline.CallKind{timeline.Executes, timeline.Browses, timeline.Controls}
	return item.Is(timeline.CallRunning) && (item.Kind == timeline.DelegationItem || item.Call.Tool == tool.StepAsk ||
		item.Call.Effect != nil && slices.Contains(atOnce, item.Call.Effect.Kind))
}

// closing is the end of a turn that waited, ready to commit. Its zero value does nothing.
type closing struct {
	l     *live
	turn  timeline.Turn
	items []timeline.Item
}

// closeWaiting prepares the end of a turn, if it waits.
func (l *live) closeWaiting(ctx context.Context, turn timeline.Turn, status timeline.Status, answer timeline.Answer) (closing, error) {
	if turn.Status != timeline.Waiting {
		return closing{}, nil
	}
	items, err := l.Store.TurnItems(ctx, turn.ID)
	turn.Status, turn.EndedAt = status, timeline.Now()
	return closing{l, turn, timeline.Withdraw(items, answer)}, err
}

func (c closing) save(tx *store.Tx) error {
	if c.l == nil {
		return nil
	}
	if err := tx.SaveItems(c.l.owner, c.items); err != nil {
		return err
	}
	return tx.SaveTurn(c.l.owner, c.l.id, c.turn)
}

func (c closing) publish() {
	if c.l != nil {
		c.l.publishItems(c.items)
		c.l.publishTurn(c.turn)
	}
}

// endWaiting stops the last turn if it waits, giving its cards that answer.
func (l *live) endWaiting(ctx context.Context, c timeline.Conversation, answer timeline.Answer) error {
	if c.Status != timeline.Waiting {
		return nil
	}
	last, err := l.settledLastTurn(ctx, "")
	if err != nil {
		return err
	}
	ending, err := l.closeWaiting(ctx, last, timeline.Stopped, answer)
	if c.Status = timeline.Stopped; err == nil {
		c, err = l.afterTurn(c, ending.turn, nil)
	}
	if err == nil {
		err = l.commit(c, ending.save)
	}
	if err == nil {
		ending.publish()
		l.advance()
	}
	return err
}
