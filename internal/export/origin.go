package export

import (
	"context"
	"slices"
	"strings"

	"parley/internal/store"
	"parley/internal/timeline"
)

// Origin says which conversation of another program's this one is, so that importing both makes one.
type Origin struct {
	Key string `json:"key"`
	store.Imported
	// WentOn is set if it has turns that the other program lacks.
	WentOn bool `json:"wentOn,omitempty"`
}

func (w *jsonWriter) origin(ctx context.Context, c timeline.Conversation) error {
	key, known, err := w.Conversations.Store.OriginOf(ctx, w.Owner, c.ID)
	if err != nil || key == "" {
		return err
	}
	last, err := w.Conversations.Store.LastTurn(ctx, c.ID)
	if err != nil {
		return err
	}
	return w.put(entry{Origin: &Origin{Key: key, Imported: known, WentOn: last.ID != known.LastTurn || last.Versions > 1}})
}

// twin returns the conversation here that has the same origin, if any, and whether that has every turn of the export's.
func (l Library) twin(ctx context.Context, o Origin) (id string, covers bool, err error) {
	known, err := l.Conversations.Store.Imported(ctx, l.Owner, o.Key)
	if err != nil || known.Conversation == "" {
		return "", false, err
	} else if holder, err := l.Conversations.Store.Holder(ctx, known.Conversation); err != nil || holder != l.Owner {
		return "", false, err
	}
	return known.Conversation, !o.WentOn && len(o.Marks) <= len(known.Marks) && slices.Equal(o.Marks, known.Marks[:len(o.Marks)]), nil
}

// Find returns the conversation here that an export would repeat, or nothing.
func (l Library) Find(ctx context.Context, h Heading) (string, error) {
	if holder, err := l.Conversations.Store.Holder(ctx, h.ID); err != nil {
		return "", err
	} else if holder == l.Owner {
		return h.ID, nil
	} else if h.Origin == nil {
		return "", nil
	} else if id, covers, err := l.twin(ctx, *h.Origin); err != nil || covers {
		return id, err
	}
	return "", nil
}

// carried is an origin on its way in. Its turns get new ids, so LastTurn is empty until the one with lastRead has come.
type carried struct {
	Origin
	lastRead string
}

// origin never takes the place of a conversation that is here.
func (d *loading) origin(ctx context.Context, read Origin) error {
	c := d.current()
	if !strings.HasPrefix(read.Key, c.Source+":") {
		return broken("an origin is not of its conversation's source")
	}
	twin, covers, err := d.twin(ctx, read)
	if covers && len(d.all) == 1 {
		return ErrThere
	} else if err == nil && (twin == "" || twin == c.ID) {
		o := &carried{Origin: read, lastRead: read.LastTurn}
		o.Conversation, o.LastTurn, d.origins[c.ID] = c.ID, "", o
	}
	return err
}
