package credit

import (
	"cmp"
	"context"
	"strings"
	"time"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/store"
)

// Budget returns the local owner's, for the calendar month on this machine.
func (m *Meter) Budget(ctx context.Context) (protocol.MonthlyBudget, error) {
	limit, err := m.Store.MonthlyBudget(ctx, access.House)
	spent, spentErr := m.spentThisMonth(ctx)
	fallback, priceErr := m.priceOf(ctx, provider.Model{Ref: protocol.DefaultPrice})
	return protocol.MonthlyBudget{Limit: limit, Spent: spent, Default: fallback.Rate}, cmp.Or(err, spentErr, priceErr)
}

// SetBudget takes US dollars, or nothing to switch it off.
func (m *Meter) SetBudget(ctx context.Context, dollars string) error {
	var limit *protocol.Money
	if strings.TrimSpace(dollars) != "" {
		amount, err := parse(dollars, protocol.Dollar, 0, mostAmount)
		if limit = &amount; err != nil {
			return err
		}
	}
	defer m.announce(access.House)
	return m.Store.Write(ctx, func(tx *store.Tx) error { return tx.SaveMonthlyBudget(access.House, limit) })
}

func (m *Meter) checkBudget(ctx context.Context) error {
	limit, err := m.Store.MonthlyBudget(ctx, access.House)
	if limit == nil {
		return err
	}
	spent, err := m.spentThisMonth(ctx)
	if amount := "US$" + limit.In(protocol.Dollar); err == nil && spent >= *limit {
		return fault.New(fault.BudgetSpent, "This month's budget of %s is used up, so raise it on the Usage page or with `parley credits budget`, or wait until next month.", amount).
			With("amount", amount)
	}
	return err
}

func (m *Meter) spentThisMonth(ctx context.Context) (protocol.Money, error) {
	if err := m.settle(ctx, access.House); err != nil {
		return 0, err
	}
	year, month, _ := time.Now().Date()
	return m.Store.Budgeted(ctx, access.House, startOf(time.Date(year, month, 1, 0, 0, 0, 0, time.UTC), time.Local))
}
