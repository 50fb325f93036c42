package chat

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"parley/internal/clip"
	"parley/internal/engine"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/provider/wire"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// Files reads attachments.
type Files interface {
	Open(a timeline.Attachment, part string) (*os.File, error)
	DrawPage(ctx context.Context, pdf timeline.Attachment, page int) (timeline.Picture, error)
}

// handleOf is what a model calls a file. Being of its hash, it is the same in every version
// of a turn, and no file can hold its own closing tag.
func handleOf(a timeline.Attachment) string { return a.Hash[:12] }

// Inspect implements engine.Forecaster.
func (e Engine) Inspect(model provider.Model, a timeline.Attachment, d timeline.Delivery) (protocol.Inspection, error) {
	parts, err := e.partsOf(model, a, d)
	inspection := protocol.Inspection{Delivery: d, Text: textOf(wire.Reply{Parts: parts}, "\n\n"), Pictures: []timeline.Picture{}}
	for _, picture := range a.Content.Pictures[:d.Pictures] {
		inspection.Pictures = append(inspection.Pictures, pictureFor(model, picture))
	}
	return inspection, err
}

// partsOf returns all that a model gets of one attachment.
func (e Engine) partsOf(model provider.Model, a timeline.Attachment, d timeline.Delivery) (parts []wire.Part, err error) {
	handle := handleOf(a)
	say := func(format string, args ...any) {
		parts = append(parts, wire.Part{Kind: wire.Text, Text: fmt.Sprintf(format, args...)})
	}
	show := func(part, mime string) {
		data, failed := e.readPart(a, part, 0, wire.AllFiles)
		if failed != nil {
			err = failed
		}
		parts = append(parts, wire.Part{Kind: wire.File, File: &tool.File{Name: a.Name, MIME: mime, Data: data}})
	}
	switch {
	case d.PDF:
		say("[Attached: %q, file %s]", a.Name, handle)
		show(a.Content.PDFPart, wire.PDF)
	case a.Content.Format == timeline.PictureFormat:
		say("[Attached: the picture %q, file %s]", a.Name, handle)
	default:
		var text string
		text, err = e.readText(a, 0, d.Text)
		say("<file-%s name=%q>\n%s\n</file-%[1]s>", handle, a.Name, text)
		if d.Text < a.Content.TextSize {
			say("%s", cutAt(a, len(text)))
		}
	}
	for _, picture := range a.Content.Pictures[:d.Pictures] {
		if picture.Label != "" {
			say("[%q, in %q]", picture.Label, a.Name)
		}
		picture = pictureFor(model, picture)
		show(picture.Part, picture.MIME)
	}
	if all := max(len(a.Content.Pictures), a.Content.Scans); d.Unseen {
		say("[You cannot see pictures, so %d of this file's are not shown. Say so if they matter.]", all)
	} else if !d.PDF && d.Pictures < all {
		say("[%d of this file's %d pictures are not shown. To see one, call %s with file %q and its page, or else its number.]",
			all-d.Pictures, all, tool.ReadAttachment, handle)
	}
	if hasPagesToSee(model, a, d) {
		say("[The pictures among this file's text are only marked. To see a page with its pictures, call %s with file %q and the page as picture.]",
			tool.ReadAttachment, handle)
	}
	return parts, err
}

// hasPagesToSee reports whether a PDF goes as text without pictures that the model could look at.
func hasPagesToSee(model provider.Model, a timeline.Attachment, d timeline.Delivery) bool {
	return a.Content.Format == timeline.PDFFormat && a.Content.Unread > 0 && !d.PDF && !model.Blind
}

func cutAt(a timeline.Attachment, offset int) string {
	return fmt.Sprintf("[Cut at byte %d of %d. Call %s with file %q, and offset %[1]d to read on, or search to find words in all of it.]",
		offset, a.Content.TextSize, tool.ReadAttachment, handleOf(a))
}

func (e Engine) readPart(a timeline.Attachment, part string, offset, size int) ([]byte, error) {
	file, err := e.Files.Open(a, part)
	if err != nil {
		return nil, fmt.Errorf("%s is no longer in Parley's data folder", a.Name)
	}
	defer file.Close()
	return io.ReadAll(io.NewSectionReader(file, int64(offset), int64(size)))
}

