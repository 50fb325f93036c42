package office

import (
	"slices"
	"strings"
	"unicode"
)

// workbook is what the readers of xls and xlsx share.
type workbook struct {
	*reading
	date1904 bool
	strings  []string
	// customFormats are by the id of a number format, styleFormats give that id for each cell style.
	customFormats map[int]numberFormat
	styleFormats  []int
}

// sheet gathers one sheet's cells, and what lies over and around them.
type sheet struct {
	cells    []cell
	comments []cell
	links    map[[2]int]string
	drawing  slide
	// header and footer are in Excel's codes.
	header, footer string
}

func newWorkbook(r *reading) *workbook {
	return &workbook{reading: r, customFormats: map[int]numberFormat{}}
}

func newSheet() *sheet { return &sheet{links: map[[2]int]string{}} }

func (w *workbook) number(value float64, style int) string {
	id := 0
	if style >= 0 && style < len(w.styleFormats) {
		id = w.styleFormats[style]
	}
	format, ok := w.customFormats[id]
	if !ok {
		format = parseNumberFormat(builtInFormat(id))
		w.customFormats[id] = format
	}
	return format.apply(value, w.date1904)
}

func (w *workbook) sharedString(index int) string {
	if index < 0 || index >= len(w.strings) {
		panic(damaged("shared string %d is missing", index))
	}
	return w.strings[index]
}

func (w *workbook) set(s *sheet, row, column int, text string) {
	if text != "" {
		s.cells = append(s.cells, cell{row, column, printable(w.content(text))})
	}
}

func (w *workbook) addSheet(name string, hidden bool, s *sheet) {
	w.beginPart("Sheet: "+printable(name), hidden)
	for i, c := range s.cells {
		if target := s.links[[2]int{c.row, c.column}]; target != "" {
			w.produce(len(target))
			s.cells[i].text = link(c.text, target)
		}
	}
	cells := ordered(append(s.cells, s.comments...))
	titles := titleRows(cells)
	for _, title := range cells[:titles] {
		w.out.block(title.text)
	}
	w.out.block(w.table(cells[titles:], false))
	w.out.block(s.drawing.body.String())
	w.out.labelled("Header", w.content(marginText(s.header)))
	w.out.labelled("Footer", w.content(marginText(s.footer)))
}

// titleRows counts the few lone cells above a table, which are no header for it.
func titleRows(cells []cell) int {
	const most = 5
	for i := 0; i <= most && i+1 < len(cells); i++ {
		if cells[i+1].row == cells[i].row {
			// A lone cell over a later column is that column's heading.
			for n, above := range cells[:i] {
				if above.column > cells[i].column {
					return n
				}
			}
			return i
		}
	}
	return 0
}

// marginText drops the codes for fonts and places from a header or footer. One
// that holds only page numbers and the like gives "".
func marginText(code string) string {
	var text strings.Builder
	for rest := []rune(code); len(rest) > 0; {
		skip := 2
		switch {
		case rest[0] != '&' || len(rest) == 1:
			text.WriteRune(rest[0])
			skip = 1
		case rest[1] == '&':
			text.WriteByte('&')
		case rest[1] == '"':
			skip += slices.Index(rest[2:], '"') + 1
		case rest[1] == 'K':
			skip += len("RRGGBB")
		case unicode.IsDigit(rest[1]):
			for skip < len(rest) && unicode.IsDigit(rest[skip]) {
				skip++
			}
		case strings.ContainsRune("LCRPNDTAFZG", rest[1]):
			text.WriteByte(' ')
		}
		rest = rest[min(skip, len(rest)):]
	}
	switch words := oneLine(printable(text.String())); words {
	case "Page", "Page of", "Page /", "/", "- -", "第 頁", "第 页", "第 頁，共 頁", "第 页，共 页":
		return ""
	default:
		return words
	}
}

func boolean(value bool) string {
	if value {
		return "TRUE"
	}
	return "FALSE"
}
