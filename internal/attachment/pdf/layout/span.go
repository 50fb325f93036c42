package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
)

// widestSpace is the widest gap, in ems, that is surely no more than a space.
const widestSpace = 0.8

// span is words side by side on a line, left to right: a line of a column, or of a table's cell.
type span struct {
	pieces               []piece
	left, right, y, size float64
	order                int
}

// row is the spans at one height, left to right.
type row []span

func newSpan(pieces []piece) span {
	s := span{pieces: pieces, left: pieces[0].left, right: pieces[0].right, order: pieces[0].order}
	for _, p := range pieces[1:] {
		s.left, s.right, s.order = min(s.left, p.left), max(s.right, p.right), min(s.order, p.order)
	}
	longest := s.longest()
	s.y, s.size = longest.y, longest.Size
	return s
}

// longest returns the word that stands for the span, since a short one may be raised or small.
func (s span) longest() piece {
	return slices.MaxFunc(s.pieces, func(a, b piece) int { return cmp.Compare(a.Length, b.Length) })
}

// toSpans joins words that are drawn one after the other, which keeps raised and slanted ones on their line.
func toSpans(pieces []piece) (spans []span) {
	for from, to := 0, 1; from < len(pieces); from, to = to, to+1 {
		for to < len(pieces) && !pieces[to-1].endsCell && follows(pieces[to-1], pieces[to]) {
			to++
		}
		spans = append(spans, newSpan(pieces[from:to:to]))
	}
	return spans
}

func follows(a, b piece) bool {
	em := max(a.Size, b.Size)
	return math.Abs(a.y-b.y) < 0.55*em && b.left >= a.left && b.left-a.right < widestSpace*min(a.Size, b.Size) && em < 2.2*min(a.Size, b.Size)
}

// markCellEnds finds the cells of tight tables. Where spaces are mostly characters, a gap without one is no space.
func markCellEnds(pieces []piece) {
	typed, untyped := 0, 0
	var ends []int
	for i := 1; i < len(pieces); i++ {
		a, b := pieces[i-1], pieces[i]
		if a.Then == Nothing || !follows(a, b) {
			continue
		}
		if a.Then == Space {
			typed++
			continue
		}
		gap := (b.left - a.right) / max(a.Size, b.Size)
		if gap > 0.4 || gap > 0.2 && unicode.IsDigit(lastRune(a.Text)) && unicode.IsDigit(firstRune(b.Text)) {
			ends = append(ends, i-1)
		} else {
			untyped++
		}
	}
	if typed > 2*untyped {
		for _, i := range ends {
			pieces[i].endsCell = true
		}
	}
}

// toRows sorts spans from the top down, and joins those that touch.
func toRows(spans []span) (rows []row) {
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.y, b.y) })
	for from, to := 0, 1; from < len(spans); from, to = to, to+1 {
		for to < len(spans) && spans[to].y-spans[from].y < 0.5*min(spans[from].size, spans[to].size) {
			to++
		}
		rows = append(rows, joinTouching(spans[from:to]))
	}
	return rows
}

func joinTouching(spans []span) (joined row) {
	if len(spans) == 1 {
		return spans
	}
	slices.SortStableFunc(spans, byLeft)
	for from, to := 0, 1; from < len(spans); from, to = to, to+1 {
		pieces, right := spans[from].pieces, spans[from].right
		for ; to < len(spans); to++ {
			reach, last := widestSpace, pieces[len(pieces)-1]
			if to == 1 && isBullet(spans[0]) || strings.HasSuffix(last.Text, "....") {
				reach = 4
			} else if last.endsCell {
				reach = 0
			}
			if spans[to].left-right >= reach*min(spans[to-1].size, spans[to].size) {
				break
			}
			pieces, right = append(pieces, spans[to].pieces...), max(right, spans[to].right)
		}
		joined = append(joined, newSpan(slices.Clip(pieces)))
	}
	return joined
}

func byLeft(a, b span) int { return cmp.Compare(a.left, b.left) }

func isBullet(s span) bool {
	text := s.pieces[0].Text
	if len(s.pieces) > 1 || len(text) > 5 {
		return false
	}
	last := lastRune(text)
	return strings.Contains("•◦▪■●○‣–-*o", text) || last == '.' || last == ')' || last == ']' || unicode.Is(unicode.Co, last)
}

func (s span) text() string {
	parts := make([]string, 0, 2*len(s.pieces))
	for i, p := range s.pieces {
		if i > 0 && isSpaced(s.pieces[i-1], p) {
			parts = append(parts, " ")
		}
		parts = append(parts, p.Text)
	}
	orderRightToLeft(parts)
	return strings.Join(parts, "")
}

func isSpaced(a, b piece) bool {
	gap, inOrder := (b.left-a.right)/max(a.Size, b.Size), b.order == a.order+1
	switch {
	case inOrder && a.Then == Space:
		return true
	case inOrder && a.Then == Nothing, Unspaced(lastRune(a.Text)) && Unspaced(firstRune(b.Text)):
		return gap > 0.6
	case Unspaced(lastRune(a.Text)) || Unspaced(firstRune(b.Text)):
		return gap > 0.15
	}
	return inOrder || gap > 0.1 || gap < -0.5
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}
