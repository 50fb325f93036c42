package store

import "context"

// PasswordHash returns an account's, or nothing if it has none.
func (s *Store) PasswordHash(ctx context.Context, account string) (string, error) {
	hash, err := s.read.PasswordHash(ctx, account)
	return hash, unlessAbsent(err)
}

// SavePasswordHash sets or replaces an account's.
func (tx *Tx) SavePasswordHash(account, hash string) error {
	return tx.q.SavePasswordHash(tx.ctx, account, hash)
}
