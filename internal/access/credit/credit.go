// Package credit meters what models are asked, and keeps the ledger of those who pay for the house key.
package credit

import (
	"context"

	"parley/internal/access/people"
	"parley/internal/event"
	"parley/internal/provider"
	"parley/internal/store"
)

// Options are what a Meter works with.
type Options struct {
	Store  *store.Store
	People *people.Register
	Events *event.Hub
	// Models returns those of the house's providers.
	Models func(ctx context.Context) ([]provider.Model, error)
}

// Meter is safe for concurrent use.
type Meter struct{ Options }

// New does no I/O.
func New(options Options) *Meter { return &Meter{options} }
