package catalogue

import (
	"context"

	"parley/internal/fault"
	"parley/internal/provider"
	"parley/internal/provider/wire"
)

// Check is List for a provider whose key and address must be shown to work. A
// list is no proof by itself: some services give it to anyone, and some have none.
func Check(ctx context.Context, endpoint wire.Endpoint, earlier []provider.Model) (Listing, error) {
	listing, err := List(ctx, endpoint, earlier)
	switch {
	case fault.Is(err, fault.WrongAddress):
		listing = Listing{Models: Offline(endpoint.Provider), Preset: endpoint.Preset}
		return listing, probe(ctx, endpoint, listing.Models)
	case err != nil:
		return Listing{}, err
	case endpoint.Preset == provider.PresetOpenRouter:
		return listing, CheckRouterKey(ctx, endpoint)
	case isOfficial(endpoint.Provider), endpoint.Key == "" && endpoint.Local:
		return listing, nil
	}
	anonymous := endpoint
	anonymous.Key = ""
	if wire.Fetch(ctx, anonymous, "models", nil, &struct{}{}) != nil {
		return listing, nil
	}
	if err := probe(ctx, endpoint, listing.Models); fault.Is(err, fault.BadKey) {
		return Listing{}, err
	}
	return listing, nil
}

// CheckRouterKey reports a key that OpenRouter, whose list is public, rejects.
func CheckRouterKey(ctx context.Context, endpoint wire.Endpoint) error {
	if err := wire.Fetch(ctx, endpoint, "key", nil, &struct{}{}); !fault.Is(err, fault.WrongAddress) {
		return err
	}
	return nil
}

func probe(ctx context.Context, endpoint wire.Endpoint, models []provider.Model) error {
	id := "unknown"
	if len(models) > 0 {
		id = models[0].ID
	}
	return wire.Probe(ctx, endpoint, id)
}
