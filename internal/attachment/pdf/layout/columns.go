package layout

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"
	"unicode"
)

const (
	// proseWidth is the least width, in ems, of a line of running text.
	proseWidth = 10
	// mostEdges bounds the search for a gutter.
	mostEdges = 16
)

// columns is a stretch of rows in which text runs down one side of a gutter, and then down the other.
type columns struct {
	from, to    int
	left, right []span
}

// findColumns returns the tallest stretch of columns. The order of drawing tells them from a
// table, which goes to and fro across the gutter.
func findColumns(rows []row) (best columns) {
	for _, edge := range commonEdges(rows) {
		crosses := func(s span) bool { return s.left < edge-1 && s.right > edge-0.6*s.size }
		for from, to := 0, 0; from < len(rows); from = to + 1 {
			for to = from; to < len(rows) && !slices.ContainsFunc(rows[to], crosses); {
				to++
			}
			if to-from < max(2, best.to-best.from+1) {
				continue
			}
			if found := columnsIn(rows, from, to, edge); found.to-found.from > best.to-best.from {
				best = found
			}
		}
	}
	return best
}

// commonEdges returns where several spans start, other than at the left margin.
func commonEdges(rows []row) []float64 {
	starts, firstRight := map[int]int{}, math.Inf(1)
	for _, r := range rows {
		firstRight = min(firstRight, r[0].right)
		for _, s := range r {
			starts[int(math.Floor(s.left))]++
		}
	}
	maps.DeleteFunc(starts, func(edge, spans int) bool { return spans < 2 || float64(edge) < firstRight })
	common := slices.SortedFunc(maps.Keys(starts), func(a, b int) int { return cmp.Or(starts[b]-starts[a], cmp.Compare(a, b)) })
	edges := make([]float64, min(len(common), mostEdges))
	for i := range edges {
		edges[i] = float64(common[i])
	}
	slices.Sort(edges)
	return edges
}

func columnsIn(rows []row, from, to int, edge float64) columns {
	var tallest columns
	twoSided := 0
	for start, end := range bands(rows[from:to]) {
		if c := splitAt(rows, from+start, from+end, edge); len(c.left) > 0 && len(c.right) > 0 {
			if twoSided += end - start; end-start > tallest.to-tallest.from {
				tallest = c
			}
		}
	}
	if 10*(tallest.to-tallest.from) >= 7*twoSided && tallest.isDrawnInTurn() {
		return tallest
	}
	if whole := splitAt(rows, from, to, edge); isRunningText(whole.left) && isRunningText(whole.right) {
		return whole
	}
	return columns{}
}

// bands cuts rows wherever all that is above was drawn before all that is below.
func bands(rows []row) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		firstBelow := make([]int, len(rows)+1)
		firstBelow[len(rows)] = math.MaxInt
		for i, r := range slices.Backward(rows) {
			firstBelow[i] = min(firstBelow[i+1], slices.MinFunc(r, byOrder).order)
		}
		from, lastAbove := 0, 0
		for i, r := range rows {
			if lastAbove = max(lastAbove, slices.MaxFunc(r, byOrder).order); lastAbove < firstBelow[i+1] {
				if !yield(from, i+1) {
					return
				}
				from = i + 1
			}
		}
	}
}

func byOrder(a, b span) int { return cmp.Compare(a.order, b.order) }

func splitAt(rows []row, from, to int, edge float64) columns {
	c := columns{from: from, to: to}
	for _, r := range rows[from:to] {
		for _, s := range r {
			if s.left < edge-1 {
				c.left = append(c.left, s)
			} else {
				c.right = append(c.right, s)
			}
		}
	}
	return c
}

// isDrawnInTurn tells whether one side is drawn after the other, and is not just more of its rows.
func (c columns) isDrawnInTurn() bool {
	if len(c.left) < 2 || len(c.right) < 2 {
		return false
	}
	gutter := slices.MinFunc(c.right, byLeft).left
	drawn, crossings := slices.SortedFunc(slices.Values(slices.Concat(c.left, c.right)), byOrder), 0
	for i, s := range drawn[1:] {
		if (s.left < gutter) != (drawn[i].left < gutter) {
			crossings++
		}
	}
	// Headers, footers and floats add a few crossings to a tall stretch.
	if crossings > 1+(c.to-c.from)/6 {
		return false
	}
	if 3*count(c.left, isWide) >= len(c.left) && 3*count(c.right, isWide) >= len(c.right) {
		return true
	}
	fewer := min(len(c.left), len(c.right))
	unrelated := fewer >= 4 && 2*c.levelPairs() < fewer && slices.ContainsFunc(drawn, isWide)
	return unrelated || isRunningText(c.left) || isRunningText(c.right)
}

// levelPairs counts the spans that have one at the same height across the gutter.
func (c columns) levelPairs() (pairs int) {
	for l, r := 0, 0; l < len(c.left) && r < len(c.right); {
		switch drop := c.right[r].y - c.left[l].y; {
		case math.Abs(drop) < 0.25*c.left[l].size:
			pairs, l, r = pairs+1, l+1, r+1
		case drop > 0:
			l++
		default:
			r++
		}
	}
	return pairs
}

func isWide(s span) bool { return s.right-s.left >= proseWidth*s.size }

// isRunningText tells whether most lines fill the measure and go on from the one before.
func isRunningText(lines []span) bool {
	measure := 0.0
	for _, s := range lines {
		measure = max(measure, s.right-s.left)
	}
	running := count(lines, func(s span) bool {
		first := firstRune(s.pieces[0].Text)
		return isWide(s) && (s.right-s.left > 0.8*measure && unicode.IsLower(first) || s.right-s.left > 0.96*measure && Unspaced(first))
	})
	return running >= 4 && 2*running > len(lines)
}
