package store

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"time"

	"parley/internal/protocol"
)

const (
	// purgeBudget leaves time for the commit within a slice of 25 ms.
	purgeBudget = 10 * time.Millisecond
	lastErasing = 2 * time.Second
)

// DeleteConversation makes a conversation unreachable in one commit. Its rows
// are then erased in slices, which go on after a restart.
func (s *Store) DeleteConversation(ctx context.Context, owner, id string) error {
	err := s.Write(ctx, func(tx *Tx) error {
		return errors.Join(tx.q.MarkDeleted(tx.ctx, owner, id), tx.q.DeleteQueue(tx.ctx, id), tx.SaveDraft(owner, id, ""), tx.leaveGroup(owner, id))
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

// leaveGroup dissolves a group with its last member, since it may be named after that one's first words.
func (tx *Tx) leaveGroup(owner, id string) error {
	return tx.ChangeGroups(owner, func(groups []protocol.Group) ([]protocol.Group, error) {
		for i := range groups {
			groups[i].Members = slices.DeleteFunc(groups[i].Members, func(member string) bool { return member == id })
		}
		return slices.DeleteFunc(groups, func(group protocol.Group) bool { return len(group.Members) == 0 }), nil
	})
}

// eraseSlice reports whether there is more to do. After a failure, such as a full disk, that waits for the next deletion or start.
func (s *Store) eraseSlice() (more bool) {
	// Whoever holds it wakes the purge afterwards.
	if !s.erasing.TryLock() {
		return false
	}
	defer s.erasing.Unlock()
	more, err := s.purgeSlice()
	if err == nil && !more {
		more, err = s.scrubSlice()
	}
	if err != nil {
		slog.Error("erase deleted conversations", "error", err)
	}
	return more && err == nil
}

// finishErasing is for a runtime that leaves just after a deletion.
func (s *Store) finishErasing() {
	for start := time.Now(); time.Since(start) < lastErasing; {
		if !s.eraseSlice() {
			return
		}
	}
}

func (s *Store) purgeSlice() (more bool, err error) {
	if _, err := s.read.NextDeleted(context.Background()); err != nil {
		return false, unlessAbsent(err)
	}
	defer wake(s.released)
	s.scrubbed = 0
	return true, s.transact(func(tx *Tx) (err error) {
		for start, found := time.Now(), true; err == nil && found && time.Since(start) < purgeBudget; {
			found, err = s.purgeSome(tx)
		}
		return errors.Join(err, tx.q.MarkUnscrubbed(tx.ctx))
	})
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
