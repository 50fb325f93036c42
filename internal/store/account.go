package store

import (
	"context"

	"parley/internal/access"
)

// Accounts returns everyone's, oldest first.
func (s *Store) Accounts(ctx context.Context) ([]access.Account, error) {
	rows, err := s.read.Accounts(ctx)
	accounts := make([]access.Account, len(rows))
	for i := 0; err == nil && i < len(rows); i++ {
		accounts[i].ID = rows[i].ID
		err = decode(rows[i].Record, &accounts[i])
	}
	return accounts, explain(err)
}

// SaveAccount creates or replaces one.
func (tx *Tx) SaveAccount(a access.Account) error { return tx.q.SaveAccount(tx.ctx, a.ID, encode(a)) }
