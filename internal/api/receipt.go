package api

import (
	"context"

	"parley/internal/protocol"
)

// Settle is for a Send whose answer was lost. Given its receipt, it returns the conversation
// that has the message, or else nothing, and then the message never arrives.
func (s Conversations) Settle(ctx context.Context, receipt protocol.ID) (string, error) {
	return s.backend.Conversations.Settle(ctx, s.owner, receipt.ID)
}
