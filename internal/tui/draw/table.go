package draw

import (
	"slices"
	"strings"

	extension "github.com/yuin/goldmark/extension/ast"
)

const (
	columnGap       = " │ "
	narrowestColumn = 4
)

func (p page) table(table *extension.Table, width int) (lines []Line) {
	var rows [][]Line
	widths := make([]int, len(table.Alignments))
	for row, style := table.FirstChild(), Bold; row != nil; row, style = row.NextSibling(), Plain {
		cells := make([]Line, len(widths))
		for i, cell := 0, row.FirstChild(); cell != nil && i < len(cells); i, cell = i+1, cell.NextSibling() {
			cells[i] = p.inlines(cell, style)
			widths[i] = min(max(widths[i], cells[i].Width(), 2), width)
		}
		rows = append(rows, cells)
	}
	if !squeeze(widths, width) {
		return p.records(rows, width)
	}
	for i, row := range rows {
		if lines = append(lines, p.row(row, widths, table.Alignments)...); i == 0 {
			rules := make([]string, len(widths))
			for column, cells := range widths {
				rules[column] = strings.Repeat("─", cells)
			}
			lines = append(lines, Line{p.Muted.Of(strings.Join(rules, "─┼─"))})
		}
	}
	return lines
}

// squeeze narrows the widest columns until all fit, if they can.
func squeeze(widths []int, width int) bool {
	over := 3*(len(widths)-1) - width
	if over+narrowestColumn*len(widths) > 0 {
		return false
	}
	for _, cells := range widths {
		over += cells
	}
	for ; over > 0; over-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	return true
}

func (p page) row(cells []Line, widths []int, alignments []extension.Alignment) []Line {
	wrapped, height := make([][]Line, len(cells)), 1
	for i, cell := range cells {
		wrapped[i] = Wrap(widths[i], cell...)
		height = max(height, len(wrapped[i]))
	}
	lines := make([]Line, height)
	for y := range lines {
		for i, cell := range wrapped {
			var part Line
			if y < len(cell) {
				part = cell[y]
			}
			before := map[extension.Alignment]int{extension.AlignRight: 2, extension.AlignCenter: 1}[alignments[i]] * (widths[i] - part.Width()) / 2
			if i > 0 {
				lines[y] = append(lines[y], p.Muted.Of(columnGap))
			}
			lines[y] = append(lines[y], append(Line{}.Pad(before, Plain), part...).Pad(widths[i], Plain)...)
		}
	}
	return lines
}

// records shows a table that is too wide a row at a time, each cell after its heading.
func (p page) records(rows [][]Line, width int) (lines []Line) {
	if len(rows) == 1 {
		rows = append(rows, make([]Line, len(rows[0])))
	}
	for i, row := range rows[1:] {
		if i > 0 {
			lines = append(lines, nil)
		}
		for column, cell := range row {
			lines = append(lines, Wrap(width, slices.Concat(rows[0][column], Line{Plain.Of(": ")}, cell)...)...)
		}
	}
	return lines
}
