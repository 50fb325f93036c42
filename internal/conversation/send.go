package conversation

import (
	"cmp"
	"context"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// Send stores a message, and starts its turn or puts it in the queue. It returns once the message is durable.
func (m *Manager) Send(ctx context.Context, owner string, send protocol.Send) (sent protocol.Sent, err error) {
	if err := timeline.CheckLength(send.Text); err != nil {
		return sent, err
	}
	if send.Held {
		ctx = m.ctx
	}
	// Not on the conversation's goroutine, which must stay free meanwhile.
	added, err := m.Shelf.Await(ctx, owner, send.Attachments)
	if err != nil {
		return sent, err
	}
	if send.Delegates, err = m.agentIDs(ctx, owner, send.Delegates); err != nil {
		return sent, err
	}
	o := opening{Send: send, added: added, draft: cmp.Or(send.Conversation, send.Composer)}
	if send.Conversation == "" {
		return m.begin(ctx, owner, m.Blank(firstTitle(o.Text, o.added), o.Task), o)
	}
	if send.Where != nil {
		if err := m.Relocate(ctx, owner, protocol.Relocation{Conversation: send.Conversation, Where: *send.Where}); err != nil {
			return sent, err
		}
	}
	err = m.with(ctx, owner, send.Conversation, func(l *live, c timeline.Conversation) error {
		sent, err = l.take(ctx, c, o)
		return err
	})
	return sent, err
}

func (l *live) take(ctx context.Context, c timeline.Conversation, o opening) (_ protocol.Sent, err error) {
	if l.queues(c, o.Send) {
		return l.enqueue(ctx, c, o)
	}
	var last timeline.Turn
	if c.Status != "" && c.Status != timeline.Queued {
		if last, err = l.settledLastTurn(ctx, o.Replaces); err == nil {
			c, err = l.load(ctx) // which saving an ending may have changed
		}
	}
	if err != nil {
		return protocol.Sent{}, err
	}
	return l.start(ctx, c, last, o)
}

func (m *Manager) agentIDs(ctx context.Context, owner string, names []string) (ids []string, err error) {
	if len(names) == 0 {
		return nil, nil
	}
	roster, err := m.Agents.Roster(ctx, owner)
	for i := 0; err == nil && i < len(names); i++ {
		var offer agent.Offer
		offer, err = roster.Find(names[i])
		ids = append(ids, offer.Agent.ID)
	}
	return ids, err
}

// Blank returns a conversation with the usual settings, which is not stored yet.
func (m *Manager) Blank(title string, task bool) timeline.Conversation {
	usual := m.Tasks()
	return timeline.Conversation{
		ID: timeline.NewID(), Title: title, CreatedAt: timeline.Now(),
		Pace: timeline.Pace{Task: task, Budget: usual.Budget, AutoContinue: usual.AutoContinue},
	}
}

func (m *Manager) begin(ctx context.Context, owner string, c timeline.Conversation, o opening) (sent protocol.Sent, err error) {
	undo := func() {}
	if o.Where != nil {
		if c.Workspace, undo, err = m.Places.Open(ctx, owner, c.ID, *o.Where, c.Title); err != nil {
			return sent, err
		}
	}
	err = m.do(owner, c.ID, func(l *live) (err error) {
		sent, err = l.take(ctx, c, o)
		return err
	})
	if err != nil {
		undo()
	}
	return sent, err
}

// Regenerate answers the last message again, as a new version of its turn.
func (m *Manager) Regenerate(ctx context.Context, owner string, again protocol.Regenerate) (sent protocol.Sent, err error) {
	err = m.with(ctx, owner, again.Conversation, func(l *live, c timeline.Conversation) error {
		last, items, err := l.settledItems(ctx, again.Turn)
		if err != nil {
			return err
		}
		send := protocol.Send{Text: items[0].Text, Replaces: last.ID, Model: cmp.Or(again.Model, last.Model), Depth: again.Depth, Search: &last.Search, Delegates: last.Delegates}
		sent, err = l.start(ctx, c, last, opening{Send: send, via: items[0].Via})
		return err
	})
	return sent, err
}

// settledLastTurn returns the last turn once it has ended or waits, and that is saved. If expected
// is set, that must be its id: the client may be looking at an older state.
func (l *live) settledLastTurn(ctx context.Context, expected string) (timeline.Turn, error) {
	if l.running() {
		return timeline.Turn{}, errBusy
	}
	if l.run != nil {
		if err := l.run.saveEnding(); err != nil {
			return timeline.Turn{}, err
		}
	}
	last, err := l.Store.LastTurn(ctx, l.id)
	if err == nil && expected != "" && expected != last.ID {
		err = errNotLastTurn
	}
	return last, err
}

var errBusy = fault.New(fault.Busy, "A reply is still being written in this conversation. Wait for it, or stop it.")

var errNotLastTurn = fault.New(fault.NotLastTurn, "The conversation has moved on, and only its last turn can be changed. Send this as a new message.")
