package api

import (
	"context"

	"parley/internal/protocol"
)

// Shares are the read-only pages of the caller's conversations.
type Shares struct{ caller }

func (Shares) forMembers() []string { return []string{"Get", "Change", "Preview"} }

// Get returns a conversation's page, which at first is private.
func (s Shares) Get(ctx context.Context, id protocol.ID) (protocol.Share, error) {
	return s.backend.Shares.Get(ctx, s.owner, id.ID)
}

// Change opens or closes a page, or changes what it shows. That takes effect at once.
func (s Shares) Change(ctx context.Context, change protocol.ShareChange) (protocol.Share, error) {
	for _, on := range []*bool{change.Public, change.Reasoning, change.Tools} {
		if err := s.person(); err != nil && on != nil && *on {
			return protocol.Share{}, err
		}
	}
	return s.backend.Shares.Change(ctx, s.owner, change)
}

// Preview returns a part of the page as its readers get it.
func (s Shares) Preview(ctx context.Context, part protocol.SharePart) (protocol.SharePreview, error) {
	return s.backend.Shares.Preview(ctx, s.owner, part)
}
