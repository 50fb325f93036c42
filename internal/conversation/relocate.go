package conversation

import (
	"context"

	"parley/internal/fault"
	"parley/internal/place"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

var errSettled = fault.BadRequest("this conversation has its workspace already; start another for a different one")

// mayMove reports whether a conversation can be given a workspace.
func mayMove(c timeline.Conversation) bool {
	return c.Workspace.Path == "" || c.Workspace.Place == timeline.Temporary || !place.Exists(c.Workspace.Path)
}

// Relocate gives a conversation a workspace. The files of its old one stay where they are.
func (m *Manager) Relocate(ctx context.Context, owner string, move protocol.Relocation) error {
	c, err := m.Store.Conversation(ctx, owner, move.Conversation)
	if err != nil {
		return err
	} else if !mayMove(c) {
		return errSettled
	}
	workspace, undo, err := m.Places.Open(ctx, owner, c.ID, move.Where, c.Title)
	if err != nil {
		return err
	}
	err = m.with(ctx, owner, c.ID, func(l *live, c timeline.Conversation) error {
		// A waiting card was shown for the old folder.
		if !c.Status.Ended() {
			return errBusy
		}
		c.Workspace = workspace
		return l.commit(c)
	})
	if err != nil {
		undo()
	}
	return err
}
