package store

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"time"
)

// purgeBudget leaves time for the commit within a slice of 25 ms.
const purgeBudget = 10 * time.Millisecond

// DeleteConversation makes a conversation unreachable in one commit. Its rows
// are then erased in slices, which go on after a restart.
func (s *Store) DeleteConversation(ctx context.Context, owner, id string) error {
	err := s.Write(ctx, func(tx *Tx) error {
		return errors.Join(tx.q.MarkDeleted(tx.ctx, owner, id), tx.q.DeleteQueue(tx.ctx, id), tx.SaveDraft(owner, id, ""))
	})
	wake(s.deleted)
	return err
}

func wake(sleeper chan<- struct{}) {
	select {
	case sleeper <- struct{}{}:
	default:
	}
}

// purgeSlice stops after a failure, such as a full disk, until the next deletion or start.
func (s *Store) purgeSlice() {
	var more bool
	err := s.transact(func(tx *Tx) (err error) {
		more = true
		for start := time.Now(); err == nil && more && time.Since(start) < purgeBudget; {
			more, err = s.purgeSome(tx)
		}
		return err
	})
	if err != nil {
		slog.Error("erase deleted conversations", "error", err)
	} else if more {
		wake(s.deleted)
	}
	wake(s.released)
}

func (s *Store) purgeSome(tx *Tx) (found bool, err error) {
	id, err := tx.q.NextDeleted(tx.ctx)
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	erased, err := tx.q.PurgeTurns(tx.ctx, id)
	if err == nil && erased == 0 {
		err = errors.Join(os.RemoveAll(filepath.Join(s.files, id)), tx.q.DeleteUnsentAttachments(tx.ctx, id), tx.q.PurgeConversation(tx.ctx, id))
	}
	return true, err
}
