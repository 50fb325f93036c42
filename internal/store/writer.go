package store

import (
	"context"
	"errors"

	"parley/internal/sqlfile"
	"parley/internal/store/db"
)

const maxBatch = 64

var errClosed = errors.New("the database is closed")

// Tx is a transaction. Its steps reach the disk together or not at all.
type Tx struct {
	ctx context.Context
	q   *db.Queries
}

type write struct {
	steps func(*Tx) error
	done  chan error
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
	for {
		select {
		case w := <-s.writes:
			s.commitBatch(w)
			continue
		default:
		}
		select {
		case w := <-s.writes:
			s.commitBatch(w)
		case w := <-s.slices:
			w.done <- s.transact(w.steps)
		case <-s.deleted:
			if s.eraseSlice() {
				wake(s.deleted)
			}
		case <-s.closing:
			s.finishErasing()
			return
		}
	}
}

func (s *Store) commitBatch(first write) {
	batch := []write{first}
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
		if err != nil && len(batch) > 1 {
			// One failure must not fail its neighbours, so each goes again alone.
			w.done <- s.transact(w.steps)
		} else {
			w.done <- err
		}
	}
}

func (s *Store) transact(steps func(*Tx) error) error {
	ctx := context.Background()
	tx, err := sqlfile.Begin(ctx, s.writer)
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
