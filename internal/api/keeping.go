package api

import (
	"context"

	"parley/internal/protocol"
)

// Archive is how the caller's conversations are archived by themselves.
type Archive struct{ caller }

func (Archive) forMembers() []string { return []string{"Rules", "SetRule"} }

// Rules returns the folders and projects for which auto-archive is on.
func (s Archive) Rules(ctx context.Context) ([]protocol.AutoArchive, error) {
	all, err := s.backend.Store.AutoArchives(ctx)
	rules := []protocol.AutoArchive{}
	for _, rule := range all {
		if rule.Owner == s.owner {
			rules = append(rules, protocol.AutoArchive{ID: rule.Section, Days: int(rule.Days)})
		}
	}
	return rules, err
}

// SetRule changes one, and archives what has been idle that long.
func (s Archive) SetRule(ctx context.Context, rule protocol.AutoArchive) error {
	return s.backend.Conversations.SetAutoArchive(ctx, s.owner, rule)
}

// Backups are copies of all the data. A new one is at /files/backup.
type Backups struct{ caller }

func (Backups) forMembers() []string { return []string{"Missing"} }

// List returns those that Parley keeps.
func (s Backups) List(context.Context) (protocol.Backups, error) {
	return s.backend.Backups.List(), nil
}

// Missing returns what an export of a conversation lacks, or with no id what all the conversations do.
func (s Backups) Missing(ctx context.Context, conversation protocol.ID) (protocol.Missing, error) {
	return s.backend.Library(s.owner).Missing(ctx, conversation.ID)
}

// Delete erases one of them.
func (s Backups) Delete(ctx context.Context, name protocol.ID) error {
	if err := s.person(); err != nil {
		return err
	}
	return s.backend.Backups.Delete(ctx, name.ID)
}

// Restore replaces all the data with one of them, or with one that was put at /files/backups/ID.
// The runtime then starts over, and every client must connect again.
func (s Backups) Restore(ctx context.Context, backup protocol.ID) error {
	err := s.person()
	if err == nil {
		err = s.backend.Backups.Restore(ctx, backup.ID)
	}
	if err != nil {
		s.backend.Backups.Discard()
		return err
	}
	s.backend.Events.PublishToAll(protocol.Event{Type: protocol.Restored})
	s.backend.StartOver()
	return nil
}
