package store

import (
	"context"
	"fmt"

	"parley/internal/protocol"
	"parley/internal/store/db"
	"parley/internal/timeline"
)

// AutoArchive is after how many idle days a folder's or a project's conversations are archived.
type AutoArchive = db.AutoArchive

// AutoArchives returns every account's.
func (s *Store) AutoArchives(ctx context.Context) ([]AutoArchive, error) {
	rules, err := s.read.AutoArchives(ctx)
	return rules, explain(err)
}

// SaveAutoArchive sets one, or with no days switches it off.
func (tx *Tx) SaveAutoArchive(owner, section string, days int) error {
	if days == 0 {
		return tx.q.DeleteAutoArchive(tx.ctx, owner, section)
	}
	return tx.q.SaveAutoArchive(tx.ctx, owner, section, int64(days))
}

// Idle returns the ids of a section's conversations that are neither starred nor archived, and have had no message since a time.
func (s *Store) Idle(ctx context.Context, owner, section string, since timeline.Time) (ids []string, err error) {
	for list := (protocol.List{Group: &section, Limit: 500, After: fmt.Sprintf(listKey, 0, since, "0")}); list.After != ""; {
		page, err := s.Conversations(ctx, owner, list)
		if err != nil {
			return nil, err
		}
		for _, c := range page.Conversations {
			ids = append(ids, c.ID)
		}
		list.After = page.Next
	}
	return ids, nil
}
