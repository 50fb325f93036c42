package office

import (
	"cmp"
	"strconv"
)

type docx struct {
	*word
	styles *docxStyles
	// notesByID holds the notes that have not been referred to yet, by element name and id.
	notesByID map[[2]string]docxNote
}

type docxNote struct {
	part    *part
	content *node
}

// docxStory reads the text of one part.
type docxStory struct {
	*story
	doc  *docx
	part *part
	// inTable is set while the text goes into a cell.
	inTable bool
}

func readDocx(main *part) {
	d := &docx{word: newWord(main.reading), styles: readDocxStyles(main), notesByID: map[[2]string]docxNote{}}
	for _, kind := range []string{"footnotes", "endnotes", "comments"} {
		notes := main.related(kind)
		for _, n := range notes.root().elements() {
			d.notesByID[[2]string{n.name + "Reference", n.attr("id")}] = docxNote{notes, n}
		}
	}
	var body flow
	s := d.storyOf(main)
	main.stream("body", func(n *node) { s.block(&body, n) })
	s.endParagraph(&body, outline{})
	for _, kind := range [][2]string{{"header", "Header"}, {"footer", "Footer"}} {
		for _, rel := range main.relationships {
			if rel.kind == kind[0] {
				margin := main.follow(rel)
				d.margin(kind[1], d.storyOf(margin).blocks(margin.root()))
			}
		}
	}
	d.finish(body.String())
}

func (d *docx) storyOf(p *part) *docxStory { return &docxStory{story: d.newStory(), doc: d, part: p} }

func (s *docxStory) blocks(parent *node) string {
	var out flow
	for _, n := range parent.elements() {
		s.block(&out, n)
	}
	s.endParagraph(&out, outline{})
	return out.String()
}

func (s *docxStory) block(out *flow, n *node) {
	switch n.name {
	case "p":
		s.inlines(n, look{})
		// A paragraph whose mark was deleted runs on into the next.
		if ending := n.at("pPr", "rPr"); ending.at("del") == nil && ending.at("moveFrom") == nil {
			s.endParagraph(out, s.doc.styles.outline(n.at("pPr")))
		}
	case "tbl":
		out.block(s.readTable(n))
	case "altChunk":
		out.block(s.content(mark("Embedded content that could not be read", "")))
	case "del", "moveFrom":
	default:
		for _, child := range n.children {
			s.block(out, child)
		}
	}
}

func (s *docxStory) readTable(table *node) string {
	nested := s.inTable
	s.inTable = true
	var cells []cell
	row := 0
	for tr := range table.all("tr") {
		if tr.at("trPr", "del") != nil {
			continue
		}
		column := max(tr.at("trPr", "gridBefore").number("val", 0), 0)
		for tc := range tr.all("tc") {
			cells = append(cells, cell{row, column, s.blocks(tc)})
			column += max(tc.at("tcPr", "gridSpan").number("val", 1), 1)
		}
		row++
	}
	s.inTable = nested
	return s.table(cells, nested)
}

func (s *docxStory) inlines(parent *node, as look) {
	for _, n := range parent.elements() {
		switch n.name {
		case "pPr", "rPr", "sdtPr", "del", "moveFrom":
		case "r":
			s.inlines(n, s.doc.styles.look(n.at("rPr")))
		case "t":
			s.add(n.text, as)
		case "instrText":
			s.addCode(n.text)
		case "tab", "ptab":
			s.add("\t", as)
		case "br", "cr":
			s.add("\n", as)
		case "noBreakHyphen":
			s.add("-", as)
		case "sym", "symEx":
			code, _ := strconv.ParseInt(n.attr("char"), 16, 32)
			s.add(symbol(n.attr("font"), rune(code)), as)
		case "fldChar":
			s.fieldCharacter(n)
		case "hyperlink", "fldSimple":
			start := s.position()
			s.inlines(n, as)
			s.linkFrom(start, cmp.Or(withPlace(s.part.address(n.attr("id")), n.attr("anchor")), linkTarget(n.attr("instr"))))
		case "ruby":
			s.inlines(n.at("rubyBase"), as)
			s.add("("+n.at("rt").joined("t", "")+")", as)
		case "oMath":
			s.add(equation(n), look{})
		case "footnoteReference":
			s.reference(footnote, n)
		case "endnoteReference":
			s.reference(endnote, n)
		case "commentReference":
			s.reference(commentNote, n)
		case "drawing", "pict", "object":
			s.drawing(n, "")
		default:
			s.inlines(n, as)
		}
	}
}

func (s *docxStory) fieldCharacter(n *node) {
	switch n.attr("fldCharType") {
	case "begin":
		s.add(formValue(n.at("ffData")), look{})
		s.beginField()
	case "separate":
		s.beginResult()
	case "end":
		s.endField()
	}
}

// formValue is the state of a check box or a drop-down list, which their fields do not give as text.
func formValue(form *node) string {
	if box := form.at("checkBox"); box != nil {
		return checkBox(cmp.Or(box.at("checked"), box.at("default")).isOn())
	}
	list := form.at("ddList")
	chosen := cmp.Or(list.at("result"), list.at("default")).number("val", 0)
	for entry := range list.all("listEntry") {
		if chosen--; chosen < 0 {
			return entry.attr("val")
		}
	}
	return ""
}

func (s *docxStory) reference(kind string, n *node) {
	id := [2]string{n.name, n.attr("id")}
	if note, ok := s.doc.notesByID[id]; ok && s.part.name != note.part.name {
		delete(s.doc.notesByID, id)
		s.insert(s.doc.note(kind, note.content.attr("author"), s.doc.storyOf(note.part).blocks(note.content)))
	}
}

// drawing finds the pictures and text in DrawingML and in the VML before it.
func (s *docxStory) drawing(parent *node, altText string) {
	for _, n := range parent.children {
		switch n.name {
		case "docPr":
			altText = altTextOf(n)
		case "pic":
			s.insert(s.picture(cmp.Or(altTextOf(n.find("cNvPr")), altText)))
		case "imagedata":
			if n.attr("id") != "" {
				s.insert(s.picture(altText))
			}
		case "textpath":
			s.add(n.attr("string"), look{})
		case "txbxContent":
			box := s.doc.storyOf(s.part)
			box.inTable = s.inTable
			s.floating = append(s.floating, box.blocks(n))
		case "chart", "relIds":
			s.floating = append(s.floating, s.part.graphic(n, s.inTable))
		default:
			s.drawing(n, cmp.Or(n.attr("alt"), altText))
		}
	}
}
