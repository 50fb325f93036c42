package store

import (
	"context"

	"parley/internal/store/db"
	"parley/internal/timeline"
)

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
		Notice: string(item.Notice), Producer: item.Producer, Text: item.Text, Opaque: item.Opaque,
	}
	if len(item.Values) > 0 {
		row.Detail = encode(item.Values)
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
		items[i] = timeline.Item{
			ID: row.ID, Kind: timeline.Kind(row.Kind), Text: row.Text, Turn: row.Turn, Seq: int(row.Seq),
			Notice: timeline.NoticeCode(row.Notice), CreatedAt: timeline.Time(row.CreatedAt), Opaque: row.Opaque, Producer: row.Producer,
		}
		if err := decode(row.Detail, &items[i].Values); err != nil {
			return nil, err
		}
	}
	return items, nil
}
