package office

import (
	"slices"
	"testing"
)

func biff(kind uint16, values ...any) []byte {
	body := pack(values...)
	return pack(kind, uint16(len(body)), body)
}

func workbookOf(version uint16, sheetName string, globals, cells []byte) []byte {
	begin, end := biff(biffBOF, version, uint16(5)), biff(biffEOF)
	entry := func(offset int) []byte { return biff(biffBoundSheet, offset, uint16(0), sheetName) }
	offset := len(slices.Concat(begin, globals, entry(0), end))
	return slices.Concat(begin, globals, entry(offset), end, biff(biffBOF, version, uint16(0x10)), cells, end)
}

func xlsOf(globals, cells []byte) []byte {
	return compoundOf(streams{"Workbook": workbookOf(0x0600, "\x01\x00S", globals, cells)})
}

func TestSharedStringMayChangeWidthWhereItIsSplit(t *testing.T) {
	table := pack(biff(biffSST, 2, 2, uint16(4), byte(8), uint16(1), "ab"), biff(biffContinue, byte(1), wide("中文"), uint16(0)),
		biff(biffContinue, uint16(0), uint16(1), byte(0), "c"))
	cells := pack(biff(biffLabelSST, []uint16{0, 0, 0}, 0), biff(biffLabelSST, []uint16{0, 1, 0}, 1),
		biff(biffMulRK, []uint16{0, 2, 0}, -5<<2|2, uint16(0), 1234<<2|3, uint16(3)), biff(biffBoolErr, []uint16{0, 4, 0, 1}))
	wantText(t, xlsOf(table, cells), "## Sheet: S\n\n| ab中文 | c | -5 | 12.34 | TRUE |\n| --- | --- | --- | --- | --- |")
}

func TestExcel95ReadsInItsCodePage(t *testing.T) {
	book := workbookOf(0x0500, "\x01S", biff(biffCodePage, uint16(950)), biff(biffLabel, []uint16{0, 0, 0, 4}, "\xa4\xa4\xa4\xe5"))
	wantText(t, compoundOf(streams{"Book": book}), "## Sheet: S\n\n| 中文 |\n| --- |")
}

func atom(kind uint16, values ...any) []byte {
	body := pack(values...)
	return pack(uint16(0), kind, len(body), body)
}

func container(kind uint16, children ...any) []byte {
	record := atom(kind, children...)
	record[0] = 0xF
	return record
}

func TestPresentationShowsOnlyItsLastSave(t *testing.T) {
	slideOf := func(text string) []byte {
		alt := wide("A seal\x00")
		properties := pack(uint16(2<<4), uint16(artProperties), 12+len(alt), uint16(propertyPicture), 1, uint16(0x8000|propertyAltText), len(alt), alt)
		return container(pptSlide, atom(pptSlideAtom, make([]byte, 24)), container(pptDrawing,
			container(artShape, container(artText, atom(pptTextHeader, textTitle), atom(pptTextBytes, text))), container(artShape, properties)))
	}
	var stream []byte
	add := func(record []byte) int {
		stream = append(stream, record...)
		return len(stream) - len(record)
	}
	save := func(previous int, entries ...any) int {
		return add(atom(pptUserEdit, 0, 0, previous, add(atom(pptPersistDirectory, entries...)), 1, 0, 0))
	}
	document := add(container(pptDocument, container(pptSlideList, atom(pptSlidePersist, 2, 0, 0, 256, 0))))
	first := save(0, 2<<20|1, document, add(slideOf("Stale")))
	second := save(first, 1<<20|2, add(slideOf("Current")))
	wantText(t, compoundOf(streams{"PowerPoint Document": stream, "Current User": atom(0x0FF6, 20, 0xE391C05F, second)}),
		"## Slide 1: Current\n\n[Picture: A seal]")
}

func TestFormulasGiveTheirCachedResults(t *testing.T) {
	formula := func(column, kind, value uint16) []byte {
		return biff(biffFormula, []uint16{0, column, 0, kind, value, 0, 0xFFFF})
	}
	cells := pack(formula(0, 0, 0), biff(biffString, uint16(2), byte(1), wide("蘋果")), formula(1, 1, 1), formula(2, 2, 0x2A))
	wantText(t, xlsOf(nil, cells), "## Sheet: S\n\n| 蘋果 | TRUE | #N/A |\n| --- | --- | --- |")
}
