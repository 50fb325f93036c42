package metadata

import (
	"encoding/binary"

	"parley/internal/attachment/picture/raster"
)

// EXIF is a block of tags, laid out like a TIFF file. Tags that cannot be read count as absent.
type EXIF []byte

const (
	tagOrientation     = 0x0112
	tagThumbnailOffset = 0x0201
	tagThumbnailLength = 0x0202

	entrySize = 12
)

// Orientation returns how to turn the picture upright.
func (e EXIF) Orientation() raster.Orientation { return raster.FromEXIF(e.number(0, tagOrientation)) }

// Thumbnail returns a small JPEG that is stored the same way up as the picture, or nothing.
func (e EXIF) Thumbnail() []byte {
	return e.part(e.number(1, tagThumbnailOffset), e.number(1, tagThumbnailLength))
}

func (e EXIF) number(directory, tag int) int { return e.value(e.entry(directory, tag)) }

func (e EXIF) value(entry int) int {
	const short = 3
	switch {
	case entry == 0:
		return 0
	case e.read(entry+2, 2) == short:
		return e.read(entry+8, 2)
	default:
		return e.read(entry+8, 4)
	}
}

// entry returns the offset of a tag, or 0.
func (e EXIF) entry(directory, tag int) int {
	at := e.read(4, 4)
	for ; directory > 0 && at != 0; directory-- {
		at = e.next(at)
	}
	return e.entryAt(at, tag)
}

func (e EXIF) next(directory int) int { return e.read(directory+2+entrySize*e.read(directory, 2), 4) }

func (e EXIF) entryAt(at, tag int) int {
	for i := 0; at != 0 && i < e.read(at, 2); i++ {
		if entry := at + 2 + entrySize*i; e.read(entry, 2) == tag {
			return entry
		}
	}
	return 0
}

func (e EXIF) read(at, size int) int {
	field := e.part(at, size)
	if field == nil {
		return 0
	}
	if size == 2 {
		return int(e.order().Uint16(field))
	}
	return int(e.order().Uint32(field))
}

func (e EXIF) order() binary.ByteOrder {
	if e[0] == 'I' {
		return binary.LittleEndian
	}
	return binary.BigEndian
}

func (e EXIF) part(at, size int) []byte {
	if size == 0 || at+size > len(e) {
		return nil
	}
	return e[at : at+size]
}
