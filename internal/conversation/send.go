package conversation

import (
	"cmp"
	"context"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// Send stores a message and starts its turn. It returns once the message is durable.
func (m *Manager) Send(ctx context.Context, owner string, send protocol.Send) (sent protocol.Sent, err error) {
	if err := timeline.CheckLength(send.Text); err != nil {
		return sent, err
	}
	// Not on the conversation's goroutine, which must stay free meanwhile.
	added, err := m.Shelf.Await(ctx, owner, send.Attachments)
	if err != nil {
		return sent, err
	}
	o := opening{Send: send, added: added}
	if send.Conversation == "" {
		return m.begin(ctx, owner, o)
	}
	if send.Where != nil {
		if err := m.Relocate(ctx, owner, protocol.Relocation{Conversation: send.Conversation, Where: *send.Where}); err != nil {
			return sent, err
		}
	}
	err = m.with(ctx, owner, send.Conversation, func(l *live, c timeline.Conversation) error {
		last, err := l.settledLastTurn(ctx, send.Replaces)
		if err == nil {
			sent, err = l.start(ctx, c, last, o)
		}
		return err
	})
	return sent, err
}

func (m *Manager) begin(ctx context.Context, owner string, o opening) (sent protocol.Sent, err error) {
	c, undo := timeline.Conversation{ID: timeline.NewID(), Title: firstTitle(o.Text, o.added), CreatedAt: timeline.Now()}, func() {}
	if o.Where != nil {
		if c.Workspace, undo, err = m.Places.Open(ctx, owner, c.ID, *o.Where, c.Title); err != nil {
			return sent, err
		}
	}
	err = m.do(owner, c.ID, func(l *live) (err error) {
		sent, err = l.start(ctx, c, timeline.Turn{}, o)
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
		last, err := l.settledLastTurn(ctx, again.Turn)
		if err != nil {
			return err
		}
		items, err := l.Store.TurnItems(ctx, last.ID)
		if err != nil {
			return err
		}
		send := protocol.Send{Text: items[0].Text, Replaces: last.ID, Model: cmp.Or(again.Model, last.Model), Depth: again.Depth, Search: &last.Search}
		sent, err = l.start(ctx, c, last, opening{Send: send})
		return err
	})
	return sent, err
}

// settledLastTurn returns the last turn once it has ended or waits, and that is saved. If expected
// is set, that must be its id: the client may be looking at an older state.
func (l *live) settledLastTurn(ctx context.Context, expected string) (timeline.Turn, error) {
	if l.run != nil && l.run.turn.Status == timeline.Running {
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
