package registry

import (
	"context"
	"slices"
	"strings"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/provider"
	"parley/internal/provider/wire"
)

// maxNamedKeys is for each person and provider.
const maxNamedKeys = 20

// SetKey saves one of holder's own keys for a provider under a name, if the key works. An
// empty key forgets the name.
func (r *Registry) SetKey(ctx context.Context, owner string, holder access.Account, providerID, name, key string) (provider.Provider, error) {
	if name = strings.TrimSpace(name); name == "" || !validName(name) {
		return provider.Provider{}, fault.New(fault.BadName, "A key's name must be one line of 1 to %d characters, with no slash. Choose another.", maxName)
	}
	key, err := cleanKey(key)
	if err != nil {
		return provider.Provider{}, err
	}
	if len(key) >= 16 && strings.Contains(name, key) {
		return provider.Provider{}, invalid("the key also appears in its name, which is not kept secret")
	}
	name = holder.KeyName(name)
	checked, err := r.find(ctx, owner, providerID)
	switch held := checked.Provider.ShownTo(holder).KeyNames; {
	case err != nil || key == "":
	case !checked.Provider.HasKey && !holder.IsAdmin():
		// Any key would pass, and spare its holder the credits.
		err = invalid("it takes no key")
	case len(held) >= maxNamedKeys && !slices.Contains(held, name):
		err = invalid("you can keep %d keys for it; remove one first", maxNamedKeys)
	default:
		_, err = r.check(ctx, wire.Endpoint{Provider: checked.Provider, Key: key, HTTP: r.http}, checked.Models)
	}
	if err != nil {
		return provider.Provider{}, err
	}

	r.changing.Lock()
	defer r.changing.Unlock()
	record, err := r.find(ctx, owner, checked.Provider.ID)
	switch {
	case err != nil:
		return provider.Provider{}, err
	case key == "":
		return r.dropKey(ctx, owner, record, name)
	case keyAccount(record.Provider) != keyAccount(checked.Provider):
		return provider.Provider{}, invalid("its address changed while the key was being checked")
	default:
		return r.putKey(ctx, owner, record, name, key)
	}
}

func (r *Registry) putKey(ctx context.Context, owner string, record Record, name, key string) (provider.Provider, error) {
	p := record.Provider
	if err := r.keys.SetWithheld(ctx, namedKeyAccount(p, name), key); err != nil {
		return provider.Provider{}, err
	}
	if slices.Contains(p.KeyNames, name) {
		return p, nil
	}
	record.Provider.KeyNames = append(slices.Clip(p.KeyNames), name)
	saved, err := r.save(ctx, owner, record)
	if err != nil {
		r.forgetAccount(ctx, p, namedKeyAccount(p, name))
	}
	return saved, err
}

func (r *Registry) dropKey(ctx context.Context, owner string, record Record, name string) (provider.Provider, error) {
	p := record.Provider
	at := slices.Index(p.KeyNames, name)
	if at < 0 {
		return p, nil
	}
	record.Provider.KeyNames = slices.Concat(p.KeyNames[:at], p.KeyNames[at+1:])
	saved, err := r.save(ctx, owner, record)
	if err == nil {
		r.forgetAccount(ctx, p, namedKeyAccount(p, name))
	}
	return saved, err
}

// namedKey returns the key with the name, or for "" the main one. It never
// falls back on another, which would change who pays.
func (r *Registry) namedKey(ctx context.Context, p provider.Provider, name string) (string, error) {
	switch {
	case name == "":
		return r.key(ctx, p)
	case slices.Contains(p.KeyNames, name):
		return r.readKey(ctx, p, namedKeyAccount(p, name))
	default:
		return "", fault.New(fault.KeyNeeded,
			"%s has no key called %q. Add it in Settings → Providers, or choose another key for this agent.", p.Name, name).
			With("provider", p.Name).With("key", name)
	}
}

func namedKeyAccount(p provider.Provider, name string) string { return keyAccount(p) + " " + name }
