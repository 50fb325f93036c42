package store

import (
	"context"

	"parley/internal/provider/registry"
)

// Providers returns the owner's providers, oldest first.
func (s *Store) Providers(ctx context.Context, owner string) ([]registry.Record, error) {
	return records[registry.Record](s.read.Providers(ctx, owner))
}

func records[T any](rows []string, err error) ([]T, error) {
	all := make([]T, len(rows))
	for i := 0; err == nil && i < len(rows); i++ {
		err = decode(rows[i], &all[i])
	}
	return all, explain(err)
}

// SaveProvider creates or replaces a provider.
func (s *Store) SaveProvider(ctx context.Context, owner string, record registry.Record) error {
	return s.Write(ctx, func(tx *Tx) error {
		if err := tx.q.MarkSetUp(tx.ctx, owner); err != nil {
			return err
		}
		return tx.q.SaveProvider(tx.ctx, record.Provider.ID, owner, encode(record))
	})
}

// FirstRun reports whether the owner has never had a provider.
func (s *Store) FirstRun(ctx context.Context, owner string) (bool, error) {
	setUp, err := s.read.IsSetUp(ctx, owner)
	return setUp == 0, explain(err)
}

// DeleteProvider removes a provider.
func (s *Store) DeleteProvider(ctx context.Context, owner, id string) error {
	return s.Write(ctx, func(tx *Tx) error { return tx.q.DeleteProvider(tx.ctx, owner, id) })
}
