package conversation

import (
	"cmp"
	"context"

	"parley/internal/agent"
	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/store"
	"parley/internal/timeline"
)

// Send stores a message and starts its turn. It returns once the message is durable.
func (m *Manager) Send(ctx context.Context, owner string, send protocol.Send) (sent protocol.Sent, err error) {
	if err := timeline.CheckMessage(send.Text); err != nil {
		return sent, err
	}
	if send.Conversation == "" {
		err = m.do(owner, timeline.NewID(), func(l *live) (err error) {
			title, _ := timeline.ShortTitle(send.Text)
			c := timeline.Conversation{ID: l.id, Title: title, Agent: send.Agent, CreatedAt: timeline.Now()}
			sent, err = l.start(ctx, c, timeline.Turn{}, send)
			return err
		})
		return sent, err
	}
	err = m.with(ctx, owner, send.Conversation, func(l *live, c timeline.Conversation) error {
		last, err := l.settledLastTurn(ctx, send.Replaces)
		if err == nil {
			sent, err = l.start(ctx, c, last, send)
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
		send := protocol.Send{Text: items[0].Text, Replaces: last.ID, Model: cmp.Or(again.Model, last.Model), Depth: again.Depth}
		sent, err = l.start(ctx, c, last, send)
		return err
	})
	return sent, err
}

// settledLastTurn returns the last turn once it is over and saved. If expected
// is set, that must be its id: the client may be looking at an older state.
func (l *live) settledLastTurn(ctx context.Context, expected string) (timeline.Turn, error) {
	if l.run != nil && !l.run.turn.Status.Ended() {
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
func (l *live) start(ctx context.Context, c timeline.Conversation, last timeline.Turn, send protocol.Send) (protocol.Sent, error) {
	depth := cmp.Or(send.Depth, timeline.Fast)
	if depth != timeline.Fast && depth != timeline.Deep {
		return protocol.Sent{}, fault.BadRequest("depth must be fast or deep")
	}
	who, model, err := l.answerer(ctx, c.Agent, send.Model, last.Model)
	if err != nil {
		return protocol.Sent{}, err
	}
	turn := timeline.Turn{
		ID: timeline.NewID(), Position: last.Position + 1, Version: 1, Status: timeline.Running,
		Agent: who.ID, Model: model.Ref, ModelName: model.Name, Depth: depth, StartedAt: timeline.Now(),
	}
	if send.Replaces != "" && last.ID != "" {
		turn.Position, turn.Version = last.Position, last.Versions+1
	}
	turn.Versions = turn.Version
	message := timeline.Item{ID: timeline.NewID(), Kind: timeline.User, Text: send.Text, Turn: turn.ID, CreatedAt: turn.StartedAt}
	c.Agent, c.Status, c.LastMessageAt, c.Unread = who.ID, turn.Status, turn.StartedAt, 0

	err = l.commit(c,
		func(tx *store.Tx) error { return tx.SaveTurn(l.owner, l.id, turn) },
		func(tx *store.Tx) error { return tx.SaveItem(l.owner, message) },
		func(tx *store.Tx) error {
			if !send.ClearDraft {
				return nil
			}
			return tx.SaveDraft(l.owner, send.Conversation, "")
		})
	if err != nil {
		return protocol.Sent{}, err
	}
	l.publishTurn(turn, message)
	l.launch(engine.Job{
		Owner: l.owner, Conversation: l.id, Agent: who, Model: model, Turn: turn, Message: send.Text,
		History: history{l.Store, l.id},
	}, message)
	return protocol.Sent{Conversation: c, Turn: turn}, nil
}

// answerer picks the agent, and the model: the one asked for, else the last one
// used while its provider is there, else the agent's default.
func (l *live) answerer(ctx context.Context, agentName, asked, lastUsed string) (agent.Agent, provider.Model, error) {
	agents, err := l.Agents(ctx, l.owner)
	if err != nil {
		return agent.Agent{}, provider.Model{}, err
	}
	who, err := agent.Choose(agents, agentName)
	if err != nil {
		return who, provider.Model{}, err
	}
	model, err := l.Models.Resolve(ctx, l.owner, cmp.Or(asked, lastUsed, who.DefaultModel))
	if asked == "" && fault.Is(err, fault.ModelGone) {
		model, err = l.Models.Resolve(ctx, l.owner, who.DefaultModel)
	}
	return who, model, err
}

// history is the store as an engine may see it.
type history struct {
	store        *store.Store
	conversation string
}

func (h history) Before(ctx context.Context, at timeline.Cursor) (timeline.Page, error) {
	return h.store.Before(ctx, h.conversation, at, maxPage)
}

func (h history) Summary(ctx context.Context) (timeline.Summary, error) {
	return h.store.Summary(ctx, h.conversation)
}
