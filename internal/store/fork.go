package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"parley/internal/timeline"
)

// Values of a conversation's deleted column.
const (
	visible    = 0
	unfinished = 2
)

// forkSlice is how many items one commit copies, so that other writes get their turn.
const forkSlice = 200

// Fork saves fork with the chosen turns of source that precede last, and then last, which may be
// any version. adapt may change each turn's copy. The fork shows only once it is whole.
func (s *Store) Fork(ctx context.Context, owner, source string, fork timeline.Conversation, last timeline.Turn, adapt func(*timeline.Turn)) error {
	err := s.Write(ctx, func(tx *Tx) error {
		return errors.Join(tx.SaveConversation(owner, fork), tx.q.SetDeleted(tx.ctx, unfinished, fork.ID))
	})
	if err != nil {
		return err
	}
	c := copier{Store: s, owner: owner, source: source, fork: fork.ID, adapt: adapt}
	if err = c.copyThrough(ctx, last); err != nil {
		return errors.Join(err, s.DeleteConversation(context.WithoutCancel(ctx), owner, fork.ID))
	}
	return s.Write(ctx, func(tx *Tx) error {
		return errors.Join(tx.q.CopySummaries(tx.ctx, fork.ID, source, int64(last.Position)), tx.q.SetDeleted(tx.ctx, visible, fork.ID))
	})
}

type copier struct {
	*Store
	owner, source, fork string
	adapt               func(*timeline.Turn)
	// original is the id of the turn that is being copied, and copied that of its copy.
	original, copied string
}

func (c *copier) copyThrough(ctx context.Context, last timeline.Turn) error {
	for at := (timeline.Cursor{}); at.Position < last.Position; {
		page, err := c.After(ctx, c.source, at, forkSlice)
		if err == nil {
			err = c.copy(ctx, page, last.Position-1)
		}
		if at = page.Last; err != nil {
			return err
		} else if !page.HasLater {
			break
		}
	}
	items, err := c.TurnItems(ctx, last.ID)
	if err != nil {
		return err
	}
	return c.copy(ctx, timeline.Page{Turns: []timeline.Turn{last}, Items: items}, last.Position)
}

func (c *copier) copy(ctx context.Context, page timeline.Page, through int) error {
	var turns []timeline.Turn
	var items []timeline.Item
	for _, item := range page.Items {
		for page.Turns[0].ID != item.Turn {
			page.Turns = page.Turns[1:]
		}
		if turn := page.Turns[0]; turn.Position > through {
			break
		} else if turn.ID != c.original {
			c.original, c.copied = turn.ID, timeline.NewID()
			if turn.ID, turn.Version = c.copied, 1; turn.Status == timeline.Waiting {
				turn.Status, turn.EndedAt = timeline.Stopped, timeline.Now()
			}
			c.adapt(&turn)
			turns = append(turns, turn)
		}
		// A card is answered in the original, and only there.
		if withdrawn := timeline.Withdraw([]timeline.Item{item}, timeline.Withdrawn); withdrawn != nil {
			item = withdrawn[0]
		}
		item.ID, item.Turn, item.Attachments = timeline.NewID(), c.copied, timeline.CopiesOf(item.Attachments)
		if err := c.linkFiles(item); err != nil {
			return err
		}
		items = append(items, item)
	}
	return c.Write(ctx, func(tx *Tx) (err error) {
		for _, turn := range turns {
			err = errors.Join(err, tx.SaveTurn(c.owner, c.fork, turn))
		}
		for _, item := range items {
			for _, a := range item.Attachments {
				err = errors.Join(err, tx.SaveAttachment(c.owner, Placed{Attachment: a, Conversation: c.fork, Turn: item.Turn}))
			}
		}
		return errors.Join(err, tx.SaveItems(c.owner, items))
	})
}

// linkFiles lets the fork keep what tools returned after the original is deleted.
func (c *copier) linkFiles(item timeline.Item) error {
	files := item.Files
	if item.Call != nil && item.Call.Whole != nil {
		files = append(files, *item.Call.Whole)
	}
	if item.Call != nil && item.Call.Effect != nil && item.Call.Effect.Picture != nil {
		files = append(files, *item.Call.Effect.Picture)
	}
	for _, file := range files {
		dir := filepath.Join(c.files, c.fork)
		err := os.MkdirAll(dir, 0o700)
		if err == nil {
			err = os.Link(filepath.Join(c.files, c.source, file.ID), filepath.Join(dir, file.ID))
		}
		if err != nil && !errors.Is(err, os.ErrNotExist) && !errors.Is(err, os.ErrExist) {
			return explain(err)
		}
	}
	return nil
}
