package api

import (
	"context"

	"parley/internal/protocol"
	"parley/internal/timeline"
)

// Delegations are conversations that others began. A message to one is a follow-up.
type Delegations struct{ caller }

func (Delegations) forMembers() []string { return []string{"Below", "Accept", "Cancel"} }

// Below returns what a conversation has delegated, at any depth, oldest first.
func (s Delegations) Below(ctx context.Context, conversation protocol.ID) ([]timeline.Conversation, error) {
	return s.backend.Conversations.Below(ctx, s.owner, conversation.ID)
}

// Accept ends a task, and returns its result. Accepting again returns the same.
func (s Delegations) Accept(ctx context.Context, task protocol.ID) (string, error) {
	return s.backend.Conversations.Accept(ctx, s.owner, task.ID)
}

// Cancel ends a task for good, and stops all work below it.
func (s Delegations) Cancel(ctx context.Context, task protocol.ID) error {
	return s.backend.Conversations.Cancel(ctx, s.owner, task.ID)
}
