package api

import (
	"context"

	"parley/internal/protocol"
)

// Queue holds the messages that were sent during a turn, or for later.
type Queue struct{ caller }

func (Queue) forMembers() []string { return []string{"List", "Change"} }

// List returns a conversation's, in order.
func (s Queue) List(ctx context.Context, conversation protocol.ID) ([]protocol.Queued, error) {
	return s.backend.Conversations.Queue(ctx, s.owner, conversation.ID)
}

// Change sends, steers with, edits, moves or deletes one, or resumes or clears them all.
func (s Queue) Change(ctx context.Context, change protocol.QueueChange) error {
	return s.backend.Conversations.ChangeQueue(ctx, s.owner, change)
}
