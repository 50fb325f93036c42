package registry

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"parley/internal/provider/wire"
)

const serviceListLife = 24 * time.Hour

// Freshen picks up the models that keyless local servers have gained, and with
// services those of the other providers too. One that does not answer keeps its list.
func (r *Registry) Freshen(ctx context.Context, owner string, services bool) error {
	records, err := r.store.Providers(ctx, owner)
	var group sync.WaitGroup
	for _, record := range records {
		group.Go(func() { r.relist(ctx, owner, record, services) })
	}
	group.Wait()
	return err
}

func (r *Registry) relist(ctx context.Context, owner string, old Record, services bool) {
	if p := old.Provider; !p.Local || p.HasKey {
		if last, asked := r.relisted.Load(p.ID); !services || asked && time.Since(last.(time.Time)) < serviceListLife {
			return
		}
		r.relisted.Store(p.ID, time.Now())
	}
	key, err := r.key(ctx, old.Provider)
	if err != nil {
		return
	}
	fresh, err := list(ctx, wire.Endpoint{Provider: old.Provider, Key: key, HTTP: r.http}, old.Models)
	if err != nil {
		return
	}
	if _, err := r.amend(ctx, owner, old.Provider, func(Record) Record { return fresh }); err != nil {
		slog.Warn("a provider's models could not be saved", "provider", old.Provider.Name, "error", err)
	}
}
