package credit

import (
	"context"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/store"
)

// Reader is who asks for figures, with the agents that they have.
type Reader struct {
	Account string
	Agents  []agent.Offer
}

// subject returns the account that a reader asks about. A member learns nothing of another, not even whether it exists.
func (m *Meter) subject(reader Reader, idOrName string) (access.Account, error) {
	account, err := m.People.Find(idOrName)
	if account.ID != reader.Account && !m.People.Get(reader.Account).IsAdmin() {
		return access.Account{}, access.ErrAdminsOnly
	}
	return account, err
}

// scope returns whose usage a query is about.
func (m *Meter) scope(reader Reader, asked string) (owner string, _ error) {
	if asked != "" {
		account, err := m.subject(reader, asked)
		return account.ID, err
	} else if m.People.Get(reader.Account).IsAdmin() {
		return store.Everyone, nil
	}
	return reader.Account, nil
}

// agentNames has, by id, only the agents that the reader has or has used. That holds for administrators too.
func (m *Meter) agentNames(ctx context.Context, reader Reader) (map[string]string, error) {
	names, err := m.Store.UsedAgents(ctx, reader.Account)
	for _, offer := range reader.Agents {
		names[offer.Agent.ID] = offer.Agent.Name
	}
	return names, err
}
