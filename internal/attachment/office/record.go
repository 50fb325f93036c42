package office

import "iter"

// record is the unit of a ppt file, and of the drawings in all three old formats ([MS-ODRAW]).
type record struct {
	kind, instance int
	isContainer    bool
	data           blob
}

const recordHeaderSize = 8

// The kinds of drawing record.
const (
	artGroup           = 0xF003
	artShape           = 0xF004
	artShapeID         = 0xF00A
	artProperties      = 0xF00B
	artText            = 0xF00D
	artChildAnchor     = 0xF00F
	artClientData      = 0xF011
	artExtraProperties = 0xF122
)

// The properties of a shape.
const (
	propertyWordArt = 0x00C0
	propertyPicture = 0x0104
	propertyAltText = 0x0381
	propertyTable   = 0x039F
)

// recordAt cuts a record that claims more than is there, as those in an xls do by design.
func recordAt(b blob, offset int) record {
	header, rest := b.slice(offset, recordHeaderSize), b.from(offset+recordHeaderSize)
	if size := header.i32(4); size >= 0 && size < len(rest) {
		rest = rest[:size]
	}
	return record{kind: header.u16(2), instance: header.u16(0) >> 4, isContainer: header.u16(0)&0xF == 0xF, data: rest}
}

func (r record) children() iter.Seq[record] {
	return func(yield func(record) bool) {
		for offset := 0; offset+recordHeaderSize <= len(r.data); {
			child := recordAt(r.data, offset)
			if !yield(child) {
				return
			}
			offset += recordHeaderSize + len(child.data)
		}
	}
}

// all yields the outermost descendants of a kind.
func (r record) all(kind int) iter.Seq[record] {
	return func(yield func(record) bool) { r.walk(kind, 0, yield) }
}

func (r record) walk(kind, depth int, yield func(record) bool) bool {
	checkDepth(depth)
	for child := range r.children() {
		if child.kind == kind && !yield(child) || child.kind != kind && child.isContainer && !child.walk(kind, depth+1, yield) {
			return false
		}
	}
	return true
}

// find returns the first descendant of a kind, or a record with no data.
func (r record) find(kind int) record {
	for found := range r.all(kind) {
		return found
	}
	return record{}
}

// shapeInfo is what the properties of a shape say of its content.
type shapeInfo struct {
	isPicture, isTable bool
	altText, wordArt   string
}

func describeShape(shape record) (info shapeInfo) {
	const entrySize, idMask, complexFlag = 6, 0x3FFF, 0x8000
	for table := range shape.children() {
		if table.kind != artProperties && table.kind != artExtraProperties {
			continue
		}
		optional(func() {
			extra := table.data.from(entrySize * table.instance)
			for i := range table.instance {
				id, value := table.data.u16(entrySize*i), table.data.i32(entrySize*i+2)
				var content blob
				if id&complexFlag != 0 {
					content = extra.take(value)
				}
				switch id & idMask {
				case propertyPicture:
					info.isPicture = true
				case propertyTable:
					info.isTable = value&1 != 0
				case propertyAltText:
					info.altText = content.utf16()
				case propertyWordArt:
					info.wordArt = printable(content.utf16())
				}
			}
		})
	}
	return info
}

// shapeMark is what stands in the text for a picture or for WordArt, and "" for other shapes.
func (r *reading) shapeMark(info shapeInfo) string {
	if info.isPicture {
		return r.picture(info.altText)
	}
	return r.content(info.wordArt)
}
