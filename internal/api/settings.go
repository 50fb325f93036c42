package api

import (
	"context"

	"parley/internal/protocol"
	"parley/internal/provider/registry"
)

// Settings are the runtime's own. How the view looks is each client's business.
type Settings struct{ caller }

// Get returns the settings.
func (s Settings) Get(context.Context) (protocol.Settings, error) {
	return s.backend.Settings.Get(), nil
}

// Save replaces the settings.
func (s Settings) Save(_ context.Context, next protocol.Settings) error {
	if err := registry.CheckProxy(next.Proxy); err != nil {
		return err
	}
	return s.backend.Settings.Save(next)
}
