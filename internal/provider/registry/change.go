package registry

import (
	"cmp"
	"context"
	"reflect"
	"strings"
	"time"

	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/provider/catalogue"
	"parley/internal/provider/wire"
	"parley/internal/timeline"
)

const (
	checkPatience = 20 * time.Second
	// listPatience is for a list that it is possible to do without.
	listPatience = 4 * time.Second
)

// Add connects a provider. With check it refuses one whose key or address does
// not work now; without, it falls back on the catalogue for the models.
func (r *Registry) Add(ctx context.Context, owner string, draft provider.Draft, check bool) (provider.Provider, error) {
	endpoint, err := r.fromDraft(draft)
	if err != nil {
		return provider.Provider{}, err
	}
	var record Record
	if check {
		record, err = r.check(ctx, endpoint, nil)
	} else if record, err = list(ctx, endpoint, nil); err != nil {
		record, err = offline(endpoint), ctx.Err()
	}
	if err != nil {
		return provider.Provider{}, err
	}

	r.changing.Lock()
	defer r.changing.Unlock()
	records, err := r.store.Providers(ctx, owner)
	if err != nil {
		return provider.Provider{}, err
	}
	if strings.TrimSpace(draft.Name) != "" && indexOfName(records, endpoint.Name) >= 0 {
		return provider.Provider{}, nameTaken(endpoint.Name)
	}
	return r.insert(ctx, owner, records, record, endpoint.Key)
}

// insert saves a new provider under a name that none of records has.
func (r *Registry) insert(ctx context.Context, owner string, records []Record, record Record, key string) (provider.Provider, error) {
	record.Provider.ID = timeline.NewID()
	record.Provider.Name = freeName(records, record.Provider.Name)
	if key != "" {
		if err := r.keys.SetWithheld(ctx, keyAccount(record.Provider), key); err != nil {
			return provider.Provider{}, err
		}
	}
	saved, err := r.save(ctx, owner, record)
	if err != nil {
		r.forgetKeys(ctx, record.Provider)
		return saved, err
	}
	r.rejections.note(owner, saved, false)
	return saved, nil
}

// Update changes a provider, if it then works. An empty name, kind or address
// keeps the old one, and so does an empty key unless the origin changes.
func (r *Registry) Update(ctx context.Context, owner, id string, draft provider.Draft) (provider.Provider, error) {
	old, err := r.find(ctx, owner, id)
	if err != nil {
		return provider.Provider{}, err
	}
	draft.Name = cmp.Or(strings.TrimSpace(draft.Name), old.Provider.Name)
	if cmp.Or(draft.Preset, old.Provider.Preset) == old.Provider.Preset {
		draft.Kind = cmp.Or(draft.Kind, old.Provider.Kind)
		draft.URL = cmp.Or(strings.TrimSpace(draft.URL), old.Provider.URL)
	}
	var earlier []provider.Model
	if provider.Origin(draft.URL) == provider.Origin(old.Provider.URL) {
		earlier = old.Models
		if draft.Kind == old.Provider.Kind {
			draft.Preset = cmp.Or(draft.Preset, old.Provider.Preset)
		}
		if strings.TrimSpace(draft.Key) == "" {
			if draft.Key, err = r.key(ctx, old.Provider); err != nil {
				return provider.Provider{}, err
			}
		}
	}
	endpoint, err := r.fromDraft(draft)
	if err != nil {
		return provider.Provider{}, err
	}
	endpoint.ID = old.Provider.ID
	record, err := r.check(ctx, endpoint, earlier)
	if err != nil {
		return provider.Provider{}, err
	}
	return r.replace(ctx, owner, record, endpoint.Key)
}

