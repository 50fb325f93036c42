package api

import (
	"context"
	"fmt"
	"sync"
	"time"

	"parley/internal/access"
	"parley/internal/protocol"
)

const providerCheckTimeout = 15 * time.Second

// Doctor checks the database, and that each provider answers.
func (s System) Doctor(ctx context.Context) ([]protocol.Check, error) {
	b := s.backend
	checks := []protocol.Check{
		protocol.NewCheck("database", b.Paths.Database(), b.Store.Check(ctx)),
		protocol.NewCheck("keys", b.Providers.KeyPlace(), nil),
	}
	providers, err := b.Providers.List(ctx, access.House)
	if err == nil && len(providers) == 0 {
		return append(checks, protocol.Check{Name: "providers", Detail: "None is connected. Open the window, or run `parley provider add`."}), nil
	}
	ctx, cancel := context.WithTimeout(ctx, providerCheckTimeout)
	defer cancel()
	answers := make([]protocol.Check, len(providers))
	var asking sync.WaitGroup
	for i, p := range providers {
		asking.Go(func() {
			fresh, err := b.Providers.Refresh(ctx, access.House, p.ID)
			answers[i] = protocol.NewCheck("provider "+p.Name, fmt.Sprintf("%s, models: %d", p.URL, fresh.ModelCount), err)
		})
	}
	asking.Wait()
	return append(checks, answers...), err
}
