package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Text lays out a page's words, given in the order that they are drawn. It may change them.
func Text(words []Word) string {
	words = slices.DeleteFunc(words, func(w Word) bool { return w.Text == "" })
	turnVertical(words)
	out := &writer{words: words}
	for _, group := range byDirection(words) {
		markCellEnds(group)
		out.region(toSpans(group), 0)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// piece is a word in the frame of its own direction, where it runs left to right and y goes down.
type piece struct {
	*Word
	left, right, y float64
	order          int
	// endsCell is set where the gap that follows is narrow, and yet no space.
	endsCell bool
}

// byDirection parts words that run different ways, the main text first.
func byDirection(words []Word) [][]piece {
	const sector = math.Pi / 6 // wide enough for the slant of a scan's text layer
	var groups [12][]piece
	var along Point
	var index int
	var sin, cos float64
	for i := range words {
		w := &words[i]
		if i == 0 || w.Along != along {
			along, index = w.Along, 0
			if turn := math.Round(math.Atan2(along.Y, along.X) / sector); !math.IsNaN(turn) {
				index = (int(turn) + len(groups)) % len(groups)
			}
			sin, cos = math.Sincos(float64(index) * sector)
			if index%3 != 0 {
				sin, cos = along.Y, along.X
			}
		}
		left := w.Start.X*cos + w.Start.Y*sin
		if groups[index] == nil {
			groups[index] = make([]piece, 0, len(words)-i)
		}
		groups[index] = append(groups[index], piece{w, left, left + w.Length, w.Start.X*sin - w.Start.Y*cos, i, false})
	}
	slices.SortStableFunc(groups[:], func(a, b []piece) int { return cmp.Compare(len(b), len(a)) })
	return groups[:]
}
