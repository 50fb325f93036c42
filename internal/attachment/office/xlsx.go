package office

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf16"
)

func readXlsx(main *part) {
	w, root := newWorkbook(main.reading), main.root()
	w.date1904 = isTrue(root.at("workbookPr").attr("date1904"))
	styles := main.related("styles").root()
	for format := range styles.at("numFmts").all("numFmt") {
		w.customFormats[format.number("numFmtId", -1)] = parseNumberFormat(format.attr("formatCode"))
	}
	for style := range styles.at("cellXfs").all("xf") {
		w.styleFormats = append(w.styleFormats, style.number("numFmtId", 0))
	}
	main.related("sharedStrings").stream("sst", func(n *node) { w.strings = append(w.strings, richText(n)) })
	for entry := range root.at("sheets").all("sheet") {
		s := newSheet()
		if id := entry.attr("id"); id != "" { // A module of old macros has no part.
			w.readXlsxSheet(s, main.required(id))
		}
		w.addSheet(unescape(entry.attr("name")), cmp.Or(entry.attr("state"), "visible") != "visible", s)
	}
}

func (w *workbook) readXlsxSheet(s *sheet, p *part) {
	row := -1
	root := p.stream("sheetData", func(n *node) {
		row = max(n.number("r", row+2)-1, 0)
		column := -1
		for c := range n.all("c") {
			column++
			if givenRow, givenColumn, ok := parseAddress(c.attr("r")); ok {
				row, column = givenRow, givenColumn
			}
			w.set(s, row, column, w.xlsxValue(c))
		}
	})
	for n := range root.at("hyperlinks").all("hyperlink") {
		if row, column, ok := parseAddress(n.attr("ref")); ok {
			target := withPlace(p.address(n.attr("id")), n.attr("location"))
			p.consume(len(target))
			s.links[[2]int{row, column}] = target
		}
	}
	comments := p.related("comments").root()
	authors := comments.at("authors").elements()
	for n := range comments.all("comment") {
		author := ""
		// A threaded comment's stand-in has an id for its author.
		if i := n.number("authorId", -1); i >= 0 && i < len(authors) && !strings.HasPrefix(authors[i].text, "tc={") {
			author = authors[i].text
		}
		row, column, _ := parseAddress(n.attr("ref"))
		s.comments = append(s.comments, cell{row, column, w.comment(author, richText(n.at("text")))})
	}
	if drawing := p.related("drawing"); drawing != nil {
		drawing.shapes(&s.drawing, drawing.root())
	}
	s.header, s.footer = root.at("headerFooter", "oddHeader").value(), root.at("headerFooter", "oddFooter").value()
}

func (w *workbook) xlsxValue(c *node) string {
	kind, value := c.attr("t"), c.at("v").value()
	switch {
	case c.at("is") != nil:
		return richText(c.at("is"))
	case value == "" && kind != "str" && c.at("f").value() != "":
		return "=" + c.at("f").text // Written by a program that does not calculate.
	case value == "":
		return ""
	}
	switch kind {
	case "s":
		index, err := strconv.Atoi(strings.TrimSpace(value))
		check(err)
		return w.sharedString(index)
	case "b":
		return boolean(isTrue(value))
	case "d":
		return strings.Replace(strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(value, "Z"), ".000"), "T00:00:00"), "T", " ", 1)
	case "", "n":
		if number, err := strconv.ParseFloat(strings.TrimSpace(value), 64); err == nil {
			return w.number(number, c.number("s", 0))
		}
	}
	return unescape(value)
}

// richText leaves out the phonetic guides that Japanese Excel stores with what was typed.
func richText(n *node) string {
	var text strings.Builder
	for _, child := range n.elements() {
		switch child.name {
		case "t":
			text.WriteString(child.text)
		case "r":
			text.WriteString(child.at("t").value())
		}
	}
	return unescape(text.String())
}

// unescape reads _x000D_, Excel's way to write a character that XML cannot hold.
func unescape(text string) string {
	const length = len("_x000D_")
	if !strings.Contains(text, "_x") {
		return text
	}
	var units []uint16
	for rest := []rune(text); len(rest) > 0; rest = rest[1:] {
		if len(rest) >= length && rest[0] == '_' && rest[1] == 'x' && rest[length-1] == '_' {
			if code, err := strconv.ParseUint(string(rest[2:length-1]), 16, 16); err == nil {
				units, rest = append(units, uint16(code)), rest[length-1:]
				continue
			}
		}
		units = utf16.AppendRune(units, rest[0])
	}
	return string(utf16.Decode(units))
}

// parseAddress reads B3, or the first cell of B3:C9, counting from 0.
func parseAddress(address string) (row, column int, ok bool) {
	address, _, _ = strings.Cut(address, ":")
	letters := strings.ToUpper(strings.TrimRight(address, "0123456789"))
	if letters == "" || len(letters) > 3 || strings.Trim(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "" {
		return 0, 0, false
	}
	for _, letter := range letters {
		column = column*26 + int(letter-'A') + 1
	}
	number, err := strconv.ParseInt(address[min(len(letters), len(address)):], 10, 32)
	return max(int(number)-1, 0), column - 1, err == nil
}
