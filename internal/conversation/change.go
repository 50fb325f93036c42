package conversation

import (
	"context"
	"reflect"
	"slices"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// Change sets what the user can set of a conversation.
func (m *Manager) Change(ctx context.Context, owner string, change protocol.Change) error {
	return m.with(ctx, owner, change.ID, func(l *live, before timeline.Conversation) error {
		c := before
		if change.Title != nil {
			if c.Title, c.AutoTitle = timeline.CleanTitle(*change.Title), false; c.Title == "" {
				return fault.BadRequest("a title cannot be empty")
			}
		}
		if change.Starred != nil {
			c.Starred = *change.Starred
		}
		if change.Archived != nil {
			c.Archived = *change.Archived
		}
		if change.Folder != nil {
			if err := m.checkFolder(ctx, owner, *change.Folder); err != nil {
				return err
			}
			c.Folder = *change.Folder
		}
		// Or else auto-archive could undo it within the hour.
		if before.Archived && !c.Archived || before.Starred && !c.Starred || before.Folder != c.Folder {
			c.PlacedAt = timeline.Now()
		}
		if change.Read {
			c.Unread = 0
		}
		if change.Manual != nil {
			c.Manual = *change.Manual
			defer l.advance()
		}
		if change.AutoContinue != nil {
			if c.AutoContinue = *change.AutoContinue; !c.AutoContinue {
				c.ContinueAt = 0
			}
		}
		if change.Budget != nil {
			if c.Budget = *change.Budget; c.Budget.Check() != nil {
				return c.Budget.Check()
			}
		}
		if reflect.DeepEqual(c, before) {
			return nil
		}
		return l.commit(c)
	})
}

func (m *Manager) checkFolder(ctx context.Context, owner, id string) error {
	folders, err := m.Store.Folders(ctx, owner)
	if err == nil && id != "" && !slices.ContainsFunc(folders, func(folder protocol.Folder) bool { return folder.ID == id }) {
		err = fault.New(fault.NotFound, "That folder has been deleted.")
	}
	return err
}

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
	if err != nil {
		return err
	}
	m.Coding.Release(id)
	ctx = context.WithoutCancel(ctx)
	m.releaseCheckpoints(ctx, deleted, worked)
	return m.Places.Discard(ctx, owner, deleted)
}
