// Package share gives a conversation a read-only page.
package share

import (
	"net/http"

	"parley/internal/access"
	"parley/internal/access/people"
	"parley/internal/attachment"
	"parley/internal/conversation"
	"parley/internal/event"
	"parley/internal/provider/keys"
	"parley/internal/store"
)

// Prefix starts the path of every page, and of its files.
const Prefix = "/s/"

// Options are what Pages work with.
type Options struct {
	Store         *store.Store
	Conversations *conversation.Manager
	Shelf         *attachment.Shelf
	People        *people.Register
	Events        *event.Hub
	Keys          *keys.Store
}

// Pages is safe for concurrent use.
type Pages struct{ Options }

// New does no I/O.
func New(options Options) *Pages { return &Pages{options} }

// Handler serves everything below Prefix. visitor returns who is signed in, or the zero account.
func (p *Pages) Handler(visitor func(*http.Request) access.Account) http.Handler {
	return http.NotFoundHandler()
}
