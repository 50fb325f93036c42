// Package people keeps the accounts. They are held in memory, so that every call can be checked against them as they are now.
package people

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/store"
	"parley/internal/timeline"
)

// Register is safe for concurrent use.
type Register struct {
	store *store.Store
	all   atomic.Pointer[[]access.Account]

	// changing is held from reading the accounts to telling the listeners.
	changing  sync.Mutex
	listeners []func(before, after access.Account)
}

// Open reads the accounts.
func Open(ctx context.Context, data *store.Store) (*Register, error) {
	all, err := data.Accounts(ctx)
	r := &Register{store: data}
	r.all.Store(&all)
	return r, err
}

// OnChange has listen called after each commit. It must not change an account.
func (r *Register) OnChange(listen func(before, after access.Account)) {
	r.changing.Lock()
	defer r.changing.Unlock()
	r.listeners = append(r.listeners, listen)
}

// All returns the accounts, oldest first, for reading only.
func (r *Register) All() []access.Account { return *r.all.Load() }

// Team reports whether there is anyone but the local owner.
func (r *Register) Team() bool { return len(r.All()) > 1 }

// Get returns an account, or the zero one.
func (r *Register) Get(id string) access.Account {
	return r.first(func(a access.Account) bool { return a.ID == id })
}

// Named returns the account with that name, whatever its case, or the zero one.
func (r *Register) Named(name string) access.Account {
	name, _ = agent.CleanName(name)
	return r.first(func(a access.Account) bool { return strings.EqualFold(a.Name, name) })
}

// Find returns the account with that id or name.
func (r *Register) Find(idOrName string) (access.Account, error) {
	for _, found := range []access.Account{r.Get(idOrName), r.Named(idOrName)} {
		if found.ID != "" {
			return found, nil
		}
	}
	return access.Account{}, fault.New(fault.NotFound, "There is no account named %q. `parley account list` shows them.", idOrName)
}

func (r *Register) first(matches func(access.Account) bool) access.Account {
	all := r.All()
	if at := slices.IndexFunc(all, matches); at >= 0 {
		return all[at]
	}
	return access.Account{}
}

// Add makes an account, with one agent of its own. It cannot sign in until it has a password.
func (r *Register) Add(ctx context.Context, name string, admin bool) (access.Account, error) {
	r.changing.Lock()
	defer r.changing.Unlock()
	account := access.Account{ID: timeline.NewID(), Name: name, Admin: admin}
	return r.save(ctx, access.Account{}, account, func(tx *store.Tx) error { return tx.SaveAgents(agent.First(account.ID)) })
}

// Change saves an account as amend leaves it, with further steps in the same commit.
func (r *Register) Change(ctx context.Context, idOrName string, amend func(*access.Account), also ...func(*store.Tx) error) (access.Account, error) {
	r.changing.Lock()
	defer r.changing.Unlock()
	before, err := r.Find(idOrName)
	if err != nil {
		return before, err
	}
	after := before
	after.Powers = slices.Clone(before.Powers)
	if amend(&after); before.ID == access.House && !after.IsAdmin() {
		return before, fault.New(fault.OwnerStays, "The owner of this machine is always an administrator, and cannot be disabled.")
	}
	after.ID = before.ID
	return r.save(ctx, before, after, also...)
}

func (r *Register) save(ctx context.Context, before, after access.Account, also ...func(*store.Tx) error) (_ access.Account, err error) {
	if after.Name, err = agent.CleanName(after.Name); err != nil {
		return before, err
	} else if other := r.Named(after.Name); other.ID != "" && other.ID != after.ID {
		return before, agent.NameTaken(after.Name)
	}
	after.Powers = append([]access.Power{}, after.Powers...)
	// Not ended by a caller who leaves, or the commit might go unnoticed here.
	err = r.store.Write(context.WithoutCancel(ctx), func(tx *store.Tx) error {
		err := tx.SaveAccount(after)
		for i := 0; err == nil && i < len(also); i++ {
			err = also[i](tx)
		}
		return err
	})
	if err != nil {
		return before, err
	}
	all := slices.Clone(r.All())
	if at := slices.IndexFunc(all, func(a access.Account) bool { return a.ID == after.ID }); at >= 0 {
		all[at] = after
	} else {
		all = append(all, after)
	}
	r.all.Store(&all)
	for _, listen := range r.listeners {
		listen(before, after)
	}
	return after, nil
}
