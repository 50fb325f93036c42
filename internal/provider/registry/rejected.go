package registry

import (
	"slices"
	"strings"
	"sync"

	"parley/internal/fault"
	"parley/internal/provider"
)

// rejections remembers the providers whose key, found in the environment, was rejected.
type rejections struct {
	mu      sync.Mutex
	byOwner map[string][]provider.Provider
}

// note records whether the latest key for p's server was rejected.
func (r *rejections) note(owner string, p provider.Provider, rejected bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byOwner == nil {
		r.byOwner = map[string][]provider.Provider{}
	}
	r.byOwner[owner] = slices.DeleteFunc(r.byOwner[owner], func(noted provider.Provider) bool { return server(noted) == server(p) })
	if rejected {
		r.byOwner[owner] = append(r.byOwner[owner], p)
	}
}

// Rejected names the providers that Discover left out because they rejected
// their key, and that have not been connected since.
func (r *Registry) Rejected(owner string) []string {
	r.rejections.mu.Lock()
	defer r.rejections.mu.Unlock()
	names := []string{}
	for _, p := range r.rejections.byOwner[owner] {
		names = append(names, p.Name)
	}
	return names
}

func (r *Registry) noModel(owner string) error {
	names := strings.Join(r.Rejected(owner), ", ")
	if names == "" {
		return fault.New(fault.NoModel, "No model is connected. Add a provider in Settings → Providers, or with `parley provider add`.")
	}
	return fault.New(fault.NoModel, "No model is connected: the key found in the environment for %s was rejected. "+
		"Correct the variable, or add a provider in Settings → Providers or with `parley provider add`.", names).With("rejected", names)
}
