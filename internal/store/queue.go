package store

import (
	"context"
	"errors"

	"parley/internal/protocol"
	"parley/internal/store/db"
	"parley/internal/timeline"
)

// Queued is a message in a queue, with the rest of what it was sent with.
type Queued struct {
	protocol.Queued
	Send     protocol.Send `json:"send"`
	Position int           `json:"-"`
}

// Scheduled reports whether it still waits for its time.
func (q Queued) Scheduled() bool { return q.At != 0 && !q.Due && !q.Missed }

// Queue returns a conversation's queue in order.
func (s *Store) Queue(ctx context.Context, conversation string) ([]Queued, error) {
	rows, err := s.read.Queue(ctx, conversation)
	queue := make([]Queued, len(rows))
	for i := 0; err == nil && i < len(rows); i++ {
		queue[i].Position = int(rows[i].Position)
		err = decode(rows[i].Record, &queue[i])
	}
	return queue, explain(err)
}

// SaveQueued adds or changes a message.
func (tx *Tx) SaveQueued(owner, conversation string, q Queued) error {
	row := db.SaveQueuedParams{ID: q.ID, Owner: owner, Conversation: conversation, Position: int64(q.Position), Record: encode(q)}
	if q.Scheduled() {
		row.DueAt = int64(q.At)
	}
	return tx.q.SaveQueued(tx.ctx, row)
}

// DeleteQueued takes a message out, with the files that it still holds.
func (tx *Tx) DeleteQueued(id string) error { return tx.q.DeleteQueued(tx.ctx, id) }

// SweepFiles has the files erased that a commit has left with no use.
func (s *Store) SweepFiles() { wake(s.released) }

// Timer is when a conversation has something to do.
type Timer struct {
	Owner, Conversation string
	At                  timeline.Time
}

// Timers returns every account's scheduled messages and countdowns.
func (s *Store) Timers(ctx context.Context) (timers []Timer, err error) {
	scheduled, err := s.read.Scheduled(ctx)
	for _, row := range scheduled {
		timers = append(timers, Timer{row.Owner, row.Conversation, timeline.Time(row.DueAt)})
	}
	continuing, continuingErr := s.read.Continuing(ctx)
	for _, row := range continuing {
		timers = append(timers, Timer{row.Owner, row.ID, timeline.Time(row.ContinueAt)})
	}
	return timers, explain(errors.Join(err, continuingErr))
}

// Queues returns the conversations that have a queue, as timers that are due.
func (s *Store) Queues(ctx context.Context) (timers []Timer, err error) {
	rows, err := s.read.Queues(ctx)
	for _, row := range rows {
		timers = append(timers, Timer{Owner: row.Owner, Conversation: row.Conversation})
	}
	return timers, explain(err)
}
