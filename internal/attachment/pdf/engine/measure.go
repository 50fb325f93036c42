package engine

import (
	"math"
	"slices"
	"unicode"

	"parley/internal/attachment/pdf/layout"
)

// midline is the height of a line's middle over its baseline, in ems.
const midline = 0.35

// measure places chars[from:to] by their first and last glyph. That is plausible if these are on one line and near enough.
func (t *textPage) measure(from, to int) (word layout.Word, plausible bool) {
	t.readStyle(from)
	t.call("FPDFText_GetCharOrigin", t.handle, from, t.scratch, t.scratch+8)
	origin := layout.Point{X: t.double(0), Y: t.double(1)}
	start, end, lastRise := t.extent(to-1, origin)
	if start < 0 && to-from > 1 { // Right to left: the first letter is at the far end.
		_, firstEnd, _ := t.extent(from, origin)
		end = max(end, firstEnd)
	} else if start = 0; isRightToLeft(t.chars[from:to]) { // PDFium left these as they are seen.
		slices.Reverse(t.chars[from:to])
	}
	if to-from == 1 && layout.Unspaced(t.chars[from]) {
		end = min(end, t.size) // The box of vertical punctuation is shifted off its place.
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

// isTracking tells whether the space that PDFium guessed between the last word and the next, which
// is chars[from:to], is no wider than the gaps between the letters of spaced-out text.
func (t *textPage) isTracking(next layout.Word, from, to int) bool {
	last := t.words[len(t.words)-1]
	if last.Then != layout.Gap || t.chars[from-1] != ' ' || from < 3 || to-from > 2 && len(last.Text) > 2 {
		return false
	}
	gapAfter := func(at int) float64 {
		_, end, _ := t.extent(at, next.Start)
		start, _, _ := t.extent(at+1, next.Start)
		return start - end
	}
	switch {
	case to-from > 1:
		t.tracking = gapAfter(from)
	case !unicode.IsSpace(t.chars[from-3]):
		t.tracking = gapAfter(from - 3)
	}
	end := last.End()
	gap := math.Hypot(next.Start.X-end.X, next.Start.Y-end.Y)
	return t.tracking > 0.05*t.size && t.tracking < 0.4*t.size && gap < t.tracking+0.12*t.size
}

func isRightToLeft(chars []rune) bool {
	return slices.ContainsFunc(chars, layout.RightToLeft) &&
		!slices.ContainsFunc(chars, func(char rune) bool { return unicode.IsDigit(char) || unicode.Is(unicode.Latin, char) })
}
