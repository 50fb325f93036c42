package engine

import (
	"slices"
	"unicode"
	"unicode/utf16"

	"parley/internal/attachment/pdf/layout"
)

// PDFium puts one of these in place of a hyphen that ends a line, and then breaks no line.
const hyphenMark, hyphenMarkInText = 0x02, 0xfffe

// textPage asks where words are, not each letter, since calls are most of the cost of reading.
type textPage struct {
	*instance
	handle int
	chars  []rune
	words  []layout.Word

	// The text object last seen, with its direction and size.
	object int
	along  layout.Point
	size   float64
	// tracking is the last gap measured between two letters of a word.
	tracking float64
}

// Words returns the page's words in the order that they are drawn.
func (p *Page) Words() []layout.Word {
	t := &textPage{instance: p.instance, handle: p.call("FPDFText_LoadPage", p.handle)}
	defer p.call("FPDFText_ClosePage", t.handle)
	t.readChars()
	t.words = make([]layout.Word, 0, len(t.chars)/5)
	start := 0
	for i, char := range t.chars {
		switch {
		case unicode.IsSpace(char):
			t.addWord(start, i)
			t.noteSpace(i)
			start = i + 1
		case char == hyphenMark && t.call("FPDFText_IsHyphen", t.handle, i) == 1:
			t.chars[i] = '-'
			t.addWord(start, i+1)
			start = i + 1
		}
	}
	t.addWord(start, len(t.chars))
	if s := p.scratch; p.call("FPDFPage_GetCropBox", p.handle, s, s+4, s+8, s+12) != 0 {
		return slices.DeleteFunc(t.words, func(w layout.Word) bool {
			end := w.End()
			return !p.Bounds.Contains(w.Start.X, w.Start.Y) && !p.Bounds.Contains(end.X, end.Y)
		})
	}
	return t.words
}

func (t *textPage) readChars() {
	count := max(0, t.call("FPDFText_CountChars", t.handle))
	buffer := t.allocate(4*count + 2)
	defer t.call("free", buffer)
	// The text in one piece leaves some characters out, and then its indices are not those of the glyphs.
	whole := t.call("FPDFText_GetText", t.handle, 0, count, buffer) == count+1
	t.chars = make([]rune, count)
	for i, unit := range t.units(buffer, count) {
		if t.chars[i] = rune(unit); !whole || unit == hyphenMarkInText {
			t.chars[i] = rune(t.call("FPDFText_GetUnicode", t.handle, i))
		}
	}
}

func (t *textPage) noteSpace(at int) {
	if len(t.words) == 0 {
		return
	}
	last := &t.words[len(t.words)-1]
	last.Then = max(last.Then, layout.Gap)
	if char := t.chars[at]; char != '\r' && char != '\n' && t.call("FPDFText_IsGenerated", t.handle, at) == 0 {
		last.Then = layout.Space
	}
}

// addWord adds chars[from:to], glyph by glyph if they do not stand side by side.
func (t *textPage) addWord(from, to int) {
	if from == to {
		return
	}
	word, plausible := t.measure(from, to)
	if len(t.words) > 0 && t.isTracking(word, from, to) {
		t.words[len(t.words)-1].Then = layout.Nothing
	}
	if to-from == 1 || plausible && !word.Unmapped {
		t.words = append(t.words, word)
		return
	}
	for from < to {
		next := from + 1
		if next < to && utf16.DecodeRune(t.chars[from], t.chars[next]) != unicode.ReplacementChar {
			next++
		}
		word, _ = t.measure(from, next)
		t.words, from = append(t.words, word), next
	}
}

// decode joins surrogate pairs, which PDFium reports as two characters.
func decode(chars []rune) string {
	if !slices.ContainsFunc(chars, utf16.IsSurrogate) {
		return string(chars)
	}
	var units []uint16
	for _, char := range chars {
		if utf16.IsSurrogate(char) {
			units = append(units, uint16(char))
		} else {
			units = utf16.AppendRune(units, char)
		}
	}
	return string(utf16.Decode(units))
}
