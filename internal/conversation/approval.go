package conversation

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"parley/internal/fault"
	"parley/internal/form"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

// expiryCheck bounds a wait for a card to expire, since timers stand still while the machine sleeps.
const expiryCheck = 10 * time.Minute

var (
	errAlreadyDecided = fault.New(fault.AlreadyDecided, "That approval no longer waits for an answer.")
	errExpired        = fault.New(fault.Expired, "That approval waited too long, and has expired. Ask again if you still want it done.")
)

// Waiting returns the owner's cards that can be answered, the longest waiting first.
func (m *Manager) Waiting(ctx context.Context, owner string) ([]protocol.Pending, error) {
	cards, err := m.Store.Waiting(ctx)
	return slices.DeleteFunc(cards, func(card protocol.Pending) bool { return card.Owner != owner || card.ExpiresAt <= timeline.Now() }), err
}

// Decide records the user's answer and resumes the turn. The first answer
// wins; a later one, from any client, gets AlreadyDecided.
func (m *Manager) Decide(ctx context.Context, owner string, decision protocol.Decision) error {
	if err := timeline.CheckLength(decision.Reason); err != nil {
		return err
	}
	id, err := m.Store.CardConversation(ctx, owner, decision.ID)
	if err != nil {
		return err
	}
	return m.with(ctx, owner, id, func(l *live, c timeline.Conversation) error {
		if err := l.checkOpen(ctx, c); err != nil {
			return err
		}
		if r := l.run; l.running() {
			changed, grant, err := l.decided(r.items(), decision)
			if err == nil {
				err = r.commitItems(changed, grant)
			}
			signal(r.answered)
			return err
		}
		return l.resume(ctx, c, decision)
	})
}

// resume answers a card of a turn that holds no goroutine, and runs it on from what is stored.
func (l *live) resume(ctx context.Context, c timeline.Conversation, decision protocol.Decision) error {
	turn, items, err := l.settledItems(ctx, "")
	if err != nil {
		return err
	}
	changed, grant, err := l.decided(items, decision)
	if err != nil {
		return err
	}
	return l.runOn(ctx, c, turn, items, changed, grant)
}

// decided returns the items that an answer changes, and the step that stores an Always.
// That also answers the other waiting cards that it covers.
func (l *live) decided(items []timeline.Item, decision protocol.Decision) (changed []timeline.Item, grant func(*store.Tx) error, err error) {
	at := slices.IndexFunc(items, func(item timeline.Item) bool { return item.ID == decision.ID })
	switch {
	case at < 0:
		return nil, nil, errAlreadyDecided
	case items[at].Card.Answer == timeline.Expired, items[at].Waits() && items[at].Card.ExpiresAt <= timeline.Now():
		return nil, nil, errExpired
	case !items[at].Waits():
		return nil, nil, errAlreadyDecided
	}
	card := *items[at].Card
	if card.Form != nil {
		changed, err = filledIn(items, items[at], decision)
		return changed, all(nil), err
	}
	var grants []string
	if decision.Allow && decision.Always {
		scope := cmp.Or(append([]string{decision.Scope}, card.Scopes...)...)
		if len(card.Scopes) == 0 {
			return nil, nil, fault.BadRequest("this call cannot always be allowed; allow it once")
		} else if grants = []string{scope}; !slices.Contains(card.Scopes, scope) {
			return nil, nil, fault.BadRequest(fmt.Sprintf("its scope must be one of %q", card.Scopes))
		}
	}
	for _, other := range items {
		if !other.Waits() || other.Card.Form != nil {
			continue
		}
		call, answered := callAt(items, other.Card.Call).In(timeline.CallAllowed), other.Answered(timeline.Allowed)
		if other.ID != decision.ID && !covers(grants, *call.Call) {
			continue
		}
		if answered.Card.Always = grants != nil; !decision.Allow {
			call.Call.State, call.Text, answered.Card.Answer = timeline.CallDenied, decision.Reason, timeline.Denied
		} else if other.Card.Live {
			call.Call.State = timeline.CallRunning // since whoever asked goes ahead on the answer
		}
		changed = append(changed, call, answered)
	}
	return changed, func(tx *store.Tx) error {
		if grants == nil {
			return nil
		}
		return tx.SetGrant(l.owner, l.id, grants[0], true)
	}, nil
}

// filledIn returns a form's item with its answer, and any call whose result that is, or says which field is wrong.
func filledIn(items []timeline.Item, item timeline.Item, decision protocol.Decision) ([]timeline.Item, error) {
	result := []byte("The user cancelled the form, and gave no answer. That is no approval.")
	if item = item.Answered(timeline.Denied); decision.Allow {
		item.Card.Answer, item.Card.Form = timeline.Allowed, new(*item.Card.Form)
		item.Card.Form.Values = decision.Values
		content, err := form.Content(*item.Card.Form)
		if err != nil {
			return nil, err
		}
		result, _ = json.Marshal(content)
	}
	if item.Card.Live {
		return []timeline.Item{item}, nil
	}
	call := callAt(items, item.Card.Call).In(timeline.CallDone)
	call.Text = string(result)
	return []timeline.Item{call, item}, nil
}

// expireCards stops each waiting turn when its cards expire, until the manager closes.
func (m *Manager) expireCards() {
	for {
		cards, err := m.Store.Waiting(m.ctx)
		var due <-chan time.Time
		if err != nil || len(cards) > 0 {
			due = time.After(expiryCheck)
		}
		for _, card := range cards {
			if wait := time.Until(time.UnixMilli(int64(card.ExpiresAt))); wait > 0 {
				due = time.After(min(wait, expiryCheck))
				break
			}
			if err := m.expire(card); err != nil && m.ctx.Err() == nil {
				slog.Error("expire a card", "conversation", card.Conversation, "error", err)
			}
		}
		select {
		case <-due:
		case <-m.cardsChanged:
		case <-m.ctx.Done():
			return
		}
	}
}

func (m *Manager) expire(card protocol.Pending) error {
	return m.with(m.ctx, card.Owner, card.Conversation, func(l *live, c timeline.Conversation) error {
		// It may have been answered, and another raised, since it was listed.
		waiting, err := m.Store.Waiting(m.ctx)
		if err != nil || !slices.ContainsFunc(waiting, func(other protocol.Pending) bool { return other.ID == card.ID }) {
			return err
		}
		if l.run != nil && card.Card.Live {
			items := l.run.items()
			if at := slices.IndexFunc(items, func(item timeline.Item) bool { return item.ID == card.ID }); at >= 0 {
				return l.run.withdraw(items[at].Seq, timeline.Expired)
			}
		}
		return l.endWaiting(m.ctx, c, timeline.Expired)
	})
}
