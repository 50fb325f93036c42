package api

import (
	"context"
	"os"

	"parley/internal/protocol"
	"parley/internal/provider"
)

// Providers are the connected model services. No method returns a key.
type Providers struct{ caller }

func (Providers) forMembers() []string { return []string{"List", "Models"} }

// List returns the providers, oldest first.
func (s Providers) List(ctx context.Context) ([]provider.Provider, error) {
	return s.backend.Providers.List(ctx, s.owner)
}

// Models returns every model of every provider.
func (s Providers) Models(ctx context.Context) ([]provider.Model, error) {
	return s.backend.Providers.Models(ctx, s.owner)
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
	return s.backend.Providers.Add(ctx, s.owner, add.Draft, add.Check)
}

// Update changes a provider, once the change is seen to work.
func (s Providers) Update(ctx context.Context, update protocol.UpdateProvider) (provider.Provider, error) {
	before, err := s.List(ctx)
	if err != nil {
		return provider.Provider{}, err
	}
	updated, err := s.backend.Providers.Update(ctx, s.owner, update.ID, update.Draft)
	for _, old := range before {
		if err == nil && old.ID == updated.ID && old.Name != updated.Name {
			err = s.backend.Agents.RenameProvider(ctx, s.owner, old.Name, updated.Name)
		}
	}
	return updated, err
}

// SetKey keeps a further key of a provider under a name, once it is seen to work.
func (s Providers) SetKey(ctx context.Context, key protocol.NamedKey) (provider.Provider, error) {
	return s.backend.Providers.SetKey(ctx, s.owner, key.Provider, key.Name, key.Key)
}

// Rejected names the providers whose key was found in the environment, and was not accepted.
func (s Providers) Rejected(context.Context) ([]string, error) {
	return append([]string{}, s.backend.Providers.Rejected(s.owner)...), nil
}

// Remove disconnects the provider with that id or name, and forgets its key.
func (s Providers) Remove(ctx context.Context, id protocol.ID) error {
	return s.backend.Providers.Remove(ctx, s.owner, id.ID)
}

// Refresh lists the models of the provider with that id or name again.
func (s Providers) Refresh(ctx context.Context, id protocol.ID) (provider.Provider, error) {
	return s.backend.Providers.Refresh(ctx, s.owner, id.ID)
}

// Freshen picks up new models, quietly. A change comes as an event.
func (s Providers) Freshen(ctx context.Context, which protocol.Freshen) error {
	return s.backend.Providers.Freshen(ctx, s.owner, which.Services)
}

// Discover connects those candidates that work. With none, it looks for local
// servers. It returns all of the providers.
func (s Providers) Discover(ctx context.Context, found protocol.Discover) ([]provider.Provider, error) {
	if len(found.Candidates) == 0 {
		found.Candidates = provider.LocalServers(os.Getenv)
	}
	return s.backend.Providers.Discover(ctx, s.owner, found.Candidates)
}

// LocalSetup says whether Ollama is installed, and how far its set-up has come.
func (s Providers) LocalSetup(context.Context) (provider.LocalSetup, error) {
	return s.backend.Providers.LocalSetup(), nil
}

// StartLocal starts Ollama and pulls the recommended model. Progress comes as events.
func (s Providers) StartLocal(context.Context) error {
	s.backend.Providers.StartLocal(s.owner)
	return nil
}

// CancelLocal ends what StartLocal began.
func (s Providers) CancelLocal(context.Context) error {
	s.backend.Providers.CancelLocal()
	return nil
}
