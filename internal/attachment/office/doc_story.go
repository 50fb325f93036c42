package office

// The characters that Word gives a meaning of its own.
const (
	charPicture    = 0x01
	charCellEnd    = 0x07
	charPageBreak  = 0x0C
	charParagraph  = 0x0D
	charDrawing    = 0x08
	charColumn     = 0x0E
	charFieldBegin = 0x13
	charFieldSplit = 0x14
	charFieldEnd   = 0x15
	charHardHyphen = 0x1E
)

// cellTolerance is how far apart, in twentieths of a point, edges of one column may be.
const cellTolerance = 30

// docStory reads a range of the text. A doc has no element for a table: each
// paragraph says how deep in tables it is, and whether it ends a cell or a row.
type docStory struct {
	*story
	doc     *doc
	out     flow
	tables  []*docTable
	inTable bool
}

type docTable struct {
	cells   []cell
	rows    int
	row     []string
	current *flow
}

func (d *doc) read(text textRange, inTable bool) string {
	checkDepth(d.nesting)
	d.nesting++
	defer func() { d.nesting-- }()
	d.consume(max(text.end-text.start, 0))
	s := &docStory{story: d.newStory(), doc: d, inTable: inTable}
	for position := text.start; position < text.end; {
		format, end := d.characterAt(position)
		end = min(end, text.end)
		s.readRun(position, end, format)
		position = end
	}
	s.endParagraph(s.enter(0), outline{})
	return s.out.String()
}

func (s *docStory) readRun(start, end int, format characterFormat) {
	units := s.doc.file.units
	addText := func(end int) {
		if !format.deleted {
			s.add(decodeUnits(units[start:end]), format.look)
		}
		start = end + 1
	}
	for position := start; position < end; position++ {
		c := units[position]
		note, isReference := s.doc.references[position]
		if !isReference && (c >= ' ' && format.symbol == nil || c == '\t' || c == '\v') {
			continue
		}
		addText(position)
		switch {
		case c == charCellEnd || c == charParagraph || c == charPageBreak:
			s.endOfParagraph(position, format.deleted)
		case format.deleted:
			if c == charDrawing {
				s.doc.dropDrawing(position)
			}
		case isReference:
			delete(s.doc.references, position)
			s.insert(s.doc.note(note.kind, note.author, s.doc.read(note.text, false)))
		default:
			s.special(c, position, format)
		}
	}
	addText(end)
}

func (s *docStory) special(c uint16, position int, format characterFormat) {
	switch c {
	case charFieldBegin:
		s.beginField()
	case charFieldSplit:
		s.beginResult()
	case charFieldEnd:
		s.endField()
	case charHardHyphen:
		s.add("-", format.look)
	case charColumn:
		s.add("\n", look{})
	case charPicture:
		optional(func() { s.inlineObject(format) })
	case charDrawing:
		s.anchoredDrawing(position)
	default:
		if c >= ' ' && format.symbol.u16(0) < len(s.doc.fonts) {
			s.add(symbol(s.doc.fonts[format.symbol.u16(0)], rune(format.symbol.u16(2))), format.look)
		}
	}
}

func (s *docStory) endOfParagraph(position int, deleted bool) {
	c, format := s.doc.file.units[position], s.doc.paragraphAt(position)
	if c == charCellEnd {
		format.depth, format.endsCell = max(format.depth, 1), true
	}
	if c == charPageBreak {
		// A page break lies within its paragraph, and has that paragraph's number and heading.
		if _, _, end := s.doc.file.formatAt(s.doc.file.paragraphs, position); end > position+1 {
			s.add("\n", look{})
			return
		}
	}
	place := outline{format.heading, s.doc.lists[format.listNumber], format.level}
	if deleted {
		place = outline{}
	}
	switch out := s.enter(format.depth); {
	case format.depth > 0 && format.endsRow:
		s.tables[format.depth-1].endRow(format.cellEdges)
	case format.depth > 0 && format.endsCell:
		s.endParagraph(out, place)
		table := s.tables[format.depth-1]
		table.row, table.current = append(table.row, out.String()), &flow{}
	case !deleted: // A paragraph whose mark was deleted runs on into the next.
		s.endParagraph(out, place)
	}
}

// enter opens and closes tables until depth are open, and returns where text then goes.
func (s *docStory) enter(depth int) *flow {
	checkDepth(depth)
	for len(s.tables) < depth {
		s.tables = append(s.tables, &docTable{current: &flow{}})
	}
	for len(s.tables) > depth {
		last := len(s.tables) - 1
		table := s.tables[last]
		s.tables = s.tables[:last]
		table.row = append(table.row, table.current.String())
		table.endRow(nil)
		snap(table.cells, columnOf, cellTolerance)
		s.enter(last).block(s.table(table.cells, s.inTable || last > 0))
	}
	if depth == 0 {
		return &s.out
	}
	return s.tables[depth-1].current
}

// endRow places each cell at its left edge, which is all that tells a merged cell's width.
func (t *docTable) endRow(edges blob) {
	left := 0
	for i, text := range t.row {
		if len(edges) >= 3+2*i && i < edges.u8(0) {
			left = edges.i16(1 + 2*i)
		} else if i > 0 {
			left += 2 * cellTolerance
		}
		if text != "" {
			t.cells = append(t.cells, cell{t.rows, left, text})
		}
	}
	t.rows, t.row = t.rows+1, nil
}
