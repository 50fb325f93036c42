package store

import (
	"context"
	"database/sql"
	"errors"

	"parley/internal/protocol"
	"parley/internal/timeline"
)

// Folders returns the owner's sidebar folders, in order.
func (s *Store) Folders(ctx context.Context, owner string) ([]protocol.Folder, error) {
	rows, err := s.read.Folders(ctx, owner)
	folders := make([]protocol.Folder, len(rows))
	for i, row := range rows {
		folders[i] = protocol.Folder(row)
	}
	return folders, explain(err)
}

// SaveFolders creates or changes folders, and puts them in this order.
func (tx *Tx) SaveFolders(owner string, folders []protocol.Folder) (err error) {
	for i := 0; err == nil && i < len(folders); i++ {
		err = tx.q.SaveFolder(tx.ctx, folders[i].ID, owner, folders[i].Name, int64(i))
	}
	return err
}

// DeleteFolder removes a folder. Its conversations stay.
func (tx *Tx) DeleteFolder(owner, id string) error {
	return errors.Join(tx.q.EmptyFolder(tx.ctx, owner, id), tx.SaveAutoArchive(owner, id, 0), tx.q.DeleteFolder(tx.ctx, owner, id))
}

// Session returns what a coding agent's engine has kept for a conversation, or nil.
func (s *Store) Session(ctx context.Context, conversation string) ([]byte, error) {
	record, err := s.read.Session(ctx, conversation)
	return record, unlessAbsent(err)
}

// SaveSession replaces that.
func (tx *Tx) SaveSession(owner, conversation string, record []byte) error {
	return tx.q.SaveSession(tx.ctx, conversation, owner, append([]byte{}, record...))
}

// Choices returns what the owner last picked for an agent in a project.
func (s *Store) Choices(ctx context.Context, owner, project, agent string) (choices timeline.Choices, err error) {
	record, err := s.read.Choices(ctx, owner, project, agent)
	return choices, errors.Join(unlessAbsent(err), decode(record, &choices))
}

// SaveChoices replaces that.
func (tx *Tx) SaveChoices(owner, project, agent string, choices timeline.Choices) error {
	return tx.q.SaveChoices(tx.ctx, owner, project, agent, encode(choices))
}

// FoundAgents returns the ids of the known agents that have ever been added.
func (s *Store) FoundAgents(ctx context.Context, owner string) ([]string, error) {
	known, err := s.read.FoundAgents(ctx, owner)
	return known, explain(err)
}

// WorkingTurns returns every version of a conversation's turns that ran in a workspace, in the order that they began.
func (s *Store) WorkingTurns(ctx context.Context, conversation string) ([]timeline.Turn, error) {
	rows, err := s.read.WorkingTurns(ctx, conversation)
	turns := make([]timeline.Turn, len(rows))
	for i := 0; err == nil && i < len(rows); i++ {
		turns[i], err = turnOf(rows[i], 0)
	}
	return turns, explain(err)
}

// CutShort calls visit for each conversation whose last turn the last runtime left running.
func (s *Store) CutShort(visit func(owner, conversation string)) {
	for _, turn := range s.cut {
		visit(turn.Owner, turn.Conversation)
	}
}

func unlessAbsent(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	}
	return explain(err)
}