// readText ends between characters.
func (e Engine) readText(a timeline.Attachment, offset, size int) (string, error) {
	data, err := e.readPart(a, timeline.TextPart, offset, size+utf8.UTFMax)
	return clip.Prefix(string(data), size), err
}

// message puts a user's words after their attachments, where models heed them best.
func (t *turn) message(text string, e *enclosure) wire.Message {
	if e.parts == nil {
		for i, a := range e.attachments {
			parts, err := t.partsOf(t.Model, a, e.deliveries[i])
			if err != nil {
				// One lost file must not end the conversation for good.
				parts, e.missing = userMessage("["+err.Error()+"]").Parts, append(e.missing, a.Name)
			}
			e.parts = append(e.parts, parts...)
		}
	}
	return wire.Message{Role: wire.User, Parts: slices.Concat(e.parts, userMessage(text).Parts)}
}

// enclosures returns those that the next request holds, oldest first.
func (t *turn) enclosures() (all []*enclosure) {
	for _, earlier := range t.past.turns {
		all = append(all, earlier.enclosure)
	}
	return append(all, t.enclosure)
}

// needsReader reports whether the conversation has more of its attachments than the next request shows.
func (t *turn) needsReader() bool {
	var files, bytes int
	for _, e := range t.enclosures() {
		if files, bytes = files+e.used.files, bytes+e.used.bytes; len(e.names(isPartial)) > 0 {
			return true
		}
		for i, a := range e.attachments {
			if hasPagesToSee(t.Model, a, e.deliveries[i]) {
				return true
			}
		}
	}
	return len(t.past.shelved) > 0 || files > wire.MostFiles || bytes > wire.AllFiles
}

// noteAttachments says what the model did not get. Of earlier turns it speaks only after a change of model.
func (t *turn) noteAttachments(reply wire.Reply) {
	told := t.enclosures()
	if last := len(t.past.turns) - 1; last >= 0 && t.past.turns[last].model == t.Model.Ref {
		told = told[last+1:]
	}
	names := map[timeline.NoticeCode][]string{timeline.FilesInPart: reply.Withheld}
	if reply.Blind {
		names = map[timeline.NoticeCode][]string{timeline.PicturesUnseen: reply.Withheld}
	}
	for _, e := range told {
		names[timeline.FilesInPart] = append(names[timeline.FilesInPart], e.names(isPartial)...)
		names[timeline.PicturesUnseen] = append(names[timeline.PicturesUnseen], e.names(isUnseen)...)
	}
	for _, e := range t.enclosures() {
		names[timeline.FilesMissing] = append(names[timeline.FilesMissing], e.missing...)
	}
	names[timeline.PDFAsText] = t.refusedPDFs
	items := t.sink.Items()
	for _, code := range []timeline.NoticeCode{timeline.PDFAsText, timeline.FilesInPart, timeline.PicturesUnseen, timeline.FilesMissing} {
		if len(names[code]) > 0 && !slices.ContainsFunc(items, func(item timeline.Item) bool { return item.Notice == code }) {
			t.put(engine.Notice(code, map[string]string{"names": listOf(names[code])}))
		}
	}
}

// giveUpPDFs has every PDF go as text from now on, and reports whether any went as it is.
func (t *turn) giveUpPDFs() bool {
	t.Model.ReadsPDF = false
	before := len(t.refusedPDFs)
	for _, e := range t.enclosures() {
		if names := e.names(isPDF); len(names) > 0 {
			*e, t.refusedPDFs = *t.enclose(e.attachments), append(t.refusedPDFs, names...)
		}
	}
	return len(t.refusedPDFs) > before
}

// shelvedList names the attachments of summarised turns.
func shelvedList(attachments []timeline.Attachment) string {
	var list strings.Builder
	fmt.Fprintf(&list, "\n\nThese files were attached in that part. Call %s to read one:", tool.ReadAttachment)
	for _, a := range attachments {
		fmt.Fprintf(&list, "\n- %q, file %s", a.Name, handleOf(a))
	}
	return list.String()
}
