package office

import (
	"sort"

	"golang.org/x/text/encoding/charmap"

	"parley/internal/fault"
)

// The places of tables in the file's header, by their names in [MS-DOC] FibRgFcLcb97.
const (
	fibStshf           = 1
	fibPlcffndRef      = 2
	fibPlcffndTxt      = 3
	fibPlcfandRef      = 4
	fibPlcfandTxt      = 5
	fibPlcfHdd         = 11
	fibPlcfBteChpx     = 12
	fibPlcfBtePapx     = 13
	fibSttbfFfn        = 15
	fibClx             = 33
	fibGrpXstAtnOwners = 36
	fibPlcSpaMom       = 40
	fibPlcSpaHdr       = 41
	fibPlcfendRef      = 46
	fibPlcfendTxt      = 47
	fibDggInfo         = 50
	fibPlcftxbxTxt     = 56
	fibPlcfHdrtxbxTxt  = 58
	fibPlfLst          = 73
	fibPlfLfo          = 74
)

// The parts of a document's text, in the order in which they are stored.
const (
	bodyText = iota
	footnoteText
	headerText
	_
	commentText
	endnoteText
	boxText
	headerBoxText
	textParts
)

// docFile is the text of a doc and where its formatting lies. Text is counted in
// character positions, and formatting in offsets into the main stream.
type docFile struct {
	main, tables, data blob
	units              []uint16
	// starts holds the position at which each part of the text begins.
	starts                 [textParts + 1]int
	pieces                 []piece
	characters, paragraphs []formatRun
}

// piece is a stretch of text that is stored in one place.
type piece struct {
	position, offset, width int
	// changes is formatting that a fast save laid over the piece.
	changes blob
}

type formatRun struct {
	start, end int
	properties blob
}

func openDoc(r *reading, file compound) *docFile {
	const firstWord97, encryptedFlag, secondTableFlag = 0xC0, 0x0100, 0x0200
	f := &docFile{main: file.stream("WordDocument")}
	switch flags := f.main.u16(10); {
	case flags&encryptedFlag != 0:
		panic(fault.Encrypted())
	case f.main.u16(2) < firstWord97:
		panic(fault.Unsupported())
	case flags&secondTableFlag != 0:
		f.tables = file.stream("1Table")
	default:
		f.tables = file.stream("0Table")
	}
	f.data = file.stream("Data")
	for i := range textParts {
		f.starts[i+1] = f.starts[i] + max(f.main.i32(76+4*i), 0)
	}
	f.readPieces()
	f.characters = f.readRuns(r, fibPlcfBteChpx, 1, func(b blob) blob { return b.slice(1, b.u8(0)) })
	f.paragraphs = f.readRuns(r, fibPlcfBtePapx, 13, func(b blob) blob {
		if b.u8(0) == 0 {
			return b.slice(2, 2*b.u8(1))
		}
		return b.slice(1, 2*b.u8(0)-1)
	})
	return f
}

func (f *docFile) tableOffset(index int) int { return f.main.i32(154 + 8*index) }

func (f *docFile) table(index int) blob {
	if size := f.main.i32(158 + 8*index); size != 0 {
		return f.tables.slice(f.tableOffset(index), size)
	}
	return nil
}

// plcEntry is a range with a value. A PLC stores all the bounds, then all the values.
type plcEntry struct {
	start, end int
	value      blob
}

func readPLC(b blob, valueSize int) []plcEntry {
	entries := make([]plcEntry, max(len(b)-4, 0)/(4+valueSize))
	for i := range entries {
		entries[i] = plcEntry{b.i32(4 * i), b.i32(4*i + 4), b.slice(4*len(entries)+4+valueSize*i, valueSize)}
	}
	return entries
}

func (f *docFile) readPieces() {
	const changesMark, compressedFlag = 1, 1 << 30
	clx := f.table(fibClx)
	var changes []blob
	for clx.take(1).u8(0) == changesMark {
		changes = append(changes, clx.take(clx.take(2).u16(0)))
	}
	for _, entry := range readPLC(clx.slice(4, clx.i32(0)), 8) {
		p := piece{position: len(f.units), offset: entry.value.i32(2), width: 2, changes: pieceChanges(entry.value.u16(6), changes)}
		if p.offset&compressedFlag != 0 {
			p.offset, p.width = p.offset&^compressedFlag/2, 1
		}
		if entry.start != p.position || entry.end > len(f.main) {
			panic(damaged("the pieces of the text do not fit together"))
		}
		stored := f.main.slice(p.offset, p.width*(entry.end-entry.start))
		f.pieces, f.units = append(f.pieces, p), append(f.units, stored.units(p.width == 2)...)
		if p.width == 1 {
			for i, c := range stored {
				f.units[p.position+i] = uint16(charmap.Windows1252.DecodeByte(c))
			}
		}
	}
	if len(f.units) < f.starts[footnoteText] {
		panic(damaged("the text is cut short"))
	}
}

// readRuns reads the pages of formatting. A page has bounds, then for each run
// an entry that begins with where its properties are, and their count at its end.
func (f *docFile) readRuns(r *reading, index, entrySize int, properties func(blob) blob) (runs []formatRun) {
	const pageSize, pageMask = 512, 1<<22 - 1
	for _, entry := range readPLC(f.table(index), 4) {
		r.consume(pageSize)
		page := f.main.slice(entry.value.i32(0)&pageMask*pageSize, pageSize)
		for i, count := 0, page.u8(pageSize-1); i < count; i++ {
			run := formatRun{start: page.i32(4 * i), end: page.i32(4*i + 4)}
			if place := page.u8(4*(count+1) + entrySize*i); place != 0 {
				optional(func() { run.properties = properties(page.from(2 * place)) })
			}
			if len(runs) == 0 || run.end > runs[len(runs)-1].end {
				runs = append(runs, run)
			}
		}
	}
	return runs
}

// formatAt returns the properties at a position, its piece's changes, and the position where either may next differ.
func (f *docFile) formatAt(runs []formatRun, position int) (properties, changes blob, end int) {
	next := sort.Search(len(f.pieces), func(i int) bool { return f.pieces[i].position > position })
	p, end := f.pieces[next-1], len(f.units)
	if next < len(f.pieces) {
		end = f.pieces[next].position
	}
	offset := p.offset + p.width*(position-p.position)
	if i := sort.Search(len(runs), func(i int) bool { return runs[i].end > offset }); i < len(runs) {
		bound := runs[i].start
		if bound <= offset {
			properties, bound = runs[i].properties, runs[i].end
		}
		end = min(end, position+(bound-offset+p.width-1)/p.width)
	}
	return properties, p.changes, end
}
