package office

import (
	"bytes"
	"strings"
)

// xlsObjects reads what a sheet has besides its cells. A shape comes as a
// drawing record, then an Obj, then perhaps its text.
type xlsObjects struct {
	*xls
	sheet *sheet

	drawing  blob
	kind, id int
	// commentTexts are by object id, until a Note record gives their cell.
	commentTexts map[int]string

	inChart    bool
	chartTexts []string
}

// The kinds of object.
const (
	objectPicture = 0x08
	objectComment = 0x19
)

func (o *xlsObjects) read(r *biffRecord) {
	switch r.kind {
	case biffDrawing:
		o.drawing = r.data
	case biffObj:
		o.kind, o.id = r.data.u16(4), r.data.u16(6)
		var info shapeInfo
		for shape := range (record{data: o.drawing}).all(artShape) {
			info = describeShape(shape)
		}
		info.isPicture = o.kind == objectPicture
		o.sheet.drawing.body.block(o.shapeMark(info))
		o.keepDrawing(r)
	case biffTxO:
		count := r.data.u16(10)
		r.data = nil
		if text := printable(r.characters(count, false)); o.kind == objectComment {
			o.commentTexts[o.id] = text
		} else {
			o.sheet.drawing.body.block(o.content(text))
		}
		o.keepDrawing(r)
	case biffNote:
		note := r.take(8)
		o.sheet.comments = append(o.sheet.comments, cell{note.u16(0), note.u16(2), o.comment(o.text(r, 2), o.commentTexts[note.u16(6)])})
	case biffHLink:
		o.sheet.links[[2]int{r.data.u16(0), r.data.u16(4)}] = hyperlinkTarget(r.data.from(24))
	case biffHeader:
		o.sheet.header = o.text(r, 2)
	case biffFooter:
		o.sheet.footer = o.text(r, 2)
	}
}

// keepDrawing is for a long drawing, whose later shapes Excel puts in Continue records.
func (o *xlsObjects) keepDrawing(r *biffRecord) {
	if o.drawing = nil; len(r.more) > 0 {
		o.drawing = r.more[len(r.more)-1]
	}
}

// readChart keeps titles and the names of series. The values are in the sheets.
func (o *xlsObjects) readChart(r *biffRecord) {
	switch r.kind {
	case biffSeriesText:
		r.skip(2)
		o.chartTexts = append(o.chartTexts, printable(o.text(r, 1)))
	case biffEOF:
		o.endChart()
	}
}

func (o *xlsObjects) endChart() {
	if o.inChart {
		o.sheet.drawing.body.block(o.content(mark("Chart", strings.Join(o.chartTexts, "; "))))
	}
	o.inChart = false
}

// hyperlinkTarget reads a Hyperlink Object ([MS-OSHARED] 2.3.7.1) that leads out of the workbook.
func hyperlinkTarget(b blob) string {
	const hasMoniker, hasLocation, hasDisplayName, hasFrameName, monikerIsString = 0x01, 0x08, 0x10, 0x80, 0x100
	const urlMoniker = "\xe0\xc9\xea\x79"
	flags := b.take(8).i32(4)
	text := func(flag int) string {
		if flags&flag == 0 {
			return ""
		}
		return b.take(2 * b.take(4).i32(0)).utf16()
	}
	text(hasDisplayName)
	text(hasFrameName)
	switch {
	case flags&hasMoniker == 0:
		return ""
	case flags&monikerIsString != 0:
		return withPlace(text(hasMoniker), text(hasLocation))
	case bytes.HasPrefix(b.take(16), []byte(urlMoniker)):
		return withPlace(b.take(b.take(4).i32(0)).utf16(), text(hasLocation))
	}
	// A file: levels up, its path in a code page, 24 fixed bytes, and the path in UTF-16 if that differs.
	up := strings.Repeat(`..\`, min(b.take(2).u16(0), maxDepth))
	path := strings.TrimRight(decodeUnits(b.take(b.take(4).i32(0)).units(false)), "\x00")
	if size := b.take(28).i32(24); size > 0 {
		path = b.take(size).from(6).utf16()
	}
	return withPlace(up+path, text(hasLocation))
}
