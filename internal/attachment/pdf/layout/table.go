package layout

import (
	"slices"
	"strings"
	"unicode"
)

const (
	// widestRowPitch and widestLinePitch are the farthest apart, in ems, of two rows and of two lines in a cell.
	widestRowPitch, widestLinePitch = 4.0, 1.7
	// mostColumns keeps a scatter of labels, as on a map, from becoming a vast and empty table.
	mostColumns = 64
)

// tableExtent returns how many rows from the first stand in columns. It is 0 if the first row has only one cell.
func tableExtent(rows []row) (extent int) {
	if len(rows[0]) < 2 {
		return 0
	}
	g, lastFull := grid(nil).with(rows[0]), 0
	for extent = 1; extent < len(rows) && len(g) <= mostColumns; extent++ {
		r, above := g.cut(rows[extent]), rows[extent-1][0]
		if r[0].y-above.y > widestRowPitch*min(r[0].size, above.size) || 2*count(r, g.bridgedBy) >= len(r) {
			break
		}
		if r[0].size > 1.25*above.size || len(r) == 1 && r[0].size > 1.1*above.size { // a heading
			break
		}
		if len(r) > 1 {
			lastFull = extent
		}
		if len(r) > len(g) {
			g = nil
		}
		g = g.with(r)
	}
	// Lone lines at the end belong to the table only as the rest of a cell.
	end := lastFull + 1
	for end < extent && slices.ContainsFunc(rows[end-1], func(s span) bool { return wrapsTo(s, rows[end][0]) }) {
		end++
	}
	return end
}

// headLines counts the lines at the end of above that belong to a table: a tight row of headings, or the start of a tall one.
func headLines(above, table []row) (lines int) {
	g, below := gridOf(table), slices.Concat(table[:2]...)
	for _, r := range slices.Backward(above) {
		if cells := g.cut(r); lines == 0 && len(cells) == len(g) && len(g) > 2 && g.alignsWith(cells) {
			return 1
		}
		continued := slices.ContainsFunc(below, func(s span) bool { return wrapsTo(r[0], s) })
		isCaption := g.columnOf(r[0]) == 0 && below[0].y-r[0].y > 0.9*r[0].size
		if len(r) > 1 || !continued || isCaption || g.bridgedBy(r[0]) {
			break
		}
		lines, below = lines+1, r
	}
	return lines
}

// wrapsTo tells whether next can be the following line of the same cell.
func wrapsTo(s, next span) bool {
	return next.order == s.order+len(s.pieces) && next.y > s.y && next.y-s.y < widestLinePitch*s.size &&
		next.left < s.right && next.right > s.left && hasLetters(s)
}

func hasLetters(s span) bool {
	return slices.ContainsFunc(s.pieces, func(p piece) bool { return strings.ContainsFunc(p.Text, unicode.IsLetter) })
}

// toCells returns the text of a table's cells, or nothing if the rows make no table.
func (w *writer) toCells(lines []row) (cells [][]string) {
	g := gridOf(lines)
	if len(g) < 2 || len(g) > mostColumns {
		return nil
	}
	lines = slices.Clone(lines)
	for i, line := range lines {
		lines[i] = g.cut(line)
	}
	if count(lines, func(r row) bool { return len(r) > 1 }) < 2 || !g.isDeliberate(lines) {
		return nil
	}
	continues := wrappedLines(lines)
	for i, line := range lines {
		if !continues[i] {
			cells = append(cells, make([]string, len(g)))
		}
		for _, s := range line {
			cell := &cells[len(cells)-1][g.columnOf(s)]
			*cell = w.joinLines(*cell, s.text())
		}
	}
	return cells
}

// wrappedLines tells which lines go on with the row above. The lines of a cell are drawn one after
// the other, before anything in the next cell.
func wrappedLines(lines []row) []bool {
	type placed struct {
		span
		line int
	}
	var drawn []placed
	for i, line := range lines {
		for _, s := range line {
			drawn = append(drawn, placed{s, i})
		}
	}
	slices.SortFunc(drawn, func(a, b placed) int { return byOrder(a.span, b.span) })
	continues := make([]bool, len(lines))
	for from, to := 0, 1; from < len(drawn); from, to = to, to+1 {
		for to < len(drawn) && wrapsTo(drawn[to-1].span, drawn[to].span) {
			to++
		}
		first, last := drawn[from].line, drawn[to-1].line
		if to < len(drawn) && drawn[to].line == last && last > first {
			last-- // The last line starts a row, under a label for the rows that follow.
		}
		// A table that is drawn column by column looks like one row of tall cells.
		stretch := lines[min(first, last) : last+1]
		if 2*len(stretch) > len(lines) && count(stretch, func(r row) bool { return len(r) > 1 }) == len(stretch) {
			continue
		}
		for line := first + 1; line <= last; line++ {
			continues[line] = true
		}
	}
	return continues
}

func (w *writer) table(cells [][]string) {
	w.paragraph()
	for i, cellsOfRow := range cells {
		for _, cell := range cellsOfRow {
			w.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
		}
		w.WriteString("|\n")
		if i == 0 {
			w.WriteString(strings.Repeat("| --- ", len(cellsOfRow)) + "|\n")
		}
	}
}
