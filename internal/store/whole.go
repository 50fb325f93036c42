package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"parley/internal/timeline"
)

// versionsPage is how many positions Versions reads at once.
const versionsPage = 200

// Versions calls visit for every version of every turn, in order.
func (s *Store) Versions(ctx context.Context, conversation string, visit func(turn timeline.Turn, chosen bool) error) error {
	for first := int64(1); ; first += versionsPage {
		rows, err := s.read.TurnsBetween(ctx, conversation, first, first+versionsPage-1)
		if len(rows) == 0 {
			return explain(err)
		}
		versions := map[int64]int64{}
		for _, row := range rows {
			versions[row.Position]++
		}
		for _, row := range rows {
			turn, err := turnOf(row, versions[row.Position])
			if err == nil {
				err = visit(turn, row.Chosen != 0)
			}
			if err != nil {
				return err
			}
		}
	}
}

// Summaries returns a conversation's, by model.
func (s *Store) Summaries(ctx context.Context, conversation string) (map[string]timeline.Summary, error) {
	rows, err := s.read.Summaries(ctx, conversation)
	all := map[string]timeline.Summary{}
	for _, row := range rows {
		all[row.Model] = timeline.Summary{Through: int(row.Through), Text: row.Text}
	}
	return all, explain(err)
}

// ConversationIDs returns those of all the owner's conversations.
func (s *Store) ConversationIDs(ctx context.Context, owner string) ([]string, error) {
	ids, err := s.read.ConversationIDs(ctx, owner)
	return ids, explain(err)
}

// ItemsWithFiles returns, of each item in a conversation that names a file, only the fields that can.
func (s *Store) ItemsWithFiles(ctx context.Context, conversation string) ([]timeline.Item, error) {
	rows, err := s.read.DetailsWithFiles(ctx, conversation)
	items := make([]timeline.Item, len(rows))
	for i := 0; err == nil && i < len(rows); i++ {
		var d detail
		err = decode(rows[i], &d)
		items[i] = timeline.Item{Call: d.Call, Files: d.Files, Attachments: d.Attachments}
	}
	return items, explain(err)
}

// Holder returns the owner of the conversation that has an id, or nothing. It waits for a deleted one to be erased.
func (s *Store) Holder(ctx context.Context, id string) (string, error) {
	for {
		row, err := s.read.Presence(ctx, id)
		if errors.Is(err, sql.ErrNoRows) {
			return "", nil
		} else if err != nil || row.Deleted == visible || row.Deleted == unfinished {
			return row.Owner, explain(err)
		}
		wake(s.deleted)
		time.Sleep(20 * time.Millisecond)
	}
}
