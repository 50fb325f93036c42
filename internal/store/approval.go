package store

import (
	"context"
	"database/sql"
	"errors"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// Waiting returns every account's unanswered cards, the first to expire first.
func (s *Store) Waiting(ctx context.Context) ([]protocol.Pending, error) {
	rows, err := s.read.WaitingCards(ctx)
	cards := make([]protocol.Pending, len(rows))
	for i := 0; err == nil && i < len(rows); i++ {
		row := rows[i]
		cards[i] = protocol.Pending{
			ID: row.ID, Owner: row.Owner, Conversation: row.Conversation, Title: row.Title, Agent: row.Agent,
			AskedAt: timeline.Time(row.CreatedAt), ExpiresAt: timeline.Time(row.ExpiresAt.Int64),
		}
		var about conversationDetail
		if _ = decode(row.About, &about); about.Delegation != nil {
			cards[i].Above = about.Delegation.Line
		}
		err = errors.Join(decode(row.Detail, &detail{Call: &cards[i].Call}), decode(row.Card, &detail{Card: &cards[i].Card}))
	}
	return cards, explain(err)
}

// CardConversation returns the conversation of one of the owner's cards, answered or not.
func (s *Store) CardConversation(ctx context.Context, owner, card string) (string, error) {
	id, err := s.read.CardConversation(ctx, card, owner)
	if errors.Is(err, sql.ErrNoRows) {
		return "", fault.New(fault.NotFound, "There is no approval %q. `parley approvals` shows those that wait.", card)
	}
	return id, explain(err)
}

// Grants returns the tools that are always allowed in a conversation.
func (s *Store) Grants(ctx context.Context, conversation string) ([]string, error) {
	tools, err := s.read.Grants(ctx, conversation)
	return append([]string{}, tools...), explain(err)
}

// SetGrant allows a tool for the rest of a conversation, or takes that back.
func (tx *Tx) SetGrant(owner, conversation, tool string, granted bool) error {
	if granted {
		return tx.q.SaveGrant(tx.ctx, conversation, tool, owner)
	}
	return tx.q.DeleteGrant(tx.ctx, conversation, tool)
}

// DoubtfulTools returns those with a call of unknown outcome in any version of the last turn, or in the turn before it.
func (s *Store) DoubtfulTools(ctx context.Context, conversation string, last int) ([]string, error) {
	names, err := s.read.DoubtfulTools(ctx, conversation, int64(last-1))
	return names, explain(err)
}

// ClearGrants takes back all that is always allowed in a conversation.
func (tx *Tx) ClearGrants(conversation string) error { return tx.q.ClearGrants(tx.ctx, conversation) }
