package registry

import (
	"context"
	"log/slog"

	"parley/internal/fault"
	"parley/internal/provider"
)

func (r *Registry) key(ctx context.Context, p provider.Provider) (string, error) {
	if !p.HasKey {
		return "", nil
	}
	return r.readKey(ctx, p, keyAccount(p))
}

func (r *Registry) readKey(ctx context.Context, p provider.Provider, account string) (string, error) {
	key, err := r.keys.Get(ctx, account)
	if fault.Is(err, fault.KeyUnavailable) || fault.Is(err, fault.KeyGone) {
		return "", fault.From(err).With("provider", p.Name)
	}
	return key, err
}

func (r *Registry) forgetKeys(ctx context.Context, p provider.Provider) {
	if p.HasKey {
		r.forgetAccount(ctx, p, keyAccount(p))
	}
	for _, name := range p.KeyNames {
		r.forgetAccount(ctx, p, namedKeyAccount(p, name))
	}
}

// forgetAccount only logs a failure: a key that is left behind can no longer be used.
func (r *Registry) forgetAccount(ctx context.Context, p provider.Provider, account string) {
	if err := r.keys.Delete(context.WithoutCancel(ctx), account); err != nil {
		slog.Warn("a key that is no longer used could not be deleted", "provider", p.Name, "error", err)
	}
}
