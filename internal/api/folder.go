package api

import (
	"context"
	"slices"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

// Folders are those that the user makes in the sidebar.
type Folders struct{ caller }

func (Folders) forMembers() []string { return []string{"List", "Save", "Move", "Delete"} }

// List returns them in order.
func (s Folders) List(ctx context.Context) ([]protocol.Folder, error) {
	return s.backend.Store.Folders(ctx, s.owner)
}

// Save renames a folder, or with no id makes one, after the others.
func (s Folders) Save(ctx context.Context, folder protocol.Folder) (_ protocol.Folder, err error) {
	if folder.Name, err = agent.CleanName(folder.Name); err != nil {
		return folder, err
	}
	err = s.change(ctx, folder.ID, func(all []protocol.Folder, at int) []protocol.Folder {
		if at < 0 {
			folder.ID = timeline.NewID()
			return append(all, folder)
		}
		return slices.Replace(all, at, at+1, folder)
	})
	return folder, err
}

// Move shifts a folder among the others.
func (s Folders) Move(ctx context.Context, move protocol.Move) error {
	return s.change(ctx, move.ID, func(all []protocol.Folder, at int) []protocol.Folder { return shifted(all, at, move.By) })
}

// Delete removes a folder. Its conversations stay.
func (s Folders) Delete(ctx context.Context, id protocol.ID) error {
	return s.write(ctx, func(tx *store.Tx) error { return tx.DeleteFolder(s.owner, id.ID) })
}

func (s Folders) change(ctx context.Context, id string, amend func(all []protocol.Folder, at int) []protocol.Folder) error {
	all, err := s.List(ctx)
	at := slices.IndexFunc(all, func(folder protocol.Folder) bool { return folder.ID == id })
	if err != nil {
		return err
	} else if at < 0 && id != "" {
		return fault.New(fault.NotFound, "That folder has been deleted.")
	}
	all = amend(all, at)
	return s.write(ctx, func(tx *store.Tx) error { return tx.SaveFolders(s.owner, all) })
}

func (s Folders) write(ctx context.Context, steps func(*store.Tx) error) error {
	err := s.backend.Store.Write(ctx, steps)
	if err == nil {
		s.backend.Events.Publish(s.owner, protocol.Event{Type: protocol.FoldersChanged})
	}
	return err
}
