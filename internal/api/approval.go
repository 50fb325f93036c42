package api

import (
	"context"

	"parley/internal/protocol"
)

// Approvals are the cards that wait for the user.
type Approvals struct{ caller }

func (Approvals) forMembers() []string { return []string{"List", "Grants", "Revoke", "Decide"} }

// List returns every card that can be answered, across conversations.
func (s Approvals) List(ctx context.Context) ([]protocol.Pending, error) {
	return s.backend.Conversations.Waiting(ctx, s.owner)
}

// Grants returns the tools that are always allowed in a conversation.
func (s Approvals) Grants(ctx context.Context, id protocol.ID) ([]string, error) {
	return s.backend.Conversations.Grants(ctx, s.owner, id.ID)
}

// Revoke makes a tool ask again in a conversation.
func (s Approvals) Revoke(ctx context.Context, grant protocol.Grant) error {
	return s.backend.Conversations.Revoke(ctx, s.owner, grant)
}

// Decide answers a card. Only the first answer counts.
func (s Approvals) Decide(ctx context.Context, decision protocol.Decision) error {
	if err := s.person(); err != nil && decision.Allow {
		return err
	}
	return s.backend.Conversations.Decide(ctx, s.owner, decision)
}
