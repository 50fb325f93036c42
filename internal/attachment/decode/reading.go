package decode

import (
	"bytes"
	"path/filepath"

	"github.com/natefinch/atomic"

	"parley/internal/attachment/archive"
	"parley/internal/attachment/office"
	"parley/internal/attachment/pdf"
	"parley/internal/attachment/picture"
	"parley/internal/attachment/plain"
	"parley/internal/fault"
	"parley/internal/timeline"
)

// reading gathers the parts of one attached file.
type reading struct {
	folder   string
	options  picture.Options
	pdfs     *pdf.Reader
	progress func(done float64)
	budget   *archive.Budget
	content  timeline.Content
}

// source is the attached file, or a member of it.
type source struct {
	data []byte
	// path is empty, and depth 0, for the file itself.
	path  string
	depth int
}

// document is the text of a source.
type document struct {
	format, text string
	pages        int
}

func (r *reading) whole(data []byte) error {
	read, err := r.read(source{data: data})
	if err != nil {
		return err
	}
	r.content.Format, r.content.Pages, r.content.TextSize = read.format, read.pages, len(read.text)
	if read.format == timeline.PictureFormat {
		return nil
	}
	return r.write(timeline.TextPart, []byte(read.text))
}

// read tries archives after Office files, which are zips, and before PDFs, which they may hold unpacked.
func (r *reading) read(s source) (document, error) {
	if err := archive.RefuseTeeming(s.data); err != nil {
		return document{}, err
	}
	switch other := office.RefuseOther(s.data); {
	case len(s.data) == 0:
		return document{}, fault.Empty()
	case other != nil:
		return document{}, other
	case picture.Sniff(s.data) != "":
		return r.readPicture(s)
	case office.Is(s.data):
		read, err := office.Read(s.data)
		if s.depth == 0 {
			r.content.Unread = read.Pictures
		}
		return document{read.Format, read.Text, read.Parts}, err
	case archive.Sniff(s.data) != "":
		return r.readArchive(s)
	case pdf.Is(s.data):
		return r.readPDF(s)
	}
	text, err := plain.Read(s.data)
	text, pictures := plain.WithoutEmbedded(text)
	if s.depth == 0 {
		r.content.Unread = pictures
	}
	return document{format: "text", text: text}, err
}

func (r *reading) write(part string, data []byte) error {
	return fault.OfWrite(atomic.WriteFile(filepath.Join(r.folder, part), bytes.NewReader(data)))
}
