package conversation

import (
	"cmp"
	"context"
	"slices"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/store"
	"parley/internal/timeline"
	"parley/internal/tool"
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
	if send.Conversation == "" {
		err = m.do(owner, timeline.NewID(), func(l *live) (err error) {
			c := timeline.Conversation{ID: l.id, Title: firstTitle(send.Text, added), Agent: send.Agent, CreatedAt: timeline.Now()}
			sent, err = l.start(ctx, c, timeline.Turn{}, send, added)
			return err
		})
		return sent, err
	}
	err = m.with(ctx, owner, send.Conversation, func(l *live, c timeline.Conversation) error {
		last, err := l.settledLastTurn(ctx, send.Replaces)
		if err == nil {
			sent, err = l.start(ctx, c, last, send, added)
		}
		return err
	})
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
		sent, err = l.start(ctx, c, last, send, nil)
		return err
	})
	return sent, err
}

// settledLastTurn returns the last turn once it has ended or waits, and that is saved. If expected
// is set, that must be its id: the client may be looking at an older state.
func (l *live) settledLastTurn(ctx context.Context, expected string) (timeline.Turn, error) {
	if l.run != nil && l.run.turn.Status == timeline.Running {
		return timeline.Turn{}, fault.New(fault.Busy, "A reply is still being written in this conversation. Wait for it, or stop it.")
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

var errNotLastTurn = fault.New(fault.NotLastTurn, "The conversation has moved on, and only its last turn can be changed. Send this as a new message.")

// start commits a turn that follows or replaces last, which is zero in a new conversation.
func (l *live) start(ctx context.Context, c timeline.Conversation, last timeline.Turn, send protocol.Send, added []store.Placed) (protocol.Sent, error) {
	files, err := l.gather(ctx, last, send, added)
	if err != nil {
		return protocol.Sent{}, err
	}
	depth := cmp.Or(send.Depth, timeline.Fast)
	if depth != timeline.Fast && depth != timeline.Deep {
		return protocol.Sent{}, fault.BadRequest("depth must be fast or deep")
	}
	who, model, err := l.answerer(ctx, c, last, send.Model)
	if err != nil {
		return protocol.Sent{}, err
	}
	search := slices.Contains(who.Agent.Tools, tool.WebSearch)
	if send.Search != nil {
		search = *send.Search && !who.Deleted()
	}
	// Only the newest message's cards can be answered.
	overtaken, err := l.closeWaiting(ctx, last, timeline.Superseded, timeline.Withdrawn)
	if err != nil {
		return protocol.Sent{}, err
	}
	turn := timeline.Turn{
		ID: timeline.NewID(), Position: last.Position + 1, Version: 1, Status: timeline.Running,
		Agent: who.Agent.ID, Model: model.Ref, ModelName: model.Name, Depth: depth, Search: search, StartedAt: timeline.Now(),
	}
	if send.Replaces != "" && last.ID != "" {
		turn.Position, turn.Version = last.Position, last.Versions+1
	}
	turn.Versions = turn.Version
	message := timeline.Item{ID: timeline.NewID(), Kind: timeline.User, Text: send.Text, Turn: turn.ID, CreatedAt: turn.StartedAt, Attachments: files.all()}
	c.Agent, c.Status, c.LastMessageAt, c.Unread, c.Archived = turn.Agent, turn.Status, turn.StartedAt, 0, false

	err = l.commit(c, overtaken.save,
		func(tx *store.Tx) error { return tx.SaveTurn(l.owner, l.id, turn) },
		func(tx *store.Tx) error { return tx.SaveItem(l.owner, message) },
		func(tx *store.Tx) error { return files.save(tx, l.key, turn.ID) },
		func(tx *store.Tx) error {
			if !send.ClearDraft {
				return nil
			}
			return tx.SaveDraft(l.owner, send.Conversation, "")
		})
	if err != nil {
		return protocol.Sent{}, err
	}
	overtaken.publish()
	for _, placed := range added {
		l.Shelf.Changed(l.owner, placed.Conversation)
	}
	l.publishTurn(turn, message)
	l.launch(who, model, turn, []timeline.Item{message})
	return protocol.Sent{Conversation: c, Turn: turn}, nil
}

// answerer picks the agent, and the model: the one asked for, else the last one
// used while it is there and allowed, else the agent's default.
func (l *live) answerer(ctx context.Context, c timeline.Conversation, last timeline.Turn, asked string) (who agent.Offer, model provider.Model, err error) {
	roster, err := l.Agents.Roster(ctx, l.owner)
	if err != nil {
		return who, model, err
	}
	if who = roster.ToContinue(c.Agent); last.ID == "" {
		if who, err = roster.ToStart(c.Agent); err != nil {
			return who, model, err
		}
	}
	// A model need not be listed to be served, so these are tried as they are.
	for _, usual := range []string{last.Model, who.Agent.DefaultModel} {
		if asked == "" && usual != "" && who.Agent.Allows(usual) {
			if model, err = l.Models.Resolve(ctx, l.owner, usual); !fault.Is(err, fault.ModelGone) {
				return who, model, err
			}
		}
	}
	model, err = l.Models.Resolve(ctx, l.owner, cmp.Or(asked, who.DefaultModel))
	if err == nil && !who.Agent.Allows(model.Ref) {
		err = fault.New(fault.ModelNotAllowed, "%s does not allow %s. Choose one of its models.", who.Agent.Name, model.Ref).With("model", model.Ref)
	}
	return who, model, err
}
