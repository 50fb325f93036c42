// Package export writes a conversation as a file, and reads its JSON back.
//
// Markdown and HTML are for people, and have the chosen turns. JSON has all that was said, in
// every version and sub-conversation. Each is written as it is read, one turn in memory at a time.
package export

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"os"
	"slices"

	"parley/internal/attachment"
	"parley/internal/conversation"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// Library is one account's conversations.
type Library struct {
	Owner         string
	Conversations *conversation.Manager
	Shelf         *attachment.Shelf
	// WriteShared writes the whole of a conversation's shared page.
	WriteShared func(ctx context.Context, to io.Writer, owner, id, language string) error
}

// Write exports a conversation, with labels in a language.
func (l Library) Write(ctx context.Context, to io.Writer, id string, format protocol.ExportFormat, language string) error {
	c, err := l.Conversations.Get(ctx, l.Owner, id)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(to, 64<<10)
	switch format {
	case protocol.ExportMarkdown:
		err = Markdown(out, l.document(ctx, c, language))
	case protocol.ExportHTML:
		err = HTML(out, l.document(ctx, c, language))
	case protocol.ExportShared:
		err = l.WriteShared(ctx, out, l.Owner, id, language)
	case protocol.ExportJSON:
		err = l.writeJSON(ctx, out, c)
	default:
		err = fault.BadRequest("the format must be md, html or json")
	}
	if err != nil {
		return err
	}
	// One that was deleted meanwhile has lost turns.
	_, err = l.Conversations.Store.Conversation(ctx, l.Owner, id)
	if err != nil {
		return err
	}
	return out.Flush()
}

func (l Library) document(ctx context.Context, c timeline.Conversation, language string) Document {
	return Document{
		Title: c.Title, Language: language, OpenAttachment: l.Shelf.Open,
		OpenFile: func(file timeline.File) (*os.File, error) { return l.Conversations.Store.OpenFile(c.ID, file.ID) },
		Turns: func(visit func(timeline.Turn, []timeline.Item) error) error {
			return l.Conversations.Store.Versions(ctx, c.ID, func(turn timeline.Turn, chosen bool) error {
				if !chosen {
					return nil
				}
				items, err := l.items(ctx, c.ID, turn)
				if err != nil {
					return err
				}
				return visit(turn, items)
			})
		},
	}
}

// items has a running turn's unsaved text too.
func (l Library) items(ctx context.Context, id string, turn timeline.Turn) ([]timeline.Item, error) {
	items, err := l.Conversations.Store.TurnItems(ctx, turn.ID)
	if err != nil || turn.Status.Ended() {
		return items, err
	}
	page, err := l.Conversations.Version(ctx, l.Owner, protocol.Version{Conversation: id, Position: turn.Position, Version: turn.Version})
	// A page leaves out those that only carry a provider's fields.
	items = slices.DeleteFunc(items, func(stored timeline.Item) bool {
		return slices.ContainsFunc(page.Items, func(live timeline.Item) bool { return live.Seq == stored.Seq })
	})
	items = append(items, page.Items...)
	slices.SortFunc(items, func(a, b timeline.Item) int { return cmp.Compare(a.Seq, b.Seq) })
	return items, err
}
