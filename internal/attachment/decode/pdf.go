package decode

import (
	"fmt"
	"strings"

	"parley/internal/attachment/pdf"
	"parley/internal/attachment/picture"
	"parley/internal/timeline"
)

// cleanPDFPart holds a PDF whose photos have lost their location.
const cleanPDFPart = "pdf"

func pageLabel(page int) string { return fmt.Sprint("page ", page) }

func (r *reading) readPDF(s source) (document, error) {
	progress := func(from, share float64) func(float64) {
		return func(done float64) {
			if s.depth == 0 {
				r.progress(from + share*done)
			}
		}
	}
	read, err := r.pdfs.Read(s.data, progress(0, 0.6))
	if err != nil {
		return document{}, err
	}
	var text strings.Builder
	var scans, drawn []int
	for i, page := range read.Pages {
		fmt.Fprintf(&text, "[Page %d", i+1)
		if page.Scanned {
			scans = append(scans, i+1)
			if len(r.content.Pictures)+len(drawn) < mostPictures {
				drawn = append(drawn, i+1)
			} else if s.depth > 0 {
				text.WriteString(", not read")
			}
			text.WriteString(": a picture")
		}
		text.WriteString(strings.TrimRight("]\n"+page.Text, "\n") + "\n\n")
	}
	if s.depth == 0 {
		r.content.Scans = len(scans)
		err = r.keepPDF(s.data, read)
	} else if len(drawn) < len(scans) {
		r.content.Unread++
	}
	if err == nil && len(drawn) > 0 {
		err = r.drawScans(s, drawn, progress(0.6, 0.4))
	}
	return document{timeline.PDFFormat, strings.TrimSpace(text.String()), len(read.Pages)}, err
}

func (r *reading) keepPDF(data []byte, read pdf.Document) error {
	if read.Encrypted {
		return nil
	}
	clean, changed := pdf.WithoutLocation(data)
	if r.content.PDFPart = timeline.OriginalPart; !changed {
		return nil
	}
	r.content.PDFPart = cleanPDFPart
	return r.write(cleanPDFPart, clean)
}

func (r *reading) drawScans(s source, pages []int, progress func(float64)) error {
	done := 0
	return r.pdfs.Draw(s.data, pages, func(page int, jpeg []byte, width, height int) error {
		number, label := page, pageLabel(page)
		if s.depth > 0 {
			number, label = len(r.content.Pictures)+1, s.path+", "+label
		}
		done++
		progress(float64(done) / float64(len(pages)))
		drawn := picture.Picture{Data: jpeg, MediaType: typeJPEG, Width: width, Height: height}
		if err := r.keep(number, label, drawn); err != nil {
			return err
		}
		return r.previewFirst(drawn)
	})
}
