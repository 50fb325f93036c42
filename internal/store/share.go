package store

import (
	"context"
	"database/sql"
	"errors"

	"parley/internal/fault"
	"parley/internal/store/db"
)

// ErrNoShare is for a page that never was, or whose conversation is gone.
var ErrNoShare = fault.New(fault.NotFound, "That page is not there. Ask for a new link.")

// Share is a conversation's page.
type Share struct {
	Conversation, Owner, Token string
	Public, Reasoning, Tools   bool
}

func shareOf(row db.Share, err error) (Share, error) {
	if errors.Is(err, sql.ErrNoRows) {
		return Share{}, ErrNoShare
	}
	return Share{row.Conversation, row.Owner, row.Token, row.Public != 0, row.Reasoning != 0, row.Tools != 0}, explain(err)
}

// ShareOf returns the page of one of the owner's conversations.
func (s *Store) ShareOf(ctx context.Context, owner, conversation string) (Share, error) {
	return shareOf(s.read.ShareOf(ctx, owner, conversation))
}

// ShareAt returns the page that has a token.
func (s *Store) ShareAt(ctx context.Context, token string) (Share, error) {
	return shareOf(s.read.ShareAt(ctx, token))
}

// ChangeShare amends a conversation's page, which gets the token if it is new.
func (tx *Tx) ChangeShare(owner, conversation, token string, amend func(*Share)) (Share, error) {
	if err := tx.q.AddShare(tx.ctx, conversation, owner, token); err != nil {
		return Share{}, err
	}
	share, err := shareOf(tx.q.ShareOf(tx.ctx, owner, conversation))
	if err != nil {
		return share, err
	}
	amend(&share)
	return share, tx.q.SetShare(tx.ctx, flag(share.Public), flag(share.Reasoning), flag(share.Tools), conversation)
}

// CloseShares makes every page private. It is for restored data, in which a page that was closed since would be open again.
func (tx *Tx) CloseShares() error { return tx.q.CloseShares(tx.ctx) }
