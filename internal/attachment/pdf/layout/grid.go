package layout

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// grid is the columns of a table, left to right, with a gutter between each and the next.
type grid []column

type column struct{ left, right float64 }

// under returns the columns that s overlaps, as g[from:to].
func (g grid) under(s span) (from, to int) {
	from = sort.Search(len(g), func(i int) bool { return g[i].right > s.left })
	return from, max(from, sort.Search(len(g), func(i int) bool { return g[i].left >= s.right }))
}

func (g grid) bridgedBy(s span) bool {
	s.right -= 0.2 * s.size // Spreadsheets let a clipped glyph reach into the next cell.
	from, to := g.under(s)
	return to-from > 1
}

// with widens or adds columns to hold a row. Spans that bridge a gutter leave it as it is.
func (g grid) with(r row) grid {
	for _, s := range r {
		switch from, to := g.under(s); to - from {
		case 0:
			g = slices.Insert(g, from, column{s.left, s.right})
		case 1:
			g[from] = column{min(g[from].left, s.left), max(g[from].right, s.right)}
		}
	}
	return g
}

// gridOf trusts the fullest rows first, so that a heading over two columns does not make them one.
func gridOf(rows []row) (g grid) {
	for _, r := range slices.SortedStableFunc(slices.Values(rows), func(a, b row) int { return cmp.Compare(len(b), len(a)) }) {
		g = g.with(g.cut(r))
	}
	return g.withoutStrays(rows)
}

// withoutStrays joins a column that holds only a heading to the headless one beside it. They come
// apart where a heading is aligned one way and its figures the other.
func (g grid) withoutStrays(rows []row) grid {
	head, body := make([]bool, len(g)), make([]bool, len(g))
	for i, r := range rows {
		for _, s := range g.cut(r) {
			at := g.columnOf(s)
			head[at], body[at] = head[at] || i == 0, body[at] || i > 0
		}
	}
	var joined grid
	for i := 0; i < len(g); i++ {
		c := g[i]
		if next := i + 1; next < len(g) && (!body[i] && !head[next] || i > 0 && !head[i] && !body[next]) {
			c.right, i = g[next].right, next
		}
		joined = append(joined, c)
	}
	return joined
}

func (g grid) columnOf(s span) int {
	from, _ := g.under(s)
	return min(from, len(g)-1)
}

// cut parts the cells of a row that stand so close as to be taken for one.
func (g grid) cut(r row) row {
	if !slices.ContainsFunc(r, g.bridgedBy) {
		return r
	}
	var cells row
	for _, s := range r {
		parts, from := row(nil), 0
		for i := 1; i < len(s.pieces); i++ {
			if g.isBorder(s.pieces[i-1], s.pieces[i]) {
				parts, from = append(parts, newSpan(s.pieces[from:i:i])), i
			}
		}
		parts = append(parts, newSpan(s.pieces[from:]))
		if slices.ContainsFunc(parts, g.bridgedBy) || len(r) == 1 && !g.alignsWith(parts) {
			parts = row{s}
		}
		cells = append(cells, parts...)
	}
	return cells
}

// isBorder tells whether b is the first word of a line to reach a column that a does not.
func (g grid) isBorder(a, b piece) bool {
	at := sort.Search(len(g), func(i int) bool { return g[i].left >= a.right })
	return at > 0 && at < len(g) && b.right > g[at].left && b.left >= g[at-1].right && b.left-a.right > 0.1*b.Size
}

// isDeliberate tells a table from justified lines or formulas, whose wide spaces meet by chance:
// its cells line up with those above them, or its rows are all full with room to spare.
func (g grid) isDeliberate(rows []row) bool {
	above := make([]*span, len(g))
	aligned, cells, roomy := 0, 0, true
	for _, r := range rows {
		roomy = roomy && len(r) == len(g)
		for i, s := range r {
			at := g.columnOf(s)
			roomy = roomy && (i == 0 || s.left-r[i-1].right > 1.5*s.size)
			if at == 0 {
				continue
			}
			if a := above[at]; a != nil {
				left, right := (s.left-a.left)/s.size, (s.right-a.right)/s.size
				if math.Abs(left) < 0.05 || math.Abs(left+right) < 0.1 || math.Abs(right) < 0.05 && !isWide(s) {
					aligned++
				}
			}
			above[at], cells = &r[i], cells+1
		}
	}
	// Headings are often aligned another way, so one row of misses is allowed for.
	columns := len(g) - 1
	return roomy || 2*aligned >= columns && 2*aligned >= cells-2*columns
}

// alignsWith tells cells from a line of prose whose spaces happen to fall in the gutters.
func (g grid) alignsWith(cells row) bool {
	return !slices.ContainsFunc(cells, func(s span) bool {
		c := g[g.columnOf(s)]
		return min(math.Abs(s.left-c.left), math.Abs(s.right-c.right), math.Abs(s.left+s.right-c.left-c.right)/2) > 0.1*s.size
	})
}
