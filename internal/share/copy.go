package share

import (
	"context"
	"fmt"
	"io"
	"strings"

	"parley/internal/export"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

// A preview holds so many bytes of pictures in full, and then so many as thumbnails.
const previewPictures, previewThumbnails = 6 << 20, 200

// Preview returns a part of the page as its readers get it, with its pictures inside. It needs no server.
func (p *Pages) Preview(ctx context.Context, owner string, asked protocol.SharePart) (protocol.SharePreview, error) {
	v, err := p.ownView(ctx, owner, asked.Conversation)
	if err != nil {
		return protocol.SharePreview{}, err
	}
	shown, err := v.part(ctx, asked.From)
	if err != nil {
		return protocol.SharePreview{}, err
	}
	var downloads []protocol.SharedFile
	room, thumbnails := previewPictures, previewThumbnails
	files := v.listing(func(f file, item timeline.Cursor, index int) export.File {
		if !f.Picture && f.Open != nil {
			f.Link = fmt.Sprintf("/files/exports/%s/shared/%d-%d/%d", asked.Conversation, item.Position, item.Seq, index)
			if content, err := f.Open(); err == nil {
				_ = content.Write(unread{}) // only to close it
				downloads = append(downloads, protocol.SharedFile{Name: content.Name, Address: f.Link})
			}
		} else if f.Picture && f.size <= room {
			room -= f.size
		} else if f.Open, thumbnails = f.small, thumbnails-1; thumbnails < 0 {
			f.Open = nil
		}
		return f.File
	})
	var page strings.Builder
	err = export.HTML(&page, export.Document{Title: v.title, Language: asked.Language, Turns: shown.visit, Shared: &export.Shared{Files: files, Framed: true}})
	return protocol.SharePreview{HTML: page.String(), Next: shown.next, Files: downloads}, err
}

// unread ends a file's writing at its first byte.
type unread struct{}

func (unread) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

// Write writes every part of the page as one HTML file, with its files inside.
func (p *Pages) Write(ctx context.Context, to io.Writer, owner, id, language string) error {
	v, err := p.ownView(ctx, owner, id)
	if err != nil {
		return err
	}
	turns := func(visit func(timeline.Turn, []timeline.Item) error) error {
		for from := ""; ; {
			shown, err := v.part(ctx, from)
			if err == nil {
				err = shown.visit(visit)
			}
			if from = shown.next; err != nil || from == "" {
				return err
			}
		}
	}
	files := v.listing(func(f file, _ timeline.Cursor, _ int) export.File { return f.File })
	return export.HTML(to, export.Document{Title: v.title, Language: language, Turns: turns, Shared: &export.Shared{Files: files}})
}

// WriteFile writes one of the page's files for its starter, just as readers get it.
func (p *Pages) WriteFile(ctx context.Context, to io.Writer, owner, id, item, index string) error {
	v, err := p.ownView(ctx, owner, id)
	if err != nil {
		return err
	}
	f, err := v.fileAt(ctx, item, index)
	if err != nil {
		return err
	}
	content, err := f.Open()
	if err != nil {
		return store.ErrNoShare
	}
	return content.Write(to)
}

// listing gives each of an item's files, by its place among them, the way in which it reaches the reader.
func (v view) listing(deliver func(f file, item timeline.Cursor, index int) export.File) func(timeline.Turn, timeline.Item) []export.File {
	return func(turn timeline.Turn, item timeline.Item) (listed []export.File) {
		for i, f := range v.files(item) {
			listed = append(listed, deliver(f, timeline.Cursor{Position: turn.Position, Seq: item.Seq}, i))
		}
		return listed
	}
}
