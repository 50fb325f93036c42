package store

import (
	"context"
	"database/sql"

	"parley/internal/store/db"
	"parley/internal/timeline"
)

// detail is the stored form of what only some kinds of item have.
type detail struct {
	Notice timeline.NoticeCode `json:"notice,omitempty"`
	Values map[string]string   `json:"values,omitempty"`
	Round  int                 `json:"round,omitempty"`
	Call   *timeline.Call      `json:"call,omitempty"`
	Card   *timeline.Card      `json:"card,omitempty"`
	Files  []timeline.File     `json:"files,omitempty"`
	Links  []timeline.Link     `json:"links,omitempty"`

	Attachments []timeline.Attachment `json:"attachments,omitempty"`
	Steps       []timeline.Step       `json:"steps,omitempty"`
	Goal        *timeline.Goal        `json:"goal,omitempty"`
	Via         timeline.Via          `json:"via,omitempty"`
}

// TurnItems returns a turn's items in order.
func (s *Store) TurnItems(ctx context.Context, turn string) ([]timeline.Item, error) {
	rows, err := s.read.TurnItems(ctx, turn)
	if err != nil {
		return nil, explain(err)
	}
	return itemsOf(rows)
}

// RecentMessages returns what the user last wrote in a conversation, newest first.
func (s *Store) RecentMessages(ctx context.Context, conversation string, limit int) ([]string, error) {
	texts, err := s.read.RecentMessages(ctx, conversation, int64(limit))
	return texts, explain(err)
}

// SaveItem creates an item or replaces it, with whatever AppendText added.
func (tx *Tx) SaveItem(owner string, item timeline.Item) error {
	row := db.SaveItemParams{
		ID: item.ID, Owner: owner, Turn: item.Turn, Seq: int64(item.Seq), Kind: string(item.Kind), CreatedAt: int64(item.CreatedAt),
		Producer: item.Producer, Text: item.Text, Opaque: item.Opaque,
		Detail: encode(detail{item.Notice, item.Values, item.Round, item.Call, item.Card, item.Files, item.Links, item.Attachments, item.Steps, item.Goal, item.Via}),
	}
	if item.Waits() {
		row.ExpiresAt = sql.NullInt64{Int64: int64(item.Card.ExpiresAt), Valid: true}
	}
	if err := tx.q.SaveItem(tx.ctx, row); err != nil {
		return err
	}
	return tx.q.DeleteChunks(tx.ctx, item.ID)
}

// AppendText keeps streamed text safe from a crash, at a cost that does not
// depend on the item's length. Reads show it only after the next Open, so the
// turn's owner must end with SaveItem.
func (tx *Tx) AppendText(owner, item, text string) error {
	return tx.q.AddChunk(tx.ctx, owner, item, text)
}

func itemsOf(rows []db.Item) ([]timeline.Item, error) {
	items := make([]timeline.Item, len(rows))
	for i, row := range rows {
		var d detail
		if err := decode(row.Detail, &d); err != nil {
			return nil, err
		}
		items[i] = timeline.Item{
			ID: row.ID, Kind: timeline.Kind(row.Kind), Text: row.Text, Turn: row.Turn, Seq: int(row.Seq),
			CreatedAt: timeline.Time(row.CreatedAt), Opaque: row.Opaque, Producer: row.Producer,
			Notice: d.Notice, Values: d.Values, Round: d.Round, Call: d.Call, Card: d.Card, Files: d.Files, Links: d.Links,
			Attachments: d.Attachments, Steps: d.Steps, Goal: d.Goal, Via: d.Via,
		}
	}
	return items, nil
}

// SaveItems is SaveItem for each.
func (tx *Tx) SaveItems(owner string, items []timeline.Item) (err error) {
	for i := 0; err == nil && i < len(items); i++ {
		err = tx.SaveItem(owner, items[i])
	}
	return err
}
