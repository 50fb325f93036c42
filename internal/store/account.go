package store

import (
	"context"
	"database/sql"
	"errors"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/protocol"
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

// Starter returns the account that a conversation belongs to.
func (s *Store) Starter(ctx context.Context, conversation string) (string, error) {
	owner, err := s.read.Starter(ctx, conversation)
	if errors.Is(err, sql.ErrNoRows) {
		return "", fault.New(fault.NotFound, "That conversation has been deleted.")
	}
	return owner, explain(err)
}

// OwnSettings are those that each person has for themselves.
type OwnSettings struct {
	Notifications protocol.Notifications `json:"notifications"`
	Prompts       []protocol.Prompt      `json:"prompts"`
}

// OwnSettings returns an account's.
func (s *Store) OwnSettings(ctx context.Context, account string) (OwnSettings, error) {
	own := OwnSettings{Notifications: protocol.Notifications{Finished: true, Failed: true, Waiting: true}, Prompts: []protocol.Prompt{}}
	record, err := s.read.OwnSettings(ctx, account)
	if err == nil {
		err = decode(record, &own)
	}
	return own, explain(err)
}

// SaveOwnSettings replaces them.
func (tx *Tx) SaveOwnSettings(account string, own OwnSettings) error {
	return tx.q.SaveOwnSettings(tx.ctx, encode(own), account)
}
