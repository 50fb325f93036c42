package conversation

import (
	"context"
	"slices"

	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
	"parley/internal/tool/command"
)

func scopesOf(call timeline.Call) []string {
	switch e := call.Effect; {
	case e != nil && e.Guarded:
		return nil
	case e != nil && e.Scope != "":
		return []string{e.Scope}
	case e != nil && e.Kind == timeline.Executes:
		return command.Scopes(e.Command)
	}
	return []string{call.Tool}
}

func covers(grants []string, call timeline.Call) bool {
	switch e := call.Effect; {
	case e != nil && e.Guarded:
		return false
	case e != nil && e.Scope != "":
		return slices.Contains(grants, e.Scope)
	case e != nil && e.Kind == timeline.Executes:
		return command.Covered(grants, e.Command)
	}
	return slices.Contains(grants, call.Tool)
}

// Grants returns the tools that are always allowed in a conversation.
func (m *Manager) Grants(ctx context.Context, owner, id string) ([]string, error) {
	if _, err := m.Store.Conversation(ctx, owner, id); err != nil {
		return nil, err
	}
	return m.Store.Grants(ctx, id)
}

// Revoke makes a tool ask again in a conversation.
func (m *Manager) Revoke(ctx context.Context, owner string, grant protocol.Grant) error {
	return m.with(ctx, owner, grant.Conversation, func(l *live, _ timeline.Conversation) error {
		err := m.Store.Write(ctx, func(tx *store.Tx) error { return tx.SetGrant(owner, l.id, grant.Tool, false) })
		if err == nil {
			m.Events.Publish(owner, protocol.Event{Type: protocol.ApprovalsChanged})
		}
		return err
	})
}
