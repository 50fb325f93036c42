package office

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// cell is a place in a table. A merged cell has the first place that it covers.
type cell struct {
	row, column int
	text        string
}

// table writes cells as Markdown, with the first row as the header and without
// empty rows or columns. Markdown cannot nest tables, so a nested one is HTML.
func (r *reading) table(cells []cell, nested bool) string {
	cells = ordered(cells)
	if len(cells) == 0 {
		return ""
	}
	rows, width, area := layOut(cells)
	if area > 10_000+50*len(cells) {
		return r.table(byAddress(cells), nested)
	}
	r.produce(3 * area)
	open, between, end := "| ", " | ", " |\n"
	if nested {
		open, between, end = "<tr><td>", "</td><td>", "</td></tr>"
	}
	var out strings.Builder
	for i, row := range rows {
		out.WriteString(open)
		column := 0
		for _, c := range row {
			out.WriteString(strings.Repeat(between, c.column-column))
			out.WriteString(cellText(c.text, nested))
			column = c.column
		}
		out.WriteString(strings.Repeat(between, width-1-column) + end)
		if i == 0 && !nested {
			out.WriteString("|" + strings.Repeat(" --- |", width) + "\n")
		}
	}
	if nested {
		return "<table>" + out.String() + "</table>"
	}
	return out.String()
}

// ordered drops blank cells, sorts the rest, and joins those that share a place.
func ordered(cells []cell) []cell {
	cells = slices.DeleteFunc(cells, func(c cell) bool { return strings.TrimSpace(c.text) == "" })
	byPlace := func(a, b cell) int { return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column)) }
	slices.SortStableFunc(cells, byPlace)
	joined := cells[:0]
	for start, end := 0, 0; start < len(cells); start = end {
		c := cells[start]
		var more strings.Builder
		for end = start + 1; end < len(cells) && byPlace(c, cells[end]) == 0; end++ {
			more.WriteString(" " + cells[end].text)
		}
		c.text += more.String()
		joined = append(joined, c)
	}
	return joined
}

// layOut splits ordered cells into rows, and numbers the columns in use from 0.
func layOut(cells []cell) (rows [][]cell, width, area int) {
	columns := make([]int, len(cells))
	for i, c := range cells {
		columns[i] = c.column
	}
	slices.Sort(columns)
	columns = slices.Compact(columns)
	placed, start := slices.Clone(cells), 0
	for i, c := range cells {
		placed[i].column, _ = slices.BinarySearch(columns, c.column)
		if i+1 == len(cells) || cells[i+1].row != c.row {
			rows, start = append(rows, placed[start:i+1]), i+1
		}
	}
	return rows, len(columns), len(rows) * len(columns)
}

// byAddress lists the cells of a table that would be nearly all padding.
func byAddress(cells []cell) []cell {
	list := []cell{{0, 0, "Cell"}, {0, 1, "Value"}}
	for i, c := range cells {
		list = append(list, cell{i + 1, 0, columnName(c.column) + strconv.Itoa(c.row+1)}, cell{i + 1, 1, c.text})
	}
	return list
}

func columnName(column int) string {
	name := ""
	for n := column + 1; n > 0; n = (n - 1) / 26 {
		name = string(rune('A'+(n-1)%26)) + name
	}
	return name
}

// cellText leaves the pipes of a nested table to the table around it.
func cellText(text string, nested bool) string {
	text = strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(text), "\n\n", "\n"), "\n", "<br>")
	if nested {
		return text
	}
	return strings.ReplaceAll(text, "|", `\|`)
}

// snap turns positions on the page into column or row numbers, for the formats
// that give a cell no other place. Positions within tolerance are one.
func snap(cells []cell, position func(*cell) *int, tolerance int) {
	edges := make([]int, len(cells))
	for i := range cells {
		edges[i] = *position(&cells[i])
	}
	slices.Sort(edges)
	var starts []int
	for _, edge := range edges {
		if len(starts) == 0 || edge-starts[len(starts)-1] > tolerance {
			starts = append(starts, edge)
		}
	}
	for i := range cells {
		next, _ := slices.BinarySearch(starts, *position(&cells[i])+1)
		*position(&cells[i]) = next - 1
	}
}

func rowOf(c *cell) *int    { return &c.row }
func columnOf(c *cell) *int { return &c.column }
