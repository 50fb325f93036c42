package engine

import (
	"math"
	"slices"
	"unicode"
	"unicode/utf16"

	"parley/internal/attachment/pdf/layout"
)

const (
	// PDFium puts one of these in place of a hyphen that ends a line, and then breaks no line.
	hyphenMark, hyphenMarkInText = 0x02, 0xfffe
	// midline is the height of a line's middle over its baseline, in ems.
	midline = 0.35
)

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
	if at > 0 && layout.Unspaced(t.chars[at-1]) && t.call("FPDFText_IsGenerated", t.handle, at) == 0 {
		last.Then = layout.Space
	}
}

// addWord adds chars[from:to], glyph by glyph if they do not stand side by side.
func (t *textPage) addWord(from, to int) {
	if from == to {
		return
	}
	word, plausible := t.measure(from, to)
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

func (t *textPage) measure(from, to int) (word layout.Word, plausible bool) {
	t.readStyle(from)
	t.call("FPDFText_GetCharOrigin", t.handle, from, t.scratch, t.scratch+8)
	origin := layout.Point{X: t.double(0), Y: t.double(1)}
	start, end, lastRise := t.extent(to-1, origin)
	if start < 0 && to-from > 1 { // Right to left: the first letter is at the far end.
		_, firstEnd, _ := t.extent(from, origin)
		end = max(end, firstEnd)
	} else {
		start = 0
	}
	widest := 0.5
	for _, char := range t.chars[from:to] {
		if widest += 0.75; char >= 0x1100 {
			widest += 0.3
		}
	}
	rise := midline * t.size
	return layout.Word{
		Text:  layout.Clean(decode(t.chars[from:to])),
		Start: layout.Point{X: origin.X + start*t.along.X - rise*t.along.Y, Y: origin.Y + start*t.along.Y + rise*t.along.X},
		Along: t.along, Length: max(0, end-start), Size: t.size,
		Unmapped: t.chars[from] == 0 || t.call("FPDFText_HasUnicodeMapError", t.handle, from) == 1,
	}, end-start <= widest*t.size && math.Abs(lastRise-rise) < 0.6*t.size
}

func (t *textPage) readStyle(at int) {
	object := t.call("FPDFText_GetTextObject", t.handle, at)
	if object == t.object && object != 0 {
		return
	}
	size := t.callDouble("FPDFText_GetFontSize", t.handle, at)
	t.call("FPDFText_GetMatrix", t.handle, at, t.scratch)
	m := t.floats()
	t.object, t.along, t.size = object, layout.Point{X: 1}, 1
	if scale := math.Copysign(math.Hypot(m[0], m[1]), size); scale != 0 {
		t.along, t.size = layout.Point{X: m[0] / scale, Y: m[1] / scale}, math.Abs(size*(m[0]*m[3]-m[1]*m[2])/scale)
	}
	// A Type 3 font has units of its own, so its nominal size may say nothing.
	if t.size < 2 {
		t.call("FPDFText_GetLooseCharBox", t.handle, at, t.scratch)
		box := t.rect()
		t.size = max(t.size, box.width(), box.height())
	}
}

// extent measures a glyph from origin: where it starts and ends along the line, and how far above it its middle is.
func (t *textPage) extent(at int, origin layout.Point) (start, end, rise float64) {
	t.call("FPDFText_GetLooseCharBox", t.handle, at, t.scratch)
	box := t.rect()
	x, y := (box.Left+box.Right)/2-origin.X, (box.Bottom+box.Top)/2-origin.Y
	middle, half := x*t.along.X+y*t.along.Y, (math.Abs(t.along.X)*box.width()+math.Abs(t.along.Y)*box.height())/2
	return middle - half, middle + half, y*t.along.X - x*t.along.Y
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
