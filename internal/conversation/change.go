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
