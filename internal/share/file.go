package share

import (
	"bytes"
	"context"
	"crypto/sha256"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"unicode/utf8"

	"parley/internal/attachment/pdf"
	"parley/internal/attachment/plain"
	"parley/internal/export"
	"parley/internal/store"
	"parley/internal/timeline"
)

const plainText = "text/plain;charset=utf-8"

// file is one that shows with an item.
type file struct {
	export.File
	// size is about what its reader gets, and held how much of that is in memory at once.
	size, held int
	// small is a picture's thumbnail, if it has one.
	small func() (export.Content, error)
}

// files are all that a page lists for an item, and all that its link reaches. None is a file
// as it was attached, which may say where a photo was taken, unless reading it found no such thing.
func (v view) files(item timeline.Item) (all []file) {
	for _, a := range item.Attachments {
		all = append(all, v.attached(a)...)
	}
	for _, made := range item.Files {
		all = append(all, v.made(made))
	}
	return all
}

// fileAt finds a file by its place on the page, and so none that the page does not show.
func (v view) fileAt(ctx context.Context, item, number string) (file, error) {
	at, err := cursorOf(item)
	index, indexErr := strconv.Atoi(number)
	if err != nil || indexErr != nil {
		return file{}, store.ErrNoShare
	}
	page, err := v.Store.After(ctx, v.Conversation, timeline.Cursor{Position: at.Position, Seq: at.Seq - 1}, 1)
	if err != nil {
		return file{}, err
	}
	if len(page.Items) == 1 && len(page.Turns) == 1 && page.First == at && v.shows(page.Turns[0], page.Items[0]) {
		if all := v.files(page.Items[0]); index >= 0 && index < len(all) && all[index].Open != nil {
			return all[index], nil
		}
	}
	return file{}, store.ErrNoShare
}

func (v view) attached(a timeline.Attachment) (all []file) {
	name := v.cover.text(a.Name)
	if a.Content.Format == timeline.PictureFormat || a.Content.Format == "slices" {
		for _, picture := range a.Content.Pictures {
			f := file{File: export.File{Name: name, Picture: true, Width: picture.Width, Height: picture.Height}, size: picture.Size}
			if v.has(a, picture.Part) {
				f.Open, f.small = v.stored(a, picture.Part, name, picture.MIME), v.stored(a, timeline.PreviewPart, name, "image/jpeg")
			}
			all = append(all, f)
		}
		return all
	}
	f := file{File: export.File{Name: name, AsText: a.Content.Format != "text" && a.Content.PDFPart == ""}, size: a.Content.TextSize}
	if !v.has(a, timeline.TextPart) {
		return []file{f}
	}
	if a.Content.PDFPart != "" {
		f.held = min(2*a.Size, 3*export.LargestPicture)
	}
	f.Open = func() (export.Content, error) {
		if a.Content.PDFPart != "" && v.hasNoKey(a) && v.hidesNoKey(a) {
			return v.stored(a, a.Content.PDFPart, name, "application/pdf")()
		}
		text, err := v.Shelf.Open(a, timeline.TextPart)
		return export.Content{Name: textName(name, a.Content.Format == "text"), MediaType: plainText, Write: func(to io.Writer) error {
			defer text.Close()
			return v.cover.keys.Copy(to, text)
		}}, err
	}
	return []file{f}
}

func (v view) has(a timeline.Attachment, part string) bool {
	opened, err := v.Shelf.Open(a, part)
	return err == nil && opened.Close() == nil
}

func (v view) stored(a timeline.Attachment, part, name, mediaType string) func() (export.Content, error) {
	return func() (export.Content, error) {
		opened, err := v.Shelf.Open(a, part)
		return export.Content{Name: name, MediaType: mediaType, Write: func(to io.Writer) error {
			defer opened.Close()
			_, err := io.Copy(to, opened)
			return err
		}}, err
	}
}

// hasNoKey says whether a document may go as it is, in which nothing can be masked.
func (v view) hasNoKey(a timeline.Attachment) bool {
	text, err := v.Shelf.Open(a, timeline.TextPart)
	if err != nil {
		return false
	}
	defer text.Close()
	before, after := sha256.New(), sha256.New()
	return v.cover.keys.Copy(after, io.TeeReader(text, before)) == nil && bytes.Equal(before.Sum(nil), after.Sum(nil))
}

// hidesNoKey looks at what a PDF holds beside the text of its pages.
func (v view) hidesNoKey(a timeline.Attachment) bool {
	opened, err := v.Shelf.Open(a, a.Content.PDFPart)
	if err != nil {
		return false
	}
	defer opened.Close()
	data := bytes.NewBuffer(make([]byte, 0, a.Size+bytes.MinRead))
	_, err = data.ReadFrom(opened)
	return err == nil && pdf.Asides(data.Bytes(), func(text string) bool { return len(v.cover.keys.Find(text)) == 0 })
}

// textName keeps a browser from running what it has saved.
func textName(name string, isText bool) string {
	for _, page := range []string{".html", ".htm", ".xhtml", ".svg", ".xml", ".mht", ".mhtml"} {
		isText = isText && !strings.HasSuffix(strings.ToLower(name), page)
	}
	if isText {
		return name
	}
	return name + ".txt"
}

// made is a file from a model or a tool, which no reader has been through. Only pictures and texts can be cleaned here.
func (v view) made(made timeline.File) file {
	f := file{File: export.File{Name: v.cover.text(made.Name)}, size: made.Size, held: 3 * made.Size}
	var clean func(*os.File) (export.Content, []byte)
	switch kind, _, _ := strings.Cut(made.MIME, ";"); {
	case made.Size > export.LargestPicture:
		return file{File: f.File}
	case kind == "image/png" || kind == "image/jpeg" || kind == "image/gif" || kind == "image/webp":
		f.Picture, clean = true, func(opened *os.File) (export.Content, []byte) {
			mediaType, data := export.CleanPicture(opened)
			return export.Content{Name: f.Name, MediaType: mediaType}, data
		}
	case strings.HasPrefix(kind, "text/") || kind == "application/json":
		clean = func(opened *os.File) (export.Content, []byte) {
			defer opened.Close()
			data, err := io.ReadAll(io.LimitReader(opened, export.LargestPicture))
			if err != nil || !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
				return export.Content{}, nil
			}
			text, _ := plain.WithoutEmbedded(string(data))
			return export.Content{Name: textName(f.Name, true), MediaType: plainText}, []byte(v.cover.keys.Text(text))
		}
	default:
		return file{File: f.File}
	}
	f.Open = func() (export.Content, error) {
		opened, err := v.Store.OpenFile(v.Conversation, made.ID)
		if err != nil {
			return export.Content{}, err
		}
		content, data := clean(opened)
		if data == nil {
			return content, fs.ErrInvalid
		}
		content.Write = func(to io.Writer) error {
			_, err := to.Write(data)
			return err
		}
		return content, nil
	}
	return f
}
