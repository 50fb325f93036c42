package export

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"parley/internal/protocol"
	"parley/internal/timeline"
)

const namesShown = 5

// Missing looks for the files of a conversation and those below it, or with no id for those of all.
func (l Library) Missing(ctx context.Context, id string) (protocol.Missing, error) {
	missing, seen := protocol.Missing{Names: []string{}}, map[string]bool{}
	look := func(key, name string, open func() (*os.File, error)) {
		if seen[key] {
			return
		}
		seen[key] = true
		if file, err := open(); err == nil {
			_ = file.Close()
		} else if errors.Is(err, fs.ErrNotExist) {
			if missing.Count++; missing.Count <= namesShown {
				missing.Names = append(missing.Names, name)
			}
		}
	}
	ids, err := l.family(ctx, id)
	for i := 0; err == nil && i < len(ids); i++ {
		var items []timeline.Item
		items, err = l.Conversations.Store.ItemsWithFiles(ctx, ids[i])
		for _, item := range items {
			for _, a := range item.Attachments {
				look(a.Hash, a.Name, func() (*os.File, error) { return l.Shelf.Open(a, timeline.OriginalPart) })
			}
			for _, file := range filesOf(item) {
				look(ids[i]+file.ID, file.Name, func() (*os.File, error) { return l.Conversations.Store.OpenFile(ids[i], file.ID) })
			}
		}
	}
	return missing, err
}

func (l Library) family(ctx context.Context, id string) ([]string, error) {
	if id == "" {
		return l.Conversations.Store.ConversationIDs(ctx, l.Owner)
	}
	below, err := l.Conversations.Below(ctx, l.Owner, id)
	ids := []string{id}
	for _, c := range below {
		ids = append(ids, c.ID)
	}
	return ids, err
}
