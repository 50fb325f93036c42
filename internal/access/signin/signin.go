// Package signin keeps passwords, one-time links and the browsers that are signed in.
package signin

import (
	"parley/internal/access/people"
	"parley/internal/event"
	"parley/internal/store"
)

// Options are what a Door works with.
type Options struct {
	Store  *store.Store
	People *people.Register
	Events *event.Hub
}

// Door is safe for concurrent use.
type Door struct{ Options }

// New does no I/O.
func New(options Options) *Door { return &Door{options} }
