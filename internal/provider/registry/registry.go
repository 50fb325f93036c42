// Package registry keeps each owner's providers, their models and their keys.
//
// A Registry is safe for concurrent use. Reads never wait for the network or
// for a change under way. A key is saved under its provider's id and origin, so
// no order of events can pair it with another address.
package registry

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/singleflight"

	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/provider/keys"
	"parley/internal/provider/ollama"
	"parley/internal/provider/proxy"
)

// Record is a provider and its models as last listed. It never holds a key.
type Record struct {
	Provider provider.Provider `json:"provider"`
	Models   []provider.Model  `json:"models"`
}

// Store persists records.
type Store interface {
	// Providers returns an owner's records, oldest first.
	Providers(ctx context.Context, owner string) ([]Record, error)
	// SaveProvider adds a record, or replaces the one with its Provider.ID.
	SaveProvider(ctx context.Context, owner string, r Record) error
	DeleteProvider(ctx context.Context, owner, id string) error
}

// Options are what a Registry stands on. Keys, Proxy and Publish may be nil.
type Options struct {
	Store Store
	Paths paths.Paths
	// Keys is for sharing one store with other packages.
	Keys *keys.Store
	// Proxy returns the configured proxy, or "" to follow the system.
	Proxy func() string
	// Publish is told of each change once it is saved. It must not call the Registry.
	Publish func(owner string, e protocol.Event)
}

// Registry is the providers of one runtime.
type Registry struct {
	store    Store
	publish  func(owner string, e protocol.Event)
	keys     *keys.Store
	http     *http.Client
	launcher *ollama.Launcher
	probes   singleflight.Group
	local    localSetup
	// relisted has, by provider id, when a service was last asked for its models unprompted.
	relisted   sync.Map
	rejections rejections

	// changing is held from reading the records to saving one.
	changing sync.Mutex

	// lifetime ends, under starting, at Close, which then waits for background.
	lifetime   context.Context
	end        context.CancelFunc
	starting   sync.Mutex
	background sync.WaitGroup
}

// New returns a Registry, without touching the disk, the keyring or the network.
func New(options Options) *Registry {
	proxies := proxy.New(options.Proxy)
	r := &Registry{
		store: options.Store, publish: options.Publish, keys: options.Keys,
		http: proxies.Client(), launcher: &ollama.Launcher{Proxy: proxies.For},
	}
	if r.keys == nil {
		r.keys = keys.New(options.Paths)
	}
	if r.publish == nil {
		r.publish = func(string, protocol.Event) {}
	}
	r.lifetime, r.end = context.WithCancel(context.Background())
	return r
}

// Close ends background work, and any Ollama that the Registry started.
func (r *Registry) Close() {
	r.starting.Lock()
	r.end()
	r.starting.Unlock()
	r.background.Wait()
	r.launcher.Close()
	r.http.CloseIdleConnections()
}

// inBackground starts work, unless the Registry is closed.
func (r *Registry) inBackground(work func()) (started bool) {
	r.starting.Lock()
	defer r.starting.Unlock()
	if r.lifetime.Err() != nil {
		return false
	}
	r.background.Go(work)
	return true
}

// HTTP returns a client that follows the proxy settings and carries no key.
func (r *Registry) HTTP() *http.Client { return r.http }

// KeyPlace says where keys are kept: "OS keyring", or the path of a file.
func (r *Registry) KeyPlace() string { return r.keys.Place() }

// CheckProxy says what is wrong with a proxy setting, if anything.
func CheckProxy(address string) error { return proxy.Check(address) }

// List returns an owner's providers, oldest first.
func (r *Registry) List(ctx context.Context, owner string) ([]provider.Provider, error) {
	records, err := r.store.Providers(ctx, owner)
	providers := make([]provider.Provider, len(records))
	for i, record := range records {
		providers[i] = record.Provider
	}
	return providers, err
}

// Models returns the chat models of each provider in turn, its recommended one first.
func (r *Registry) Models(ctx context.Context, owner string) ([]provider.Model, error) {
	records, err := r.store.Providers(ctx, owner)
	models := []provider.Model{}
	for _, record := range records {
		models = append(models, record.Models...)
	}
	return models, err
}

func (r *Registry) find(ctx context.Context, owner, idOrName string) (Record, error) {
	records, err := r.store.Providers(ctx, owner)
	if err != nil {
		return Record{}, err
	}
	at := slices.IndexFunc(records, func(record Record) bool { return record.Provider.ID == idOrName })
	if at < 0 {
		at = indexOfName(records, idOrName)
	}
	if at < 0 {
		return Record{}, fault.New(fault.NotFound, "There is no provider %q. Run `parley provider list` to see them.", idOrName)
	}
	return records[at], nil
}

func indexOfName(records []Record, name string) int {
	return slices.IndexFunc(records, func(record Record) bool { return strings.EqualFold(record.Provider.Name, name) })
}

// save stores a record, with its models named after it, and announces it.
func (r *Registry) save(ctx context.Context, owner string, record Record) (provider.Provider, error) {
	name := record.Provider.Name
	record.Provider.ModelCount = len(record.Models)
	record.Models = append([]provider.Model{}, record.Models...)
	for i, model := range record.Models {
		record.Models[i].Provider, record.Models[i].Ref = name, name+"/"+model.ID
	}
	if err := r.store.SaveProvider(ctx, owner, record); err != nil {
		return provider.Provider{}, err
	}
	r.publish(owner, protocol.Event{Type: protocol.ProvidersChanged})
	return record.Provider, nil
}

func keyAccount(p provider.Provider) string { return p.ID + " " + provider.Origin(p.URL) }
