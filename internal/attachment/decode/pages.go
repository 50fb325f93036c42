package decode

import (
	"fmt"
	"slices"
	"strings"

	"parley/internal/attachment/pdf"
	"parley/internal/attachment/picture"
	"parley/internal/timeline"
)

const (
	// cleanPDFPart holds a PDF whose photos have lost their location.
	cleanPDFPart = "pdf"
	// textShare is the part of a PDF's progress that comes before its scans.
	textShare = 0.6
)

func (r *reading) readPDF(s source) (document, error) {
	read, err := r.pdfs.Read(s.data, func(done float64) { r.report(s, textShare*done) })
	if err == nil && s.depth == 0 && !read.Encrypted && !read.HidesFiles {
		err = r.keepPDF(s.data)
	}
	if err != nil {
		return document{}, err
	}
	return r.readPages(s, timeline.PDFFormat, read.Pages)
}

func (r *reading) keepPDF(data []byte) error {
	switch clean, changed := pdf.WithoutLocation(data); {
	case !changed:
		r.content.PDFPart = timeline.OriginalPart
	case clean != nil: // or its location cannot be removed, and it goes as text
		r.content.PDFPart = cleanPDFPart
		return r.write(cleanPDFPart, clean)
	}
	return nil
}

func (r *reading) readTIFF(s source, pages int) (document, error) {
	return r.readPages(s, "tiff", slices.Repeat([]pdf.Page{{Scanned: true}}, pages))
}

// readPages gives each page's text, and makes pictures of the first that are scans.
func (r *reading) readPages(s source, format string, pages []pdf.Page) (document, error) {
	var text strings.Builder
	var drawn []int
	scans, unread := 0, 0
	for i, page := range pages {
		fmt.Fprintf(&text, "[Page %d", i+1)
		if page.Scanned {
			if scans++; len(r.content.Pictures)+len(drawn) < mostPictures {
				drawn = append(drawn, i+1)
			} else if s.depth > 0 {
				text.WriteString(", not read")
			}
			text.WriteString(": a picture")
		}
		text.WriteString(strings.TrimRight("]\n"+page.Text, "\n") + strings.Repeat("\n[Picture]", page.Pictures) + "\n\n")
		unread += page.Pictures
	}
	if s.depth == 0 {
		r.content.Scans, r.content.Unread = scans, unread
	} else if len(drawn) < scans {
		r.content.Unread++
	}
	done := 0
	err := r.draw(s, drawn, func(p picture.Picture) error {
		done++
		r.report(s, textShare+(1-textShare)*float64(done)/float64(len(drawn)))
		return r.previewFirst(p)
	})
	return document{format, strings.TrimSpace(text.String()), len(pages)}, err
}

// draw keeps pages of a PDF or a TIFF as pictures, and passes each on.
func (r *reading) draw(s source, pages []int, kept func(picture.Picture) error) error {
	keep := func(page int, p picture.Picture) error {
		number, label := page, fmt.Sprint("page ", page)
		if s.depth > 0 {
			number, label = len(r.content.Pictures)+1, s.path+", "+label
		}
		if err := r.keep(number, label, p); err != nil {
			return err
		}
		return kept(p)
	}
	if len(pages) > 0 && picture.Sniff(s.data) == "" {
		return r.pdfs.Draw(s.data, pages, func(page int, jpeg []byte, width, height int) error {
			return keep(page, picture.Picture{Data: jpeg, MediaType: typeJPEG, Width: width, Height: height})
		})
	}
	for _, page := range pages {
		prepared, err := picture.PreparePage(s.data, page, r.options)
		if err == nil {
			err = keep(page, prepared)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// report gives the progress of the file itself, of which a member's says little.
func (r *reading) report(s source, done float64) {
	if s.depth == 0 {
		r.progress(done)
	}
}
