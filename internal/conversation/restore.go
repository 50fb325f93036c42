package conversation

import (
	"context"
	"slices"
	"strings"

	"parley/internal/store"
	"parley/internal/timeline"
)

// restoredValue is the value of a user's item that names the files which they restored before writing it.
const restoredValue = "restored"

// NoteRestore records a restore with the last turn, where it can be undone, and from where the agent hears of it.
func (m *Manager) NoteRestore(ctx context.Context, owner, id string, restore timeline.Restoring) error {
	return m.with(context.WithoutCancel(ctx), owner, id, func(l *live, c timeline.Conversation) (err error) {
		var turn timeline.Turn
		if l.run != nil {
			l.run.turn.Restores = append(l.run.turn.Restores, restore)
			turn = l.run.turn
		} else if turn, err = l.Store.LastTurn(l.ctx, id); err != nil {
			return err
		} else {
			turn.Restores = append(turn.Restores, restore)
		}
		if err := l.commit(c, func(tx *store.Tx) error { return tx.SaveTurn(owner, id, turn) }); err != nil {
			return err
		}
		if l.run != nil {
			turn = l.run.shown()
		}
		l.publishTurn(turn)
		return nil
	})
}

// restoredSince returns the values that tell of restores in the message of a turn that follows or replaces last.
// One that replaces it takes over its restores, and what it told, since the files stay as they are.
func (l *live) restoredSince(ctx context.Context, last timeline.Turn, turn *timeline.Turn) (map[string]string, error) {
	var names []string
	replaces := turn.Position == last.Position
	for _, restore := range last.Restores {
		if !restore.Earlier {
			names = append(names, restore.Names...)
		}
		if restore.Earlier = true; replaces {
			turn.Restores = append(turn.Restores, restore)
		}
	}
	if replaces && last.Path != "" {
		items, err := l.Store.TurnItems(ctx, last.ID)
		if err != nil {
			return nil, err
		} else if len(items) > 0 && items[0].Values[restoredValue] != "" {
			names = append(names, strings.Split(items[0].Values[restoredValue], ", ")...)
		}
	}
	if len(names) == 0 {
		return nil, nil
	}
	return map[string]string{restoredValue: strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")}, nil
}
