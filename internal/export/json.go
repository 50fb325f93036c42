package export

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"

	"parley/internal/timeline"
)

// jsonWriter puts each entry on a line of its own.
type jsonWriter struct {
	Library
	out     io.Writer
	encoder *json.Encoder
	// separator precedes the next entry, and written has the files that need not come again.
	separator string
	written   map[string]bool
}

func (l Library) writeJSON(ctx context.Context, out io.Writer, root timeline.Conversation) error {
	below, err := l.Conversations.Store.Below(ctx, l.Owner, root)
	if err != nil {
		return err
	}
	slices.SortStableFunc(below, func(a, b timeline.Conversation) int {
		return cmp.Compare(len(a.Delegation.Line), len(b.Delegation.Line))
	})
	heading, _ := json.Marshal(Heading{Format: formatName, Version: formatVersion, ID: root.ID, Title: root.Title, UpdatedAt: root.LastMessageAt})
	fmt.Fprintf(out, "%s,\"entries\":[\n", bytes.TrimSuffix(heading, []byte("}")))
	w := &jsonWriter{Library: l, out: out, encoder: json.NewEncoder(out), written: map[string]bool{}}
	w.encoder.SetEscapeHTML(false)
	for _, c := range append([]timeline.Conversation{root}, below...) {
		if err := w.conversation(ctx, c); err != nil {
			return err
		}
	}
	_, err = io.WriteString(out, "]}\n")
	return err
}

func (w *jsonWriter) put(e entry) error {
	fmt.Fprint(w.out, w.separator)
	w.separator = ","
	return w.encoder.Encode(e)
}

func (w *jsonWriter) conversation(ctx context.Context, c timeline.Conversation) error {
	summaries, err := w.Conversations.Store.Summaries(ctx, c.ID)
	err = cmp.Or(err, w.put(entry{Conversation: &c}), w.origin(ctx, c))
	for _, model := range slices.Sorted(maps.Keys(summaries)) {
		err = cmp.Or(err, w.put(entry{Summary: &summary{model, summaries[model].Through, summaries[model].Text}}))
	}
	if err != nil {
		return err
	}
	return w.Conversations.Store.Versions(ctx, c.ID, func(turn timeline.Turn, chosen bool) error {
		items, err := w.items(ctx, c.ID, turn)
		err = cmp.Or(err, w.put(entry{Turn: &version{turn, chosen}}))
		for i := 0; err == nil && i < len(items); i++ {
			err = w.item(c.ID, items[i])
		}
		return err
	})
}

func (w *jsonWriter) item(conversation string, item timeline.Item) (err error) {
	for _, a := range item.Attachments {
		about := &content{ID: a.Hash, Name: a.Name}
		err = cmp.Or(err, w.file(a.Hash, entry{Attachment: about}, about, func() (*os.File, error) { return w.Shelf.Open(a, timeline.OriginalPart) }))
	}
	for _, file := range filesOf(item) {
		about := &content{ID: file.ID, Name: file.Name}
		err = cmp.Or(err, w.file(conversation+file.ID, entry{File: about}, about, func() (*os.File, error) { return w.Conversations.Store.OpenFile(conversation, file.ID) }))
	}
	return cmp.Or(err, w.put(entry{Item: &wholeItem{item, item.Producer, item.Opaque}}))
}

// file leaves out one that is no longer on the disk, whose item still names it.
func (w *jsonWriter) file(key string, announcement entry, about *content, open func() (*os.File, error)) error {
	if w.written[key] {
		return nil
	}
	w.written[key] = true
	file, err := open()
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	about.Size = int(info.Size())
	err = w.put(announcement)
	for piece, left := make([]byte, min(about.Size, pieceSize)), about.Size; err == nil && left > 0; left -= len(piece) {
		piece = piece[:min(left, len(piece))]
		if _, err = io.ReadFull(file, piece); err == nil {
			err = w.put(entry{Data: piece})
		}
	}
	return err
}