func (r *Registry) replace(ctx context.Context, owner string, record Record, key string) (provider.Provider, error) {
	r.changing.Lock()
	defer r.changing.Unlock()
	old, err := r.find(ctx, owner, record.Provider.ID)
	if err != nil {
		return provider.Provider{}, err
	}
	records, err := r.store.Providers(ctx, owner)
	if err != nil {
		return provider.Provider{}, err
	}
	if at := indexOfName(records, record.Provider.Name); at >= 0 && records[at].Provider.ID != old.Provider.ID {
		return provider.Provider{}, nameTaken(record.Provider.Name)
	}
	if key != "" {
		if err := r.keys.SetWithheld(ctx, keyAccount(record.Provider), key); err != nil {
			return provider.Provider{}, err
		}
	}
	moved := keyAccount(old.Provider) != keyAccount(record.Provider)
	if !moved {
		record.Provider.KeyNames = old.Provider.KeyNames
	}
	saved, err := r.save(ctx, owner, record)
	if moved {
		unused := old.Provider
		if err != nil {
			unused = record.Provider
		}
		r.forgetKeys(ctx, unused)
	}
	return saved, err
}

// Remove disconnects a provider and deletes its keys.
func (r *Registry) Remove(ctx context.Context, owner, idOrName string) error {
	r.changing.Lock()
	defer r.changing.Unlock()
	record, err := r.find(ctx, owner, idOrName)
	if err != nil {
		return err
	}
	if err := r.store.DeleteProvider(ctx, owner, record.Provider.ID); err != nil {
		return err
	}
	r.forgetKeys(ctx, record.Provider)
	r.publish(owner, protocol.Event{Type: protocol.ProvidersChanged})
	return nil
}

// Refresh checks a provider and lists its models again. A failure keeps the old list.
func (r *Registry) Refresh(ctx context.Context, owner, idOrName string) (provider.Provider, error) {
	old, err := r.find(ctx, owner, idOrName)
	if err != nil {
		return provider.Provider{}, err
	}
	key, err := r.key(ctx, old.Provider)
	if err != nil {
		return provider.Provider{}, err
	}
	fresh, err := r.check(ctx, wire.Endpoint{Provider: old.Provider, Key: key, HTTP: r.http}, old.Models)
	if err != nil {
		return provider.Provider{}, err
	}
	return r.amend(ctx, owner, old.Provider, func(Record) Record { return fresh })
}

// amend saves what was learnt about a provider, unless that is nothing new or
// the provider was changed in the meantime.
func (r *Registry) amend(ctx context.Context, owner string, asked provider.Provider, change func(Record) Record) (provider.Provider, error) {
	r.changing.Lock()
	defer r.changing.Unlock()
	current, err := r.find(ctx, owner, asked.ID)
	if err != nil || !reflect.DeepEqual(current.Provider, asked) {
		return current.Provider, err
	}
	if changed := change(current); !reflect.DeepEqual(changed, current) {
		return r.save(ctx, owner, changed)
	}
	return current.Provider, nil
}

func (r *Registry) check(ctx context.Context, endpoint wire.Endpoint, earlier []provider.Model) (Record, error) {
	if err := r.wake(ctx, endpoint.Provider); err != nil {
		return Record{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, checkPatience)
	defer cancel()
	listing, err := catalogue.Check(ctx, endpoint, earlier)
	return recordOf(endpoint, listing), err
}

func list(ctx context.Context, endpoint wire.Endpoint, earlier []provider.Model) (Record, error) {
	ctx, cancel := context.WithTimeout(ctx, listPatience)
	defer cancel()
	listing, err := catalogue.List(ctx, endpoint, earlier)
	return recordOf(endpoint, listing), err
}

func recordOf(endpoint wire.Endpoint, listing catalogue.Listing) Record {
	endpoint.Preset, endpoint.ModelCount = listing.Preset, len(listing.Models)
	return Record{Provider: endpoint.Provider, Models: listing.Models}
}

func offline(endpoint wire.Endpoint) Record {
	return Record{Provider: endpoint.Provider, Models: catalogue.Offline(endpoint.Provider)}
}
