package credit

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/store"
)

// usualRate is the default price until one is set. It is that of a large model, so that a guess errs on the house's side.
var usualRate = protocol.Rate{Input: 3 * protocol.Dollar, Output: 15 * protocol.Dollar, CacheRead: 3 * protocol.Dollar, CacheWrite: 3 * protocol.Dollar}

func catalogueRate(model provider.Model) *protocol.Rate {
	p := model.Price
	if p == nil {
		return nil
	}
	return &protocol.Rate{
		Input: fromDollars(p.Input), Output: fromDollars(p.Output),
		CacheRead: fromDollars(cmp.Or(p.CacheRead, p.Input)), CacheWrite: fromDollars(cmp.Or(p.CacheWrite, p.Input)),
	}
}

// choose picks among the model's own price and the default, either of which may not have been set.
func choose(model provider.Model, set, fallback *protocol.Rate) protocol.ModelPrice {
	if set != nil {
		return protocol.ModelPrice{Model: model.Ref, Rate: *set, Source: protocol.PriceSet}
	} else if listed := catalogueRate(model); listed != nil {
		return protocol.ModelPrice{Model: model.Ref, Rate: *listed, Source: protocol.PriceCatalogue}
	}
	return protocol.ModelPrice{Model: model.Ref, Rate: *cmp.Or(fallback, &usualRate), Source: protocol.PriceDefault}
}

func (m *Meter) priceOf(ctx context.Context, model provider.Model) (protocol.ModelPrice, error) {
	set, err := m.Store.Price(ctx, model.Ref)
	fallback, fallbackErr := m.Store.Price(ctx, protocol.DefaultPrice)
	return choose(model, set, fallback), cmp.Or(err, fallbackErr)
}

// Prices returns the default, those of the connected models, and then any others that were set.
func (m *Meter) Prices(ctx context.Context) (prices []protocol.ModelPrice, _ error) {
	models, err := m.Models(ctx)
	set, setErr := m.Store.Prices(ctx)
	fallback := set[protocol.DefaultPrice]
	for _, model := range slices.Insert(models, 0, provider.Model{Ref: protocol.DefaultPrice}) {
		prices = append(prices, choose(model, set[model.Ref], fallback))
		delete(set, model.Ref)
	}
	for _, ref := range slices.Sorted(maps.Keys(set)) {
		prices = append(prices, choose(provider.Model{Ref: ref}, set[ref], nil))
	}
	return prices, cmp.Or(err, setErr)
}

// SetPrice holds from the next request on. The change's model is spelled as its Ref.
func (m *Meter) SetPrice(ctx context.Context, change protocol.PriceChange) (err error) {
	var rate *protocol.Rate
	if !change.Reset {
		read := func(typed string) protocol.Money {
			amount, refusal := parse(typed, protocol.Dollar, 0, mostRate)
			err = cmp.Or(err, refusal)
			return amount
		}
		orInput := func(typed string) string { return cmp.Or(strings.TrimSpace(typed), change.Input) }
		rate = &protocol.Rate{Input: read(change.Input), Output: read(change.Output), CacheRead: read(orInput(change.CacheRead)), CacheWrite: read(orInput(change.CacheWrite))}
	} else if set, err := m.Store.Price(ctx, change.Model); err != nil {
		return err
	} else if set == nil {
		return fault.New(fault.NotFound, "No price is set for %q. `parley credits price` shows them.", change.Model)
	}
	if err == nil {
		err = m.Store.Write(ctx, func(tx *store.Tx) error { return tx.SavePrice(change.Model, rate) })
	}
	if err == nil {
		m.Events.PublishToAll(protocol.Event{Type: protocol.CreditsChanged})
	}
	return err
}

// RenameProvider keeps the prices that were set for its models.
func (m *Meter) RenameProvider(ctx context.Context, from, to string) error {
	defer m.Events.PublishToAll(protocol.Event{Type: protocol.CreditsChanged})
	return m.Store.Write(ctx, func(tx *store.Tx) error { return tx.RenamePrices(from, to) })
}
