package conversation

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

// Host is the Manager as a coding agent's engine sees it. Manager must be set before the first turn.
type Host struct{ Manager *Manager }

// Begin implements engine.Host.
func (h *Host) Begin(owner, conversation string) error {
	return h.Manager.with(h.Manager.ctx, owner, conversation, func(l *live, c timeline.Conversation) error {
		last, err := l.settledLastTurn(l.ctx, "")
		if err == nil {
			_, err = l.start(l.ctx, c, last, opening{unprompted: true})
		}
		return err
	})
}

// Halt stops a turn without waiting for its tools. Those above it go first, or they would carry on in its place.
func (h *Host) Halt(owner, conversation string) {
	m, line := h.Manager, []string{conversation}
	c, err := m.Store.Conversation(m.ctx, owner, conversation)
	if c.Delegation != nil {
		line = slices.Concat(c.Delegation.Line, line)
	}
	for _, id := range line {
		err = errors.Join(err, m.stop(m.ctx, owner, id, false))
	}
	if err != nil {
		slog.Warn("stop a turn", "conversation", conversation, "error", err)
	}
}

// Note implements engine.Host.
func (h *Host) Note(owner, conversation string, item timeline.Item) error {
	return h.Manager.with(h.Manager.ctx, owner, conversation, func(l *live, c timeline.Conversation) error {
		last, err := l.settledLastTurn(l.ctx, "")
		if err != nil {
			return err
		}
		page, err := l.Store.Before(l.ctx, l.id, store.End, 1)
		if err != nil {
			return err
		}
		item.ID, item.Turn, item.Seq, item.CreatedAt = timeline.NewID(), last.ID, page.Last.Seq+1, timeline.Now()
		c.Follow(item.Goal)
		if err = l.commit(c, func(tx *store.Tx) error { return tx.SaveItem(owner, item) }); err == nil {
			l.publishItems([]timeline.Item{item})
		}
		return err
	})
}

// ShowGoal implements engine.Host.
func (h *Host) ShowGoal(owner, conversation string, goal timeline.Goal) {
	err := h.Manager.with(h.Manager.ctx, owner, conversation, func(l *live, c timeline.Conversation) error {
		c.Follow(&goal)
		return l.commit(c)
	})
	if err != nil {
		slog.Warn("save a goal's figures", "conversation", conversation, "error", err)
	}
}

// ControlsChanged implements engine.Host.
func (h *Host) ControlsChanged(owner, conversation string) {
	h.Manager.Events.Publish(owner, protocol.Event{Type: protocol.ControlsChanged, Conversation: conversation})
}

// Session implements engine.Host.
func (h *Host) Session(ctx context.Context, conversation string) ([]byte, error) {
	return h.Manager.Store.Session(ctx, conversation)
}

// SaveSession implements engine.Host.
func (h *Host) SaveSession(owner, conversation, id string, session []byte) error {
	return h.Manager.Store.Write(context.Background(), func(tx *store.Tx) error {
		return errors.Join(tx.SaveSession(owner, conversation, session), tx.SaveOwnSession(owner, id))
	})
}
