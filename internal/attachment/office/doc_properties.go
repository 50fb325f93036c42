package office

import "iter"

// The properties that bear on the text, by their names in [MS-DOC].
const (
	sprmCFRMarkDel       = 0x0800
	sprmCFData           = 0x0806
	sprmCFOle2           = 0x080A
	sprmCFStrike         = 0x0837
	sprmCFSpec           = 0x0855
	sprmCIss             = 0x2A48
	sprmCFDStrike        = 0x2A53
	sprmCPicLocation     = 0x6A03
	sprmCSymbol          = 0x6A09
	sprmPFInTable        = 0x2416
	sprmPFTtp            = 0x2417
	sprmPFInnerTableCell = 0x244B
	sprmPFInnerTtp       = 0x244C
	sprmPIlvl            = 0x260A
	sprmPOutLvl          = 0x2640
	sprmPIlfo            = 0x460B
	sprmPTableProps      = 0x646B
	sprmPHugePapx        = 0x6646
	sprmPItap            = 0x6649
	sprmPChgTabs         = 0xC615
	sprmTDefTable        = 0xD608
)

// sprms yields each property's code and operand, up to one that is cut short.
func sprms(b blob) iter.Seq2[int, blob] {
	return func(yield func(int, blob) bool) {
		for len(b) >= 3 {
			code := b.take(2).u16(0)
			size := [8]int{1, 1, 2, 4, 2, 2, 1 + b.u8(0), 3}[code>>13]
			if code == sprmTDefTable && len(b) >= 2 {
				size = 1 + b.u16(0)
			} else if code == sprmPChgTabs && size == 256 && len(b) >= 2 {
				if size = 3 + 4*b.u8(1); size <= len(b) {
					size += 3 * b.u8(size-1)
				}
			}
			if size > len(b) || !yield(code, b.take(size)) {
				return
			}
		}
	}
}

// pieceChanges reads a Prm: the number of a list of properties, or one short property.
func pieceChanges(prm int, lists []blob) blob {
	if prm&1 != 0 && prm>>1 < len(lists) {
		return lists[prm>>1]
	}
	code := 0
	switch prm & 0xFF {
	case 0x18 << 1:
		code = sprmPFInTable
	case 0x19 << 1:
		code = sprmPFTtp
	case 0x41 << 1:
		code = sprmCFRMarkDel
	default:
		return nil
	}
	return blob{byte(code), byte(code >> 8), byte(prm >> 8)}
}

type characterFormat struct {
	look
	deleted, special, isFieldData, isObject bool
	// location is that of a picture or of a field's data, in the Data stream.
	location int
	// symbol holds a font's number and a character of that font.
	symbol blob
}

func (c *characterFormat) apply(properties blob) {
	for code, operand := range sprms(properties) {
		on := operand.u8(0)&1 != 0 // 0x81 is the opposite of the style, which seldom sets these.
		switch code {
		case sprmCFRMarkDel:
			c.deleted = on
		case sprmCFSpec:
			c.special = on
		case sprmCFData:
			c.isFieldData = on
		case sprmCFOle2:
			c.isObject = on
		case sprmCFStrike, sprmCFDStrike:
			c.struck = c.struck || on
		case sprmCIss:
			c.raised, c.lowered = operand.u8(0) == 1, operand.u8(0) == 2
		case sprmCPicLocation:
			c.location = operand.i32(0)
		case sprmCSymbol:
			c.symbol = operand
		}
	}
}

type paragraphFormat struct {
	heading, listNumber, level int
	// depth counts the tables around the paragraph.
	depth             int
	endsCell, endsRow bool
	// cellEdges is a row's definition: a count of cells and their edges.
	cellEdges blob
}

func (d *doc) applyParagraph(p *paragraphFormat, properties blob, hops int) {
	d.consume(len(properties))
	for code, operand := range sprms(properties) {
		switch code {
		case sprmPFInTable:
			p.depth = max(p.depth, operand.u8(0)&1)
		case sprmPItap:
			p.depth = max(operand.i32(0), 0)
		case sprmPFTtp, sprmPFInnerTtp:
			p.endsRow = p.endsRow || operand.u8(0) != 0
		case sprmPFInnerTableCell:
			p.endsCell = operand.u8(0) != 0
		case sprmPIlvl:
			p.level = operand.u8(0)
		case sprmPIlfo:
			p.listNumber = max(operand.i16(0), -operand.i16(0))
		case sprmPOutLvl:
			p.heading = headingOfOutline(operand.u8(0))
		case sprmTDefTable:
			p.cellEdges = operand[min(2, len(operand)):]
		case sprmPHugePapx, sprmPTableProps:
			if offset := operand.i32(0); hops < 2 {
				optional(func() { d.applyParagraph(p, d.file.data.slice(offset+2, d.file.data.u16(offset)), hops+1) })
			}
		}
	}
}

func (d *doc) characterAt(position int) (format characterFormat, end int) {
	properties, changes, end := d.file.formatAt(d.file.characters, position)
	d.consume(len(properties) + len(changes))
	format.apply(properties)
	format.apply(changes)
	return format, end
}

// paragraphAt is for the position of a paragraph's last character.
func (d *doc) paragraphAt(position int) (format paragraphFormat) {
	properties, changes, _ := d.file.formatAt(d.file.paragraphs, position)
	if len(properties) >= 2 {
		d.applyStyle(&format, properties.u16(0), 0)
		d.applyParagraph(&format, properties[2:], 0)
	}
	d.applyParagraph(&format, changes, 0)
	return format
}
