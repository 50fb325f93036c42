package store

import (
	"context"
	"errors"

	"parley/internal/timeline"
)

// Halt leaves nothing that would go on by itself, or could be approved: a backup's
// queues and cards have most likely had their day since. No conversation may be live.
func (s *Store) Halt(ctx context.Context) error {
	queues, err := s.Queues(ctx)
	timers, timersErr := s.Timers(ctx)
	cards, cardsErr := s.Waiting(ctx)
	if err = errors.Join(err, timersErr, cardsErr); err != nil {
		return err
	}
	moving := map[string]string{}
	for _, timer := range append(queues, timers...) {
		moving[timer.Conversation] = timer.Owner
	}
	for _, card := range cards {
		moving[card.Conversation] = card.Owner
	}
	for id, owner := range moving {
		if err := s.halt(ctx, owner, id); err != nil {
			return err
		}
	}
	// A coding agent's own session was not put back with the data, and may remember later turns.
	return s.Write(ctx, func(tx *Tx) error {
		return errors.Join(tx.q.ForgetSessions(tx.ctx), tx.q.RetireRuns(tx.ctx), tx.CloseShares())
	})
}

func (s *Store) halt(ctx context.Context, owner, id string) error {
	row, err := s.read.Conversation(ctx, owner, id)
	if err != nil {
		return unlessAbsent(err)
	}
	c := conversationOf(row)
	queue, err := s.Queue(ctx, id)
	var last timeline.Turn
	var items []timeline.Item
	if err == nil && c.Status == timeline.Waiting {
		if last, err = s.LastTurn(ctx, id); err == nil {
			items, err = s.TurnItems(ctx, last.ID)
		}
		c.Status, last.Status, last.EndedAt = timeline.Stopped, timeline.Stopped, timeline.Now()
	}
	if err != nil {
		return err
	}
	if c.ContinueAt = 0; len(queue) > 0 {
		c.Pause()
	}
	for i := range queue {
		// A pause would not hold one that is on its way, or is scheduled for after it.
		queue[i].Via, c.PausedAt = "", max(c.PausedAt, queue[i].At)
	}
	return s.Write(ctx, func(tx *Tx) error {
		err := errors.Join(tx.SaveConversation(owner, c), tx.SaveItems(owner, timeline.Withdraw(items, timeline.Withdrawn)))
		if last.ID != "" {
			err = errors.Join(err, tx.SaveTurn(owner, id, last))
		}
		for _, q := range queue {
			err = errors.Join(err, tx.SaveQueued(owner, id, q))
		}
		return err
	})
}
