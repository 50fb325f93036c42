package conversation

import (
	"context"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// Delete stops the conversation's work and erases it for good, with its scratch folder and all that it delegated.
func (m *Manager) Delete(ctx context.Context, owner, id string) error {
	// Paused, so that the Stop is the last thing that happens in it.
	err := m.with(ctx, owner, id, func(l *live, c timeline.Conversation) error {
		if c.Pause(); c.Queued == 0 {
			return nil
		}
		return l.commit(c)
	})
	if err == nil {
		err = m.stop(ctx, owner, id, false)
	}
	var below []timeline.Conversation
	if err == nil {
		below, err = m.Below(ctx, owner, id)
	}
	for _, c := range below {
		if err == nil && c.Parent == id {
			err = m.Delete(ctx, owner, c.ID)
		}
	}
	if err != nil {
		return err
	}
	var deleted timeline.Conversation
	var worked []timeline.Turn
	err = m.with(ctx, owner, id, func(l *live, c timeline.Conversation) (err error) {
		if deleted = c; l.running() {
			return errBusy
		} else if l.run != nil {
			if err := l.run.saveEnding(); err != nil {
				return err
			}
		}
		if worked, err = m.Store.WorkingTurns(ctx, id); err != nil {
			return err
		}
		m.Places.WillDiscard(owner, c)
		if err := m.Store.DeleteConversation(ctx, owner, id); err != nil {
			return err
		}
		m.Events.Publish(owner, protocol.Event{Type: protocol.ConversationDeleted, Conversation: id})
		l.wakeAwaiting()
		signal(m.timersChanged)
		return nil
	})
	if fault.Is(err, fault.Busy) { // since the Stop, as when a start takes up a workflow
		return m.Delete(ctx, owner, id)
	} else if err != nil {
		return err
	}
	m.Coding.Release(id)
	ctx = context.WithoutCancel(ctx)
	m.releaseCheckpoints(ctx, deleted, worked)
	return m.Places.Discard(ctx, owner, deleted)
}
