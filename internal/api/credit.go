package api

import (
	"cmp"
	"context"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/protocol"
)

// Credits are what people pay with for the house key.
type Credits struct{ caller }

func (Credits) forMembers() []string { return []string{"Ledger", "Prices"} }

// Ledger returns a balance with a page of its entries. A member can read only their own.
func (s Credits) Ledger(ctx context.Context, read protocol.LedgerRead) (protocol.Ledger, error) {
	reader, err := s.reader(ctx)
	if err != nil {
		return protocol.Ledger{}, err
	}
	return s.backend.Meter.Ledger(ctx, reader, read)
}

// Balances returns everyone's but the local owner's, who pays no credits.
func (s Credits) Balances(ctx context.Context) ([]protocol.Balance, error) {
	return s.backend.Meter.Balances(ctx)
}

// Grant gives credits, or with a negative number takes them back.
func (s Credits) Grant(ctx context.Context, grant protocol.CreditGrant) (protocol.Balance, error) {
	if err := s.person(); err != nil {
		return protocol.Balance{}, err
	}
	return s.backend.Meter.Grant(ctx, s.owner, grant)
}

// Prices returns the default price, and then each model's.
func (s Credits) Prices(ctx context.Context) ([]protocol.ModelPrice, error) {
	return s.backend.Meter.Prices(ctx)
}

// SetPrice sets or resets a model's price, or the default.
func (s Credits) SetPrice(ctx context.Context, change protocol.PriceChange) error {
	if err := s.person(); err != nil {
		return err
	}
	if change.Model != protocol.DefaultPrice {
		// The price of a model whose provider has gone can still be reset.
		model, err := s.backend.Providers.Resolve(ctx, access.House, change.Model)
		if change.Model = cmp.Or(model.Ref, change.Model); err != nil && !change.Reset {
			return err
		}
	}
	return s.backend.Meter.SetPrice(ctx, change)
}

// Budget returns the local owner's monthly budget, to them alone.
func (s Credits) Budget(ctx context.Context) (protocol.MonthlyBudget, error) {
	if s.owner != access.House {
		return protocol.MonthlyBudget{}, errOwnersBudget
	}
	return s.backend.Meter.Budget(ctx)
}

// SetBudget changes it, or switches it off.
func (s Credits) SetBudget(ctx context.Context, change protocol.BudgetChange) error {
	if s.owner != access.House {
		return errOwnersBudget
	} else if err := s.person(); err != nil {
		return err
	}
	return s.backend.Meter.SetBudget(ctx, change.Dollars)
}

var errOwnersBudget = fault.BadRequest("only the owner of this machine has a monthly budget")
