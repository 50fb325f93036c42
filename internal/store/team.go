package store

import (
	"context"
	"errors"
	"slices"

	"parley/internal/protocol"
	"parley/internal/timeline"
)

// Below returns what a conversation has delegated, at any depth, oldest first.
func (s *Store) Below(ctx context.Context, owner string, c timeline.Conversation) ([]timeline.Conversation, error) {
	rows, err := s.read.Delegated(ctx, c.Root(), owner)
	below := make([]timeline.Conversation, len(rows))
	for i, row := range rows {
		below[i] = conversationOf(row)
	}
	return slices.DeleteFunc(below, func(other timeline.Conversation) bool { return !other.Below(c.ID) }), explain(err)
}

// Groups returns the owner's groups in order.
func (s *Store) Groups(ctx context.Context, owner string) (groups []protocol.Group, err error) {
	record, err := s.read.ConversationGroups(ctx, owner)
	return groups, errors.Join(unlessAbsent(err), decode(record, &groups))
}

// ChangeGroups replaces them with what change makes of them.
func (tx *Tx) ChangeGroups(owner string, change func([]protocol.Group) ([]protocol.Group, error)) error {
	var groups []protocol.Group
	record, err := tx.q.ConversationGroups(tx.ctx, owner)
	if err = errors.Join(unlessAbsent(err), decode(record, &groups)); err == nil {
		groups, err = change(groups)
	}
	if err != nil {
		return err
	}
	return tx.q.SaveConversationGroups(tx.ctx, owner, encode(groups))
}
