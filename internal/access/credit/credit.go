// Package credit meters what models are asked, and keeps the ledger of those who pay for the house key.
//
// A request is admitted while anything is left, and charged afterwards. The charge goes to disk with its turn's
// next commit, and before its payer's next request is admitted, so each running turn can overdraw by one request.
package credit

import (
	"context"
	"sync"

	"parley/internal/access/people"
	"parley/internal/event"
	"parley/internal/protocol"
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
type Meter struct {
	Options

	mu sync.Mutex
	// unsaved counts the requests on their way to the disk, by owner and for store.Everyone.
	unsaved map[string]int
}

// New does no I/O.
func New(options Options) *Meter { return &Meter{Options: options, unsaved: map[string]int{}} }

func (m *Meter) record(request store.Metered) {
	m.countUnsaved(request.Owner, 1)
	m.Store.WriteSoon(func(tx *store.Tx) error { return tx.SaveMetered(request) }, func() {
		m.countUnsaved(request.Owner, -1)
		m.announce(request.Owner)
	})
}

func (m *Meter) countUnsaved(owner string, change int) (unsaved int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.unsaved[owner] += change
	m.unsaved[store.Everyone] += change
	return m.unsaved[owner]
}

// settle returns once the store has all that was counted for an owner.
func (m *Meter) settle(ctx context.Context, owner string) error {
	if m.countUnsaved(owner, 0) == 0 {
		return nil
	}
	return m.Store.Write(ctx, func(*store.Tx) error { return nil })
}

// announce tells those who may see an owner's figures that they have changed.
func (m *Meter) announce(owner string) {
	for _, account := range m.People.All() {
		if account.ID == owner || account.IsAdmin() {
			m.Events.Publish(account.ID, protocol.Event{Type: protocol.CreditsChanged})
		}
	}
}
