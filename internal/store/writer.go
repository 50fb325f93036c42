package store

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"parley/internal/fault"
	"parley/internal/store/db"
)

const (
	maxBatch = 64
	// longestRide is how long a write that nobody waits for waits for another's commit.
	longestRide = 200 * time.Millisecond
)

var errClosed = errors.New("the database is closed")

// Tx is a transaction. Its steps reach the disk together or not at all.
type Tx struct {
	ctx context.Context
	q   *db.Queries
}

// Reader is only for reading, and sees what the transaction has written so far.
func (tx *Tx) Reader() *Store { return &Store{read: tx.q} }

type write struct {
	steps func(*Tx) error
	done  chan error
	// rode is set, in place of done, for a write that nobody waits for.
	rode func()
}

// Write runs steps and returns once they are durable. Writes that wait at the
// same time share a commit, so steps may run again after a rollback and must
// only write to the Tx. Once steps has been taken up ctx is ignored, so the
// result is never in doubt.
func (s *Store) Write(ctx context.Context, steps func(*Tx) error) error {
	s.waiting.Add(1)
	defer s.waiting.Add(-1)
	return s.submit(ctx, s.writes, steps)
}

// WriteSoon adds steps to the next commit, so that they cost no wait for the disk of their own: they are
// durable when any later Write returns. A full disk only delays them. Then done is called, which must not block.
func (s *Store) WriteSoon(steps func(*Tx) error, done func()) {
	select {
	case s.writes <- write{steps: steps, rode: done}:
	case <-s.closing:
		done()
	}
}

func (s *Store) submit(ctx context.Context, to chan<- write, steps func(*Tx) error) error {
	w := write{steps: steps, done: make(chan error, 1)}
	select {
	case to <- w:
		return <-w.done
	case <-s.closing:
		return explain(errClosed)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// writeLoop gives waiting writes the connection first, and runs slices of long work only between them.
func (s *Store) writeLoop() {
	var riders []write
	var due <-chan time.Time
	take := func(w write) {
		if riders = append(riders, w); w.rode == nil {
			riders = s.commitBatch(riders)
		}
	}
	for {
		select {
		case w := <-s.writes:
			take(w)
			continue
		default:
		}
		if len(riders) == 0 {
			due = nil
		} else if due == nil {
			due = time.After(longestRide)
		}
		select {
		case w := <-s.writes:
			take(w)
		case <-due:
			riders, due = s.commitBatch(riders), nil
		case w := <-s.slices:
			w.done <- s.transact(w.steps)
		case <-s.deleted:
			if s.eraseSlice() {
				wake(s.deleted)
			}
		case <-s.closing:
			if len(riders) > 0 {
				s.commitBatch(riders)
			}
			s.finishErasing()
			return
		}
	}
}

// commitBatch commits batch with the writes that are waiting, and returns those of WriteSoon that found no room.
func (s *Store) commitBatch(batch []write) (left []write) {
	for waiting := true; waiting && len(batch) < maxBatch; {
		select {
		case w := <-s.writes:
			batch = append(batch, w)
		default:
			waiting = false
		}
	}
	err := s.transact(func(tx *Tx) error {
		for _, w := range batch {
			if err := w.steps(tx); err != nil {
				return err
			}
		}
		return nil
	})
	for _, w := range batch {
		result := err
		if err != nil && len(batch) > 1 {
			// One failure must not fail its neighbours, so each goes again alone.
			result = s.transact(w.steps)
		}
		switch {
		case w.rode == nil:
			w.done <- result
		case fault.Is(result, fault.DiskFull):
			left = append(left, w)
		default:
			if result != nil {
				slog.Error("write to the database", "error", result)
			}
			w.rode()
		}
	}
	return left
}

func (s *Store) transact(steps func(*Tx) error) error {
	ctx := context.Background()
	tx, err := s.writer.Begin(ctx)
	if err != nil {
		return explain(err)
	}
	if err := steps(&Tx{ctx: ctx, q: db.New(tx)}); err != nil {
		_ = tx.Rollback() // SQLite has already rolled back after some errors
		return explain(err)
	}
	defer wake(s.committed)
	return explain(tx.Commit())
}
