package conversation

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/store"
	"parley/internal/timeline"
	"parley/internal/tool"
)

var errTaskEnded = fault.New(fault.TaskEnded, "This delegated task has ended, and takes no more messages. Fork it to go on from here.")

// checkOpen refuses work in a task that has ended, or below one that was cancelled.
func (l *live) checkOpen(ctx context.Context, c timeline.Conversation) error {
	if c.Delegation == nil {
		return nil
	} else if c.Delegation.State != timeline.Open {
		return errTaskEnded
	}
	above, err := l.above(ctx, c)
	if slices.ContainsFunc(above, isCancelled) {
		return errTaskEnded
	}
	return err
}

func (l *live) above(ctx context.Context, c timeline.Conversation) (above []timeline.Conversation, err error) {
	for i := 0; c.Delegation != nil && err == nil && i < len(c.Delegation.Line); i++ {
		above = append(above, timeline.Conversation{})
		above[i], err = l.Store.Conversation(ctx, l.owner, c.Delegation.Line[i])
	}
	return above, err
}

func (m *Manager) withTask(ctx context.Context, owner, id string, step func(*live, timeline.Conversation) error) error {
	return m.with(ctx, owner, id, func(l *live, c timeline.Conversation) error {
		if c.Delegation == nil {
			return fault.BadRequest("that conversation was not delegated")
		}
		return step(l, c)
	})
}

// Accept ends a delegated task, and returns its result. Accepting again returns the same.
func (m *Manager) Accept(ctx context.Context, owner, id string) (string, error) {
	var result tool.Result
	err := m.withTask(ctx, owner, id, func(l *live, c timeline.Conversation) (err error) {
		last, err := l.lastTurn(ctx, c)
		if err != nil {
			return err
		} else if c.Delegation.State == timeline.Accepted {
			result, err = l.report(ctx, c, last.Position)
			return err
		} else if err := l.checkOpen(ctx, c); err != nil {
			return err
		} else if !c.Status.Ended() || c.Queued > 0 {
			return errBusy
		}
		if result, err = l.report(ctx, c, last.Position); err != nil {
			return err
		}
		c.Delegation.State, c.ContinueAt = timeline.Accepted, 0
		return l.commit(c)
	})
	return result.Text, err
}

// Cancel ends a delegated task for good, and stops all work below it.
func (m *Manager) Cancel(ctx context.Context, owner, id string) error {
	ctx = context.WithoutCancel(ctx)
	var cancelled timeline.Conversation
	err := m.withTask(ctx, owner, id, func(l *live, c timeline.Conversation) error {
		if cancelled = c; c.Delegation.State == timeline.Accepted {
			return errTaskEnded
		}
		return l.markCancelled(ctx, c)
	})
	if err != nil {
		return err
	}
	// No child begins from here on, and one that is beginning is saved first.
	m.delegating.Lock()
	below, err := m.Store.Below(ctx, owner, cancelled)
	m.delegating.Unlock()
	for _, c := range below {
		err = errors.Join(err, m.with(ctx, owner, c.ID, func(l *live, c timeline.Conversation) error { return l.markCancelled(ctx, c) }))
	}
	for _, c := range append(below, cancelled) {
		err = errors.Join(err, m.stop(ctx, owner, c.ID, false))
		m.Coding.Release(c.ID)
	}
	return err
}

// finishCancels completes each Cancel that a crash left with a card or a queue below it.
func (m *Manager) finishCancels(queues []store.Timer) {
	cards, err := m.Store.Waiting(m.ctx)
	left := slices.Clone(queues)
	for _, card := range cards {
		left = append(left, store.Timer{Owner: card.Owner, Conversation: card.Conversation})
	}
	for _, at := range left {
		var line []timeline.Conversation
		err = errors.Join(err, m.with(m.ctx, at.Owner, at.Conversation, func(l *live, c timeline.Conversation) (err error) {
			line, err = l.above(m.ctx, c)
			line = append(line, c)
			return err
		}))
		if top := slices.IndexFunc(line, isCancelled); top >= 0 {
			err = errors.Join(err, m.Cancel(m.ctx, at.Owner, line[top].ID))
		}
	}
	if err != nil && m.ctx.Err() == nil {
		slog.Warn("finish cancelling tasks", "error", err)
	}
}

func isCancelled(c timeline.Conversation) bool {
	return c.Delegation != nil && c.Delegation.State == timeline.Cancelled
}

func (l *live) markCancelled(ctx context.Context, c timeline.Conversation) error {
	queue, err := l.queue(ctx, c)
	if err != nil || c.Delegation.State != timeline.Open {
		return err
	}
	c.Delegation.State, c.ContinueAt = timeline.Cancelled, 0
	remove := removing(&c, queue...)
	if err = l.commitQueue(c, remove); err == nil && l.running() {
		l.run.cancel(engine.ErrStopped)
	}
	return err
}

// Below returns what a conversation has delegated, at any depth, oldest first.
func (m *Manager) Below(ctx context.Context, owner, id string) ([]timeline.Conversation, error) {
	c, err := m.Store.Conversation(ctx, owner, id)
	if err != nil {
		return nil, err
	}
	return m.Store.Below(ctx, owner, c)
}
