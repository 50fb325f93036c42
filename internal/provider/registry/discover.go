package registry

import (
	"context"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
	"sync"

	"parley/internal/fault"
	"parley/internal/provider"
	"parley/internal/provider/catalogue"
	"parley/internal/provider/wire"
)

// finding is a candidate that is worth keeping, or whose key was rejected.
type finding struct {
	record   Record
	key      string
	rejected bool
}

// Discover adds the candidates that are new and usable, and returns all of the
// owner's providers. One with a key is added unless the key is rejected, so
// that a first run works offline; one without must be running and have a model.
func (r *Registry) Discover(ctx context.Context, owner string, candidates []provider.Draft) ([]provider.Provider, error) {
	known, err := r.store.Providers(ctx, owner)
	if err != nil {
		return nil, err
	}
	findings := make([]*finding, len(candidates))
	var group sync.WaitGroup
	for i, candidate := range candidates {
		endpoint, err := r.fromDraft(candidate)
		if err != nil {
			slog.Warn("a provider found in the environment cannot be used", "preset", candidate.Preset, "error", err)
			continue
		}
		if at := indexOfServer(known, endpoint.Provider); at >= 0 {
			group.Go(func() { r.relist(ctx, owner, known[at], false) })
		} else {
			group.Go(func() { findings[i] = r.probeOnce(ctx, endpoint) })
		}
	}
	group.Wait()
	for _, found := range findings {
		switch {
		case found == nil:
		case found.rejected:
			r.rejections.note(owner, found.record.Provider, true)
		default:
			if _, err := r.adopt(ctx, owner, *found); err != nil {
				return nil, err
			}
		}
	}
	return r.List(ctx, owner)
}

// probeOnce shares one probe among the commands that start together.
func (r *Registry) probeOnce(ctx context.Context, endpoint wire.Endpoint) *finding {
	identity := fmt.Sprint(endpoint.Provider, endpoint.Key)
	select {
	case result := <-r.probes.DoChan(identity, func() (any, error) { return r.probe(r.lifetime, endpoint), nil }):
		return result.Val.(*finding)
	case <-ctx.Done():
		return nil
	}
}

func (r *Registry) probe(ctx context.Context, endpoint wire.Endpoint) *finding {
	ctx, cancel := context.WithTimeout(ctx, listPatience)
	defer cancel()
	record, err := list(ctx, endpoint, nil)
	if err == nil && endpoint.Preset == provider.PresetOpenRouter {
		if keyErr := catalogue.CheckRouterKey(ctx, endpoint); fault.Is(keyErr, fault.BadKey) {
			err = keyErr
		}
	}
	if endpoint.Preset == provider.PresetOllama {
		r.local.noteServer(endpoint.URL, err == nil)
	}
	switch {
	case endpoint.Key == "" && (err != nil || len(record.Models) == 0):
		return nil
	case fault.Is(err, fault.BadKey):
		slog.Warn("a key found in the environment was rejected", "provider", endpoint.Name)
		return &finding{record: Record{Provider: endpoint.Provider}, rejected: true}
	case err != nil:
		record = offline(endpoint)
	}
	return &finding{record: record, key: endpoint.Key}
}

// adopt adds a provider unless its server is connected already, and returns the one that stands for it.
func (r *Registry) adopt(ctx context.Context, owner string, found finding) (provider.Provider, error) {
	r.changing.Lock()
	defer r.changing.Unlock()
	records, err := r.store.Providers(ctx, owner)
	if err != nil {
		return provider.Provider{}, err
	}
	if at := indexOfServer(records, found.record.Provider); at >= 0 {
		return records[at].Provider, nil
	}
	return r.insert(ctx, owner, records, found.record, found.key)
}

func indexOfServer(records []Record, p provider.Provider) int {
	return slices.IndexFunc(records, func(record Record) bool { return server(record.Provider) == server(p) })
}

// server is the same for every way of writing one API's address.
func server(p provider.Provider) string {
	root, _ := provider.APIURL(p.Kind, p.URL, "")
	parsed, err := url.Parse(root)
	if err != nil || !provider.IsLoopback(parsed.Hostname()) {
		return root
	}
	return "loopback:" + parsed.Port() + parsed.Path
}
