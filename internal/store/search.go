package store

import (
	"context"

	"parley/internal/protocol"
	"parley/internal/store/db"
	"parley/internal/timeline"
)

// Unindexed is a conversation whose title, or whose turns from a position on, the search index may have wrong.
type Unindexed = db.Unindexed

// Unindexed returns some of those.
func (s *Store) Unindexed(ctx context.Context, most int) ([]Unindexed, error) {
	rows, err := s.read.Unindexed(ctx, int64(most))
	return rows, explain(err)
}

// Committed has a value after any commit. It is for the search index alone.
func (s *Store) Committed() <-chan struct{} { return s.committed }

// IndexMark returns the mark of the index that fits this database.
func (s *Store) IndexMark(ctx context.Context) (string, error) {
	mark, err := s.read.IndexMark(ctx)
	return mark, explain(err)
}

// Indexed records that the index with that mark has these, unless they have changed again.
func (tx *Tx) Indexed(mark string, done []Unindexed) error {
	for _, row := range done {
		if err := tx.q.ForgetUnindexed(tx.ctx, row.Conversation, row.Changes); err != nil {
			return err
		}
	}
	return tx.q.SetIndexMark(tx.ctx, mark)
}

// UnindexAll records that the index has nothing.
func (tx *Tx) UnindexAll() error { return tx.q.UnindexAll(tx.ctx) }

// Passage is text that search covers: a message, an answer, reasoning, a plan, or with no Item a title.
type Passage struct {
	Item string
	timeline.Cursor
	Kind timeline.Kind
	At   timeline.Time
	Text string
}

// Heading returns a conversation's title, if the conversation can be seen.
func (s *Store) Heading(ctx context.Context, conversation string) (title Passage, seen bool, err error) {
	row, err := s.read.Heading(ctx, conversation)
	return Passage{At: timeline.Time(row.LastMessageAt), Text: row.Title}, err == nil, unlessAbsent(err)
}

// Passages returns up to most of those that follow a cursor, in the chosen turns.
func (s *Store) Passages(ctx context.Context, conversation string, after timeline.Cursor, most int) ([]Passage, error) {
	rows, err := s.read.Passages(ctx, conversation, int64(after.Position), int64(after.Seq), int64(most))
	passages := make([]Passage, len(rows))
	for i, row := range rows {
		p := Passage{row.ID, timeline.Cursor{Position: int(row.Position), Seq: int(row.Seq)}, timeline.Kind(row.Kind), timeline.Time(row.CreatedAt), row.Text}
		if p.Kind == timeline.Plan {
			var d detail
			_ = decode(row.Text, &d) // which only encode has written
			p.Text = timeline.Item{Kind: p.Kind, Steps: d.Steps}.Searched()
		}
		passages[i] = p
	}
	return passages, explain(err)
}

// Filtered returns the ids of the owner's conversations that a search may look in.
func (s *Store) Filtered(ctx context.Context, owner string, filter protocol.SearchFilter) ([]string, error) {
	ids, err := s.read.Filtered(ctx, db.FilteredParams{
		Owner: owner, Archived: flag(filter.Archived), Agent: filter.Agent, Project: filter.Project, Source: filter.Source,
	})
	return ids, explain(err)
}
