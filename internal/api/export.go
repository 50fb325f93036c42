package api

import (
	"parley/internal/export"
)

// Library returns an owner's conversations, to export.
func (b *Backend) Library(owner string) export.Library {
	return export.Library{Owner: owner, Conversations: b.Conversations, Shelf: b.Shelf, WriteShared: b.Shares.Write}
}
