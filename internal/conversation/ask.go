package conversation

import (
	"context"
	"slices"
	"time"

	"parley/internal/engine"
	"parley/internal/store"
	"parley/internal/timeline"
)

func (s sink) Ask(ctx context.Context, items ...timeline.Item) (timeline.Item, error) {
	r, answered := s.r, make(chan timeline.Item, 1)
	items = slices.Clone(items)
	card := &items[len(items)-1]
	card.Card = new(*card.Card)
	card.Card.Answer, card.Card.Live = timeline.Unanswered, true
	defer r.standAside(*card)()
	err := r.call(func() error {
		r.asking[card.Seq] = answered
		return r.admit(items)
	})
	if err != nil {
		return timeline.Item{}, err
	}
	select {
	case item := <-answered:
		return item, nil
	case <-ctx.Done():
		// If that cannot be saved, the turn's end withdraws it.
		_ = r.call(func() error { return r.withdraw(card.Seq, timeline.Withdrawn) })
		return timeline.Item{}, ctx.Err()
	}
}

// admit commits an engine's items, unless one would begin something after a Stop.
func (r *run) admit(items []timeline.Item) error {
	begins := slices.ContainsFunc(items, func(item timeline.Item) bool { return item.Is(timeline.CallRunning) || item.Waits() })
	if begins && (r.turn.Stopping || r.work.Err() != nil) {
		return engine.ErrStopped
	}
	placed := make([]timeline.Item, len(items))
	for i, item := range items {
		if placed[i] = r.placed(item); item.Waits() {
			placed[i].Card = r.completed(*item.Card, items)
		}
	}
	err := r.commitItems(placed)
	if err != nil && !begins {
		// A result cannot be had again, so it waits in memory with the turn's ending.
		for _, item := range placed {
			r.set(item).saved = -1
		}
		r.settled = append(r.settled, placed...)
	}
	return err
}

// completed gives a new card its time, and what Always may cover.
func (r *run) completed(card timeline.Card, with []timeline.Item) *timeline.Card {
	card.ExpiresAt = timeline.Time(time.Now().Add(r.CardLife()).UnixMilli())
	if call := callAt(append(r.items(), with...), card.Call).Call; call != nil {
		card.Scopes = scopesOf(*call)
	}
	return &card
}

// callAt returns the last of the items with that Seq.
func callAt(items []timeline.Item, seq int) timeline.Item {
	for _, item := range slices.Backward(items) {
		if item.Seq == seq {
			return item
		}
	}
	return timeline.Item{}
}

// withdraw closes one card, if it still waits.
func (r *run) withdraw(seq int, answer timeline.Answer) error {
	items := r.items()
	card := callAt(items, seq)
	if !card.Waits() || r.turn.Status != timeline.Running {
		return nil
	}
	return r.commitItems(timeline.Withdraw([]timeline.Item{callAt(items, card.Card.Call), card}, answer))
}

// commitItems saves placed items with the text before them and any other steps, then publishes them.
func (r *run) commitItems(items []timeline.Item, steps ...func(*store.Tx) error) error {
	c, changed, err := r.summaryWith(items)
	if err != nil {
		return err
	} else if changed {
		steps = append(steps, func(tx *store.Tx) error { return tx.SaveConversation(r.owner, c) })
	}
	if err := r.saveText(append(steps, func(tx *store.Tx) error { return tx.SaveItems(r.owner, items) })...); err != nil {
		return err
	}
	r.show(nil)
	r.publishText()
	for _, item := range items {
		r.set(item)
		if answered := r.asking[item.Seq]; answered != nil && item.Card != nil && !item.Waits() {
			delete(r.asking, item.Seq)
			answered <- item
		}
	}
	began := changed && c.Status == timeline.Waiting && !r.waiting
	if changed {
		r.waiting = c.Status == timeline.Waiting
	}
	if began {
		r.Rested(r.owner, c, r.shown(), r.items())
	}
	r.publishItems(items)
	if changed {
		r.countBelow()
		r.publishSummary(c)
		r.publishTurn(r.shown())
	}
	return nil
}

// summaryWith returns the conversation as it is once the items are in, if they delegate, or change its goal or whether it waits.
func (r *run) summaryWith(items []timeline.Item) (c timeline.Conversation, changed bool, err error) {
	if !slices.ContainsFunc(items, func(item timeline.Item) bool {
		return item.Goal != nil || item.Kind == timeline.DelegationItem || item.Card != nil && item.Card.Live
	}) {
		return c, false, nil
	}
	if c, err = r.load(context.Background()); err != nil {
		return c, false, err
	}
	c.Status = r.turn.Status
	now := append(r.items(), items...)
	for seq := range r.asking {
		if callAt(now, seq).Waits() {
			c.Status = timeline.Waiting
		}
	}
	for _, item := range items {
		c.Follow(item.Goal)
		c.Leads = c.Leads || item.Kind == timeline.DelegationItem
	}
	return c, true, nil
}

// shown is the turn as clients know it. On disk it stays running while a live card waits, since no crash leaves that to answer.
func (r *run) shown() timeline.Turn {
	turn := r.turn
	if r.waiting && turn.Status == timeline.Running {
		turn.Status, turn.Live = timeline.Waiting, true
	}
	return turn
}
