package office

import (
	"iter"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// The kinds of record in a workbook stream, by their names in [MS-XLS].
const (
	biffFormula    = 0x0006
	biffEOF        = 0x000A
	biffHeader     = 0x0014
	biffFooter     = 0x0015
	biffNote       = 0x001C
	biffDate1904   = 0x0022
	biffFilePass   = 0x002F
	biffContinue   = 0x003C
	biffCodePage   = 0x0042
	biffObj        = 0x005D
	biffBoundSheet = 0x0085
	biffMulRK      = 0x00BD
	biffRString    = 0x00D6
	biffXF         = 0x00E0
	biffDrawing    = 0x00EC
	biffSST        = 0x00FC
	biffLabelSST   = 0x00FD
	biffTxO        = 0x01B6
	biffHLink      = 0x01B8
	biffNumber     = 0x0203
	biffLabel      = 0x0204
	biffBoolErr    = 0x0205
	biffString     = 0x0207
	biffRK         = 0x027E
	biffFormat     = 0x041E
	biffBOF        = 0x0809
	biffSeriesText = 0x100D
)

// biffRecord is a record with the Continue records after it. Its methods read on through them.
type biffRecord struct {
	kind int
	data blob
	more []blob
}

// substream yields the records from the BOF at offset to its EOF, with those of embedded charts.
func (x *xls) substream(offset int) iter.Seq[*biffRecord] {
	return func(yield func(*biffRecord) bool) {
		rest := x.stream.from(offset)
		if rest.u16(0) != biffBOF {
			panic(damaged("no sheet begins at %d", offset))
		}
		body := func() blob {
			size := rest.take(4).u16(2)
			x.consume(4 + size)
			return rest.take(size)
		}
		for depth := 0; ; {
			r := &biffRecord{kind: rest.u16(0)}
			r.data = body()
			for len(rest) >= 4 && rest.u16(0) == biffContinue {
				r.more = append(r.more, body())
			}
			switch r.kind {
			case biffBOF:
				depth++
			case biffEOF:
				depth--
			}
			if depth == 0 || !yield(r) {
				return
			}
		}
	}
}

func (r *biffRecord) atEnd() bool { return len(r.data) == 0 && len(r.more) == 0 }

func (r *biffRecord) advance() {
	if len(r.more) == 0 {
		panic(damaged("record %#x is cut short", r.kind))
	}
	r.data, r.more = r.more[0], r.more[1:]
}

func (r *biffRecord) take(size int) blob {
	if len(r.data) == 0 && size > 0 {
		r.advance()
	}
	return r.data.take(size)
}

func (r *biffRecord) skip(size int) {
	for size > len(r.data) {
		size -= len(r.data)
		r.advance()
	}
	r.data.take(size)
}

// characters reads a string's body. Each Continue record says anew whether it is wide.
func (r *biffRecord) characters(count int, wide bool) string {
	var units []uint16
	for {
		width := 1
		if wide {
			width = 2
		}
		units = append(units, r.data.take(width*min(count-len(units), len(r.data)/width)).units(wide)...)
		if len(units) == count {
			return decodeUnits(units)
		}
		r.advance()
		wide = r.data.take(1).u8(0)&1 != 0
	}
}

// text reads a string whose length takes lengthSize bytes.
func (x *xls) text(r *biffRecord, lengthSize int) string {
	const wideFlag, phoneticFlag, richFlag = 1, 4, 8
	length := r.take(lengthSize)
	count := length.u8(0)
	if lengthSize == 2 {
		count = length.u16(0)
	}
	if x.isExcel95 {
		text, err := x.codePage.NewDecoder().Bytes(r.take(count))
		check(err)
		return string(text)
	}
	if count == 0 && r.atEnd() {
		return ""
	}
	flags, trailer := r.take(1).u8(0), 0
	if flags&richFlag != 0 {
		trailer += 4 * r.take(2).u16(0)
	}
	if flags&phoneticFlag != 0 {
		trailer += r.take(4).i32(0)
	}
	text := r.characters(count, flags&wideFlag != 0)
	r.skip(trailer)
	return text
}

func codePage(number int) encoding.Encoding {
	pages := map[int]encoding.Encoding{
		874: charmap.Windows874, 932: japanese.ShiftJIS, 936: simplifiedchinese.GBK, 949: korean.EUCKR, 950: traditionalchinese.Big5,
		1250: charmap.Windows1250, 1251: charmap.Windows1251, 1253: charmap.Windows1253, 1254: charmap.Windows1254,
		1255: charmap.Windows1255, 1256: charmap.Windows1256, 1257: charmap.Windows1257, 1258: charmap.Windows1258,
		10000: charmap.Macintosh, 32768: charmap.Macintosh,
	}
	if page, ok := pages[number]; ok {
		return page
	}
	return charmap.Windows1252
}
