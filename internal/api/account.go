package api

import (
	"context"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/protocol"
)

// Accounts are the people who use this runtime.
type Accounts struct{ caller }

func (Accounts) forMembers() []string { return []string{"Me", "List"} }

// Me says who is asking.
func (s Accounts) Me(context.Context) (protocol.Me, error) {
	served := s.backend.Address().Reach != protocol.NotServed
	return protocol.Me{Served: served, Account: s.account(), Team: s.backend.People.Team(), Owner: s.owner == access.House}, nil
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
	if account, _ := s.backend.People.Find(change.ID); account.ID == access.House && s.owner != access.House {
		return access.Account{}, agent.OwnerOnly(account.Name)
	}
	return s.backend.People.Change(ctx, change.ID, func(a *access.Account) {
		setIf(&a.Name, change.Name)
		setIf(&a.Admin, change.Admin)
		setIf(&a.Disabled, change.Disabled)
	})
}

// Grant gives a member one way to act on the host, or takes it away, which stops their running turns.
func (s Accounts) Grant(ctx context.Context, grant protocol.PowerGrant) (access.Account, error) {
	if err := s.person(); err != nil {
		return access.Account{}, err
	}
	return s.backend.Agents.Grant(ctx, s.owner, grant)
}

func setIf[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}
