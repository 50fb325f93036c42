package registry

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"parley/internal/clip"
	"parley/internal/fault"
	"parley/internal/provider"
	"parley/internal/provider/catalogue"
	"parley/internal/provider/wire"
)

// localPatience bounds a question to a local server that a message waits for.
const localPatience = 300 * time.Millisecond

// Resolve returns the model that PROVIDER/MODEL names. The model need not be
// listed, since lists lag behind what servers take. An id alone will do if just
// one provider lists it. It reads no key.
func (r *Registry) Resolve(ctx context.Context, owner, ref string) (provider.Model, error) {
	if ref == "" {
		return provider.Model{}, r.noModel(owner)
	}
	records, err := r.store.Providers(ctx, owner)
	if err != nil {
		return provider.Model{}, err
	}
	if len(records) == 0 && len(r.Rejected(owner)) > 0 {
		return provider.Model{}, r.noModel(owner)
	}
	record, id, err := locate(records, ref)
	if err != nil {
		return provider.Model{}, err
	}
	if !catalogue.ValidID(id) {
		return provider.Model{}, modelGone(ref)
	}
	p := record.Provider
	var model provider.Model
	if at := slices.IndexFunc(record.Models, func(m provider.Model) bool { return m.ID == id }); at >= 0 {
		model = record.Models[at]
	} else {
		model = catalogue.Unlisted(p, id, record.Models)
	}
	// These serve a model as it is loaded, which the user may change at any time.
	if (p.Preset == provider.PresetLMStudio || p.Preset == provider.PresetLlamaServer) && !p.HasKey {
		ctx, cancel := context.WithTimeout(ctx, localPatience)
		defer cancel()
		model.Context = cmp.Or(catalogue.ContextInForce(ctx, wire.Endpoint{Provider: p, HTTP: r.http}, id), model.Context)
	}
	model.Blind = model.Blind || wire.FoundBlind(p, id)
	return model, nil
}

// locate returns the provider and the model id that ref stands for.
func locate(records []Record, ref string) (Record, string, error) {
	name, id, qualified := strings.Cut(ref, "/")
	if at := indexOfName(records, name); qualified && at >= 0 {
		return records[at], id, nil
	}
	// With a slash it may be a removed provider's ref, which must not pass to a router that lists the same words.
	if qualified {
		return Record{}, "", modelGone(ref)
	}
	var found Record
	var refs []string
	for _, record := range records {
		if slices.ContainsFunc(record.Models, func(m provider.Model) bool { return m.ID == ref }) {
			found, refs = record, append(refs, record.Provider.Name+"/"+ref)
		}
	}
	switch len(refs) {
	case 0:
		return Record{}, "", modelGone(ref)
	case 1:
		return found, ref, nil
	default:
		choices := strings.Join(refs, ", ")
		return Record{}, "", fault.New(fault.ModelGone, "Several providers offer %q. Choose one of %s.", ref, choices).
			With("model", ref).With("choices", choices)
	}
}

// Endpoint returns where to send a request for a model, with the key. It starts
// an installed Ollama whose provider is not running.
func (r *Registry) Endpoint(ctx context.Context, owner string, model provider.Model) (wire.Endpoint, error) {
	return r.EndpointWith(ctx, owner, model, nil)
}

// EndpointWith is Endpoint with the key that keyNames gives for the provider's
// id, if it gives one. A name that is gone is a KeyNeeded fault.
func (r *Registry) EndpointWith(ctx context.Context, owner string, model provider.Model, keyNames map[string]string) (wire.Endpoint, error) {
	record, err := r.offering(ctx, owner, model.Provider, model.Ref)
	if err != nil {
		return wire.Endpoint{}, err
	}
	key, err := r.namedKey(ctx, record.Provider, keyNames[record.Provider.ID])
	if err != nil {
		return wire.Endpoint{}, err
	}
	if err := r.wake(ctx, record.Provider); err != nil {
		return wire.Endpoint{}, err
	}
	endpoint := wire.Endpoint{Provider: record.Provider, Key: key, HTTP: r.http}
	if preset, found := provider.FindPreset(endpoint.Preset); found && !preset.NeedsKey {
		endpoint.HTTP = &http.Client{Transport: contextGuard{r, owner, endpoint, model}}
	}
	return endpoint, nil
}

func (r *Registry) offering(ctx context.Context, owner, name, ref string) (Record, error) {
	records, err := r.store.Providers(ctx, owner)
	if err != nil {
		return Record{}, err
	}
	at := indexOfName(records, name)
	if at < 0 {
		return Record{}, modelGone(ref)
	}
	return records[at], nil
}

func modelGone(ref string) error {
	ref = clip.Head(ref, 200)
	return fault.New(fault.ModelGone, "No connected provider offers %q. Choose a model, written as PROVIDER/MODEL.", ref).With("model", ref)
}

// wake starts Ollama for its provider. Where it is not installed, the request fails by itself.
func (r *Registry) wake(ctx context.Context, p provider.Provider) error {
	if p.Preset != provider.PresetOllama {
		return nil
	}
	if err := r.launcher.Ensure(ctx, p.URL); !fault.Is(err, fault.OllamaMissing) {
		return err
	}
	return nil
}
