package office

import "slices"

type doc struct {
	*word
	file   *docFile
	styles map[int]docStyle
	lists  map[int]*list
	fonts  []string
	// references holds the notes that have not been reached yet, by the position that refers to them.
	references map[int]docNote
	drawings   docDrawings
	// nesting counts the stories that are being read within one another.
	nesting int
}

type docNote struct {
	kind, author string
	text         textRange
}

type textRange struct{ start, end int }

func readDoc(r *reading, file compound) {
	d := &doc{word: newWord(r), file: openDoc(r, file), styles: map[int]docStyle{}, lists: map[int]*list{}, references: map[int]docNote{}}
	optional(d.readStyles)
	optional(d.readLists)
	optional(d.readFonts)
	d.readDrawings()
	d.findNotes(footnote, footnoteText, fibPlcffndRef, fibPlcffndTxt)
	d.findNotes(endnote, endnoteText, fibPlcfendRef, fibPlcfendTxt)
	d.findNotes(commentNote, commentText, fibPlcfandRef, fibPlcfandTxt)

	var body flow
	body.block(d.read(textRange{0, d.file.starts[bodyText+1]}, false))
	d.readMargins()
	for _, id := range d.drawings.boxOrder {
		body.block(d.takeBox(id, false)) // One whose anchor was not found.
	}
	d.finish(body.String())
}

// within turns an entry's bounds, which count from the start of a part of the text, into positions.
func (d *doc) within(part int, entry plcEntry) textRange {
	start := d.file.starts[part]
	return textRange{start + max(entry.start, 0), min(start+entry.end, d.file.starts[part+1], len(d.file.units))}
}

func (d *doc) findNotes(kind string, part, referenceTable, textTable int) {
	referenceSize := 2
	var authors []string
	if kind == commentNote {
		referenceSize = 30
		optional(func() {
			for names := d.file.table(fibGrpXstAtnOwners); len(names) > 0; {
				authors = append(authors, names.take(2*names.take(2).u16(0)).utf16())
			}
		})
	}
	references, texts := readPLC(d.file.table(referenceTable), referenceSize), readPLC(d.file.table(textTable), 0)
	for i, reference := range references[:min(len(references), len(texts))] {
		note := docNote{kind: kind, text: d.within(part, texts[i])}
		if kind == commentNote && reference.value.u16(20) < len(authors) {
			note.author = authors[reference.value.u16(20)]
		}
		d.references[reference.start] = note
	}
}

// readMargins passes over the six separators of notes. Each section then has six
// stories: even and odd headers, even and odd footers, the first page's header and its footer.
func (d *doc) readMargins() {
	const perSection = 6
	stories := readPLC(d.file.table(fibPlcfHdd), 0)
	for _, label := range []string{"Header", "Footer"} {
		for i := perSection; i < len(stories); i++ {
			if isHeader := slices.Contains([]int{0, 1, 4}, i%perSection); isHeader == (label == "Header") {
				d.margin(label, d.read(d.within(headerText, stories[i]), false))
			}
		}
	}
}
