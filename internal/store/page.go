package store

import (
	"cmp"
	"context"
	"math"
	"slices"

	"parley/internal/store/db"
	"parley/internal/timeline"
)

// maxPageText bounds a page by size too. A page holds at least one item, however long.
const maxPageText = 512 << 10

// End is the cursor after a timeline's last item.
var End = timeline.Cursor{Position: math.MaxInt32}

// Before returns up to limit items of the chosen turns that precede the cursor.
func (s *Store) Before(ctx context.Context, conversation string, at timeline.Cursor, limit int) (timeline.Page, error) {
	keys, err := s.read.ItemsBefore(ctx, conversation, int64(at.Position), int64(at.Seq), int64(limit)+1)
	if err != nil {
		return timeline.Page{}, explain(err)
	}
	page, more, err := s.page(ctx, conversation, keys, limit)
	page.HasEarlier, page.HasLater = more, at != End
	return page, err
}

// After returns up to limit items of the chosen turns that follow the cursor.
func (s *Store) After(ctx context.Context, conversation string, at timeline.Cursor, limit int) (timeline.Page, error) {
	rows, err := s.read.ItemsAfter(ctx, conversation, int64(at.Position), int64(at.Seq), int64(limit)+1)
	if err != nil {
		return timeline.Page{}, explain(err)
	}
	keys := make([]db.ItemsBeforeRow, len(rows))
	for i, row := range rows {
		keys[i] = db.ItemsBeforeRow(row)
	}
	page, more, err := s.page(ctx, conversation, keys, limit)
	page.HasEarlier, page.HasLater = at.Position > 0, more
	return page, err
}

// page loads as many of keys, from the first, as the bounds allow.
func (s *Store) page(ctx context.Context, conversation string, keys []db.ItemsBeforeRow, limit int) (page timeline.Page, more bool, err error) {
	page = timeline.Page{Turns: []timeline.Turn{}, Items: []timeline.Item{}}
	var ids []string
	for size := int64(0); len(ids) < min(limit, len(keys)); {
		key := keys[len(ids)]
		if size += key.Size; size > maxPageText && len(ids) > 0 {
			break
		}
		ids = append(ids, key.ID)
	}
	if len(ids) == 0 {
		return page, false, nil
	}
	near, far := keys[0].Position, keys[len(ids)-1].Position
	turns, err := s.read.ChosenTurns(ctx, conversation, min(near, far), max(near, far))
	if err != nil {
		return page, false, explain(err)
	}
	positions := make(map[string]int, len(turns))
	for _, row := range turns {
		turn, err := turnOf(row.Turn, row.Versions)
		if err != nil {
			return page, false, err
		}
		positions[turn.ID] = turn.Position
		page.Turns = append(page.Turns, turn)
	}
	rows, err := s.read.Items(ctx, ids)
	if err != nil {
		return page, false, explain(err)
	}
	slices.SortFunc(rows, func(a, b db.Item) int {
		return cmp.Or(cmp.Compare(positions[a.Turn], positions[b.Turn]), cmp.Compare(a.Seq, b.Seq))
	})
	cursor := func(row db.Item) timeline.Cursor {
		return timeline.Cursor{Position: positions[row.Turn], Seq: int(row.Seq)}
	}
	if len(rows) > 0 {
		page.First, page.Last = cursor(rows[0]), cursor(rows[len(rows)-1])
	}
	page.Items, err = itemsOf(rows)
	return page, len(keys) > len(ids), err
}
