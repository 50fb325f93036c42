package api

import (
	"context"
	"errors"
	"os"

	"parley/internal/access"
	"parley/internal/protocol"
	"parley/internal/provider"
)

// Providers are the connected model services. No method returns a key.
type Providers struct{ caller }

func (Providers) forMembers() []string { return []string{"List", "Models", "SetKey"} }

// List returns the providers, oldest first.
func (s Providers) List(ctx context.Context) ([]provider.Provider, error) {
	return s.allShown(s.backend.Providers.List(ctx, access.House))
}

// Models returns every model of every provider.
func (s Providers) Models(ctx context.Context) ([]provider.Model, error) {
	return s.backend.Providers.Models(ctx, access.House)
}

// Presets returns the known services.
func (s Providers) Presets(context.Context) ([]provider.Preset, error) {
	return provider.Presets(), nil
}

// Preview returns the address that a draft's chat requests would go to.
func (s Providers) Preview(_ context.Context, draft provider.Draft) (string, error) {
	return provider.RequestURL(draft.Kind, draft.URL)
}

// Add connects a provider.
func (s Providers) Add(ctx context.Context, add protocol.AddProvider) (provider.Provider, error) {
	return s.backend.Providers.Add(ctx, access.House, add.Draft, add.Check)
}

// Update changes a provider, once the change is seen to work.
func (s Providers) Update(ctx context.Context, update protocol.UpdateProvider) (provider.Provider, error) {
	before, err := s.List(ctx)
	if err != nil {
		return provider.Provider{}, err
	}
	updated, err := s.backend.Providers.Update(ctx, access.House, update.ID, update.Draft)
	for _, old := range before {
		if err == nil && old.ID == updated.ID && old.Name != updated.Name {
			err = errors.Join(s.backend.Agents.RenameProvider(ctx, old.Name, updated.Name), s.backend.Meter.RenameProvider(ctx, old.Name, updated.Name))
		}
	}
	return s.shown(updated, err)
}

// SetKey keeps a key of the caller's own for a provider under a name, once it is seen to work.
func (s Providers) SetKey(ctx context.Context, key protocol.NamedKey) (provider.Provider, error) {
	return s.shown(s.backend.Providers.SetKey(ctx, access.House, s.account(), key.Provider, key.Name, key.Key))
}

// Rejected names the providers whose key was found in the environment, and was not accepted.
func (s Providers) Rejected(context.Context) ([]string, error) {
	return append([]string{}, s.backend.Providers.Rejected(access.House)...), nil
}

// Remove disconnects the provider with that id or name, and forgets its key.
func (s Providers) Remove(ctx context.Context, id protocol.ID) error {
	return s.backend.Providers.Remove(ctx, access.House, id.ID)
}

// Refresh lists the models of the provider with that id or name again.
func (s Providers) Refresh(ctx context.Context, id protocol.ID) (provider.Provider, error) {
	return s.shown(s.backend.Providers.Refresh(ctx, access.House, id.ID))
}

// Freshen picks up new models, quietly. A change comes as an event.
func (s Providers) Freshen(ctx context.Context, which protocol.Freshen) error {
	return s.backend.Providers.Freshen(ctx, access.House, which.Services)
}

// Discover connects those candidates that work. With none, it looks for local
// servers. It returns all of the providers.
func (s Providers) Discover(ctx context.Context, found protocol.Discover) ([]provider.Provider, error) {
	if len(found.Candidates) == 0 {
		found.Candidates = provider.LocalServers(os.Getenv)
	}
	return s.allShown(s.backend.Providers.Discover(ctx, access.House, found.Candidates))
}

// LocalSetup says whether Ollama is installed, and how far its set-up has come.
func (s Providers) LocalSetup(context.Context) (provider.LocalSetup, error) {
	return s.backend.Providers.LocalSetup(), nil
}

// StartLocal starts Ollama and pulls the recommended model. Progress comes as events.
func (s Providers) StartLocal(context.Context) error {
	s.backend.Providers.StartLocal(access.House)
	return nil
}

// CancelLocal ends what StartLocal began.
func (s Providers) CancelLocal(context.Context) error {
	s.backend.Providers.CancelLocal()
	return nil
}

func (s Providers) shown(p provider.Provider, err error) (provider.Provider, error) {
	return p.ShownTo(s.account()), err
}

func (s Providers) allShown(all []provider.Provider, err error) ([]provider.Provider, error) {
	for i := range all {
		all[i] = all[i].ShownTo(s.account())
	}
	return all, err
}
