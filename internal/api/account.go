package api

import (
	"context"

	"parley/internal/access"
	"parley/internal/protocol"
)

// Accounts are the people who use this runtime.
type Accounts struct{ caller }

func (Accounts) forMembers() []string { return []string{"Me", "List"} }

// Me says who is asking.
func (s Accounts) Me(context.Context) (protocol.Me, error) {
	return protocol.Me{Account: s.account(), Team: s.backend.People.Team(), Owner: s.owner == access.House}, nil
}

// List returns everyone, oldest first. Only an administrator sees what others have been granted.
func (s Accounts) List(context.Context) (all []access.Account, _ error) {
	for _, a := range s.backend.People.All() {
		if !s.account().IsAdmin() {
			a.Powers = []access.Power{}
		}
		all = append(all, a)
	}
	return all, nil
}

// Add makes an account. SignIns.Invite gives the link with which it gets a password.
func (s Accounts) Add(ctx context.Context, asked protocol.NewAccount) (access.Account, error) {
	if err := s.person(); err != nil {
		return access.Account{}, err
	}
	return s.backend.People.Add(ctx, asked.Name, asked.Admin)
}

// Change renames an account, changes its role, or disables it.
func (s Accounts) Change(ctx context.Context, change protocol.AccountChange) (access.Account, error) {
	if err := s.person(); err != nil {
		return access.Account{}, err
	}
	return s.backend.People.Change(ctx, change.ID, func(a *access.Account) {
		setIf(&a.Name, change.Name)
		setIf(&a.Admin, change.Admin)
		setIf(&a.Disabled, change.Disabled)
	})
}

func setIf[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}
