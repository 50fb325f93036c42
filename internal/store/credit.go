package store

import (
	"context"
	"errors"

	"parley/internal/protocol"
	"parley/internal/store/db"
	"parley/internal/timeline"
)

// Balance reads one row, however long the ledger is.
func (s *Store) Balance(ctx context.Context, owner string) (protocol.Money, error) {
	balance, err := s.read.Balance(ctx, owner)
	return protocol.Money(balance), unlessAbsent(err)
}

// GrantCredits enters a grant in the ledger.
func (tx *Tx) GrantCredits(owner, grantor string, amount protocol.Money, note string) error {
	return tx.appendEntry(db.AppendEntryParams{Owner: owner, At: int64(timeline.Now()), Amount: int64(amount), Grantor: grantor, Note: note})
}

func (tx *Tx) appendEntry(entry db.AppendEntryParams) error {
	balance, err := tx.q.Balance(tx.ctx, entry.Owner)
	last, lastErr := tx.q.LastEntry(tx.ctx)
	if err = errors.Join(unlessAbsent(err), lastErr); err != nil {
		return err
	}
	entry.ID, entry.Balance = last+1, balance+entry.Amount
	return tx.q.AppendEntry(tx.ctx, entry)
}

// Ledger returns entries before one, newest first. Their Grantor and Agent are ids.
func (s *Store) Ledger(ctx context.Context, owner string, before int64, limit int) ([]protocol.LedgerEntry, error) {
	rows, err := s.read.Ledger(ctx, owner, before, int64(limit))
	entries := make([]protocol.LedgerEntry, len(rows))
	for i, r := range rows {
		entries[i] = protocol.LedgerEntry{
			ID: r.ID, At: timeline.Time(r.At), Amount: protocol.Money(r.Amount), Balance: protocol.Money(r.Balance), Grantor: r.Grantor, Note: r.Note,
			Agent: r.Agent.String, Model: r.Model.String, Tokens: r.Input.Int64 + r.Output.Int64, Estimated: r.Estimated.Int64 > 0,
		}
	}
	return entries, explain(err)
}

// Price returns the one that was set for a model, if any.
func (s *Store) Price(ctx context.Context, model string) (*protocol.Rate, error) {
	row, err := s.read.Price(ctx, model)
	if err != nil {
		return nil, unlessAbsent(err)
	}
	return new(rateOf(row)), nil
}

// Prices returns all that were set, by model.
func (s *Store) Prices(ctx context.Context) (map[string]*protocol.Rate, error) {
	rows, err := s.read.Prices(ctx)
	rates := map[string]*protocol.Rate{}
	for _, row := range rows {
		rates[row.Model] = new(rateOf(row))
	}
	return rates, explain(err)
}

// SavePrice sets a model's, or with nil removes it.
func (tx *Tx) SavePrice(model string, r *protocol.Rate) error {
	if r == nil {
		return tx.q.DeletePrice(tx.ctx, model)
	}
	return tx.q.SavePrice(tx.ctx, db.SavePriceParams{
		Model: model, Input: int64(r.Input), Output: int64(r.Output), CacheRead: int64(r.CacheRead), CacheWrite: int64(r.CacheWrite),
	})
}

// RenamePrices keeps those of a provider's models when it gets another name.
func (tx *Tx) RenamePrices(from, to string) error { return tx.q.RenamePrices(tx.ctx, to, from) }

func rateOf(r db.Price) protocol.Rate {
	return protocol.Rate{
		Input: protocol.Money(r.Input), Output: protocol.Money(r.Output), CacheRead: protocol.Money(r.CacheRead), CacheWrite: protocol.Money(r.CacheWrite),
	}
}

// MonthlyBudget returns the owner's, if there is one.
func (s *Store) MonthlyBudget(ctx context.Context, owner string) (*protocol.Money, error) {
	limit, err := s.read.MonthlyBudget(ctx, owner)
	if err != nil {
		return nil, unlessAbsent(err)
	}
	return new(protocol.Money(limit)), nil
}

// SaveMonthlyBudget sets it, or with nil removes it.
func (tx *Tx) SaveMonthlyBudget(owner string, limit *protocol.Money) error {
	if limit == nil {
		return tx.q.DeleteMonthlyBudget(tx.ctx, owner)
	}
	return tx.q.SaveMonthlyBudget(tx.ctx, owner, int64(*limit))
}
