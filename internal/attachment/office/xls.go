package office

import (
	"encoding/binary"
	"math"

	"golang.org/x/text/encoding"

	"parley/internal/fault"
)

type xls struct {
	*workbook
	stream blob
	// isExcel95 is set for BIFF5, whose strings are in codePage.
	isExcel95 bool
	codePage  encoding.Encoding
}

type xlsSheetEntry struct {
	name   string
	offset int
	hidden bool
}

func readXls(r *reading, file compound) {
	x := &xls{workbook: newWorkbook(r), stream: file.stream("Workbook"), codePage: codePage(1252)}
	if x.stream == nil {
		x.stream = file.stream("Book")
	}
	for _, entry := range x.readGlobals() {
		x.addSheet(entry.name, entry.hidden, x.readSheet(entry.offset))
	}
}

func (x *xls) readGlobals() (sheets []xlsSheetEntry) {
	const biff5, graphFlag, globalsType, macroModule = 0x0500, 0x80, 5, 6
	for r := range x.substream(0) {
		switch r.kind {
		case biffBOF:
			if r.data.u16(0)&graphFlag != 0 || r.data.u16(2) != globalsType {
				panic(fault.Unsupported()) // A chart of Microsoft Graph, or a sheet with no workbook.
			}
			x.isExcel95 = r.data.u16(0) == biff5
		case biffFilePass:
			panic(fault.Encrypted())
		case biffCodePage:
			x.codePage = codePage(r.data.u16(0))
		case biffDate1904:
			x.date1904 = r.data.u16(0) != 0
		case biffFormat:
			optional(func() { x.readFormat(r) })
		case biffXF:
			x.styleFormats = append(x.styleFormats, r.data.u16(2))
		case biffBoundSheet:
			if head := r.take(6); head.u8(5) != macroModule {
				sheets = append(sheets, xlsSheetEntry{x.text(r, 1), head.i32(0), head.u8(4)&3 != 0})
			}
		case biffSST:
			// A string that is cut off is damage only if a cell refers to it.
			optional(func() {
				for r.skip(8); !r.atEnd(); {
					x.strings = append(x.strings, x.text(r, 2))
				}
			})
		}
	}
	return sheets
}

func (x *xls) readFormat(r *biffRecord) {
	id, lengthSize := r.take(2).u16(0), 2
	if x.isExcel95 {
		lengthSize = 1
	}
	x.customFormats[id] = parseNumberFormat(x.text(r, lengthSize))
}

func (x *xls) readSheet(offset int) *sheet {
	const chartType = 0x0020
	s := newSheet()
	objects := xlsObjects{xls: x, sheet: s, commentTexts: map[int]string{}}
	var formula blob
	for r := range x.substream(offset) {
		switch {
		case r.kind == biffBOF:
			objects.inChart = r.data.u16(2) == chartType
			objects.chartTexts = nil
		case objects.inChart:
			optional(func() { objects.readChart(r) })
		case r.kind == biffString && formula != nil:
			x.set(s, formula.u16(0), formula.u16(2), x.text(r, 2))
			formula = nil
		case r.kind == biffFormula:
			formula = r.data
			fallthrough
		default:
			if !x.readCell(s, r) && !x.isExcel95 {
				optional(func() { objects.read(r) })
			}
		}
	}
	objects.endChart()
	return s
}

// readCell reports whether the record is a cell.
func (x *xls) readCell(s *sheet, r *biffRecord) bool {
	data, text := r.data, ""
	switch r.kind {
	case biffLabelSST:
		text = x.sharedString(data.i32(6))
	case biffLabel, biffRString:
		r.skip(6)
		text = x.text(r, 2)
	case biffNumber:
		text = x.number(float64At(data, 6), data.u16(4))
	case biffRK, biffMulRK:
		const size = 6
		for i := range (len(data) - 4) / size {
			value := data.slice(4+size*i, size)
			x.set(s, data.u16(0), data.u16(2)+i, x.number(packedNumber(value.i32(2)), value.u16(0)))
		}
	case biffBoolErr:
		if text = boolean(data.u8(6) != 0); data.u8(7) != 0 {
			text = errorName(data.u8(6))
		}
	case biffFormula:
		text = x.formulaResult(data)
	default:
		return false
	}
	x.set(s, data.u16(0), data.u16(2), text)
	return true
}

// formulaResult is "" for text, which follows in a String record.
func (x *xls) formulaResult(formula blob) string {
	const booleanResult, errorResult = 1, 2
	switch {
	case formula.u16(12) != 0xFFFF:
		return x.number(float64At(formula, 6), formula.u16(4))
	case formula.u8(6) == booleanResult:
		return boolean(formula.u8(8) != 0)
	case formula.u8(6) == errorResult:
		return errorName(formula.u8(8))
	}
	return ""
}

func float64At(b blob, offset int) float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64(b.slice(offset, 8)))
}

// packedNumber reads an RkNumber: 30 bits of an integer or of a float, perhaps in hundredths.
func packedNumber(rk int) float64 {
	value := math.Float64frombits(uint64(uint32(rk)&^3) << 32)
	if rk&2 != 0 {
		value = float64(rk >> 2)
	}
	if rk&1 != 0 {
		return value / 100
	}
	return value
}

func errorName(code int) string {
	switch code {
	case 0x00:
		return "#NULL!"
	case 0x07:
		return "#DIV/0!"
	case 0x0F:
		return "#VALUE!"
	case 0x17:
		return "#REF!"
	case 0x1D:
		return "#NAME?"
	case 0x24:
		return "#NUM!"
	}
	return "#N/A"
}
