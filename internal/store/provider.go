package store

import (
	"context"

	"parley/internal/provider/registry"
)

// Providers returns the owner's providers, oldest first.
func (s *Store) Providers(ctx context.Context, owner string) ([]registry.Record, error) {
	rows, err := s.read.Providers(ctx, owner)
	if err != nil {
		return nil, explain(err)
	}
	records := make([]registry.Record, len(rows))
	for i, row := range rows {
		if err := decode(row, &records[i]); err != nil {
			return nil, err
		}
	}
	return records, nil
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
