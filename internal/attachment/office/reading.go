package office

import (
	"strings"

	"parley/internal/fault"
)

const (
	maxUnpacked = 500 << 20
	maxText     = 100 << 20
	// maxDepth bounds the nesting of elements, records, tables and fields.
	maxDepth = 200
)

// reading is the state of one Read. Its two meters keep the work linear where a
// small file refers to one large thing many times.
type reading struct {
	out             flow
	parts, pictures int
	// hasContent is false while there are only headings that the reader made up.
	hasContent     bool
	unpacked, text int
}

// consume charges for bytes of the file that are about to be parsed.
func (r *reading) consume(size int) {
	if r.unpacked += size; r.unpacked > maxUnpacked {
		panic(fault.TooLarge("500 MB unpacked"))
	}
}

// produce charges for bytes of the result.
func (r *reading) produce(size int) {
	if r.text += size; r.text > maxText {
		panic(fault.TooLarge("100 MB of text"))
	}
}

// content charges for, and returns, text that the author wrote.
func (r *reading) content(text string) string {
	r.produce(len(text))
	r.hasContent = r.hasContent || strings.TrimSpace(text) != ""
	return text
}

func (r *reading) picture(altText string) string {
	r.pictures++
	return r.content(mark("Picture", altText))
}

func (r *reading) comment(author, text string) string {
	if author = oneLine(author); author != "" {
		return r.content(mark("Comment by "+author, text))
	}
	return r.content(mark("Comment", text))
}

// beginPart heads a sheet or a slide.
func (r *reading) beginPart(title string, hidden bool) {
	if hidden {
		title += " (hidden)"
	}
	r.parts++
	r.out.heading(2, title)
}

func checkDepth(depth int) {
	if depth > maxDepth {
		panic(damaged("nested more than %d deep", maxDepth))
	}
}
