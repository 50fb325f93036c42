package pdf

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/internal/attachment/pdf/engine"
	"parley/internal/attachment/pdf/layout"
)

const (
	// stampBytes is the most text, away from the margins, that may be only a stamp on a scan.
	stampBytes = 80
	// outlineSegments is about as many lines and curves as a sentence drawn as shapes.
	outlineSegments = 400
)

// Page is what one page says.
type Page struct {
	Text string
	// Scanned pages have content that is only to be had as a picture: a scan, outlined text, or
	// text with no mapping to Unicode. Text then holds what little could be read. A blank page is not Scanned.
	Scanned bool
	// Pictures counts those on a page that is not Scanned, which Text leaves out.
	Pictures int
}

func readPage(p *engine.Page) Page {
	words, legible := withoutGibberish(p.Words())
	body := bodyBytes(words, p.Bounds)
	fields, comments := p.Annotations()
	text := layout.Text(append(words, fields...))
	text = strings.Trim(text+"\n\n"+strings.Join(comments, "\n"), "\n")
	graphics := p.Graphics()
	if !legible || body <= stampBytes && isPicture(p, graphics, body > 0, text != "") {
		return Page{Text: text, Scanned: true}
	}
	return Page{Text: text, Pictures: graphics.Pictures}
}

// withoutGibberish marks the glyphs that stand for no known character, or drops them if they are much of the page.
func withoutGibberish(words []layout.Word) (kept []layout.Word, legible bool) {
	total, unmapped, lower, private := 0, 0, 0, 0
	for _, w := range words {
		total += max(1, utf8.RuneCountInString(w.Text))
		first, _ := utf8.DecodeRuneInString(w.Text)
		switch {
		case w.Unmapped:
			if unmapped++; first >= 'a' && first <= 'z' {
				lower++
			}
		case isPrivate(w):
			private += utf8.RuneCountInString(w.Text)
		}
	}
	// Old fonts name no characters, but often have them where ASCII does. Then most are small letters.
	trusted := unmapped >= 20 && 3*lower >= 2*unmapped
	if trusted {
		unmapped = 0
	}
	if 4*(unmapped+private) > total {
		return slices.DeleteFunc(words, func(w layout.Word) bool { return w.Unmapped && !trusted || isPrivate(w) }), false
	}
	for i, w := range words {
		if w.Unmapped && !trusted {
			words[i].Text = string(unicode.ReplacementChar)
		}
	}
	return words, true
}

func isPrivate(w layout.Word) bool {
	first, _ := utf8.DecodeRuneInString(w.Text)
	return first >= 0xe000 && (unicode.Is(unicode.Co, first) || first == unicode.ReplacementChar)
}

// bodyBytes measures the text that is not in a margin, where page numbers and filing stamps go.
func bodyBytes(words []layout.Word, page engine.Rect) (size int) {
	x, y := (page.Right-page.Left)/12, (page.Top-page.Bottom)/12
	body := engine.Rect{Left: page.Left + x, Bottom: page.Bottom + y, Right: page.Right - x, Top: page.Top - y}
	for _, w := range words {
		if body.Contains(w.Start.X, w.Start.Y) {
			size += len(w.Text)
		}
	}
	return size
}

// isPicture judges a page that has little text or none.
func isPicture(p *engine.Page, graphics engine.Graphics, hasBody, hasText bool) bool {
	switch {
	case graphics.Pictured >= 0.4 || graphics.Segments >= outlineSegments || !hasBody && graphics.Pictured >= 0.05:
		return true
	case hasText || !graphics.Any:
		return false
	}
	const edge, pixel = 200, 4
	inside := p.Draw(edge, edge).Pix
	return !bytes.Equal(inside[pixel:], inside[:len(inside)-pixel])
}
