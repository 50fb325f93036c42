package credit

import (
	"cmp"
	"context"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/store"
	"parley/internal/timeline"
)

var errNoCredits = fault.New(fault.NoCredits, "You have no credits left, so ask an administrator for more and then try again.")

// tab meters one person's requests to one model, one after another.
type tab struct {
	*Meter
	owner  string
	agent  agent.Agent
	server provider.Provider
	model  provider.Model
	// price is as it was when the request was admitted.
	price protocol.ModelPrice
}

// Tab returns the meter for the requests that an agent makes to a model, in a conversation that owner started.
func (m *Meter) Tab(owner string, a agent.Agent, server provider.Provider, model provider.Model) provider.Meter {
	return &tab{Meter: m, owner: owner, agent: a, server: server, model: model}
}

func (t *tab) paysCredits() bool { return t.owner != access.House && t.agent.Keys[t.server.ID] == "" }

// costless reports whether the house has nothing to pay: the price is zero, or there is none and the model runs here.
func (t *tab) costless() bool {
	if t.price.Source != protocol.PriceDefault {
		return t.costRate() == protocol.Rate{}
	}
	// Any other server on the private network may be a gateway to a paid one.
	preset, known := provider.FindPreset(t.server.Preset)
	return known && !preset.NeedsKey && t.model.Local
}

// costRate puts the catalogue first, since what members pay may be more or less than what the house does.
func (t *tab) costRate() protocol.Rate { return *cmp.Or(catalogueRate(t.model), &t.price.Rate) }

func (t *tab) Admit(ctx context.Context) (err error) {
	if !t.People.Get(t.owner).Active() {
		return access.ErrSignedOut
	} else if key := t.agent.Keys[t.server.ID]; !t.People.Get(access.KeyHolder(key)).Active() {
		return fault.New(fault.KeyNeeded, "This agent's key for %s belongs to a disabled account. Choose another key in its editor.", t.server.Name).
			With("provider", t.server.Name)
	} else if t.price, err = t.priceOf(ctx, t.model); err != nil {
		return err
	}
	switch {
	case t.owner == access.House && !t.costless():
		return t.checkBudget(ctx)
	case t.paysCredits() && t.price.Rate != protocol.Rate{}:
		balance, err := t.balance(ctx, t.owner)
		if err == nil && balance <= 0 {
			err = errNoCredits
		}
		return err
	}
	return nil
}

func (t *tab) Count(count provider.Count) {
	request := metered(t.owner, t.agent, t.model.Ref, count)
	request.Estimated = oneIf(count.Estimated)
	switch {
	case count.Cost != nil || t.costless():
	case t.price.Source == protocol.PriceDefault:
		request.Unpriced, request.Budgeted = 1, priceFor(count, t.price.Rate)
	default:
		request.Cost = priceFor(count, t.costRate())
		request.Budgeted = request.Cost
	}
	if t.paysCredits() {
		request.Charged = priceFor(count, t.price.Rate)
	}
	t.record(request)
}

// AdmitCoding refuses a coding agent's turn. Such an agent has a sign-in of its own, so it costs no credits.
func (m *Meter) AdmitCoding(ctx context.Context, owner string) error {
	if owner != access.House {
		return nil
	}
	return m.checkBudget(ctx)
}

// CountCoding takes what a coding agent reports, once its turn has that. Tokens and cost come apart, and the tokens count as a request.
func (m *Meter) CountCoding(owner string, a agent.Agent, turn timeline.Turn, report timeline.Usage) {
	request := metered(owner, a, turn.ModelName, provider.Count{Input: report.Input, CacheRead: report.Cached, Output: report.Output, Cost: report.Cost})
	request.Requests, request.Unpriced = oneIf(report.Cost == nil), oneIf(turn.Usage.Cost == nil)
	if request.Tally != (protocol.Tally{}) {
		m.record(request)
	}
}

// metered is a request as its server has told of it.
func metered(owner string, a agent.Agent, model string, count provider.Count) store.Metered {
	request := store.Metered{At: timeline.Now(), AgentName: a.Name, Use: store.Use{Owner: owner, Agent: a.ID, Model: model, Tally: protocol.Tally{
		Requests: 1, Input: tokens(count.Input), Cached: tokens(count.CacheRead), Output: tokens(count.Output),
	}}}
	if count.Cost != nil {
		request.Cost, request.Budgeted = fromDollars(*count.Cost), fromDollars(*count.Cost)
	}
	return request
}

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}
