package office

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// blob is little-endian data. Reading past its end stops with fault.Damaged.
type blob []byte

func (b blob) slice(offset, size int) blob {
	if offset < 0 || size < 0 || offset > len(b) || size > len(b)-offset {
		panic(damaged("%d bytes at %d lie outside %d", size, offset, len(b)))
	}
	return b[offset : offset+size]
}

func (b blob) from(offset int) blob { return b.slice(offset, len(b)-offset) }
func (b blob) u8(offset int) int    { return int(b.slice(offset, 1)[0]) }
func (b blob) u16(offset int) int   { return int(binary.LittleEndian.Uint16(b.slice(offset, 2))) }
func (b blob) i16(offset int) int   { return int(int16(b.u16(offset))) }
func (b blob) i32(offset int) int   { return int(int32(binary.LittleEndian.Uint32(b.slice(offset, 4)))) }

// take returns the next bytes and moves past them.
func (b *blob) take(size int) blob {
	taken := b.slice(0, size)
	*b = (*b)[size:]
	return taken
}

// units reads UTF-16 or, if not wide, UTF-16 whose high bytes were all zero and left out.
func (b blob) units(wide bool) []uint16 {
	if !wide {
		units := make([]uint16, len(b))
		for i, c := range b {
			units[i] = uint16(c)
		}
		return units
	}
	units := make([]uint16, len(b)/2)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(b[2*i:])
	}
	return units
}

// utf16 reads a string up to its terminator, if it has one.
func (b blob) utf16() string {
	text, _, _ := strings.Cut(decodeUnits(b.units(true)), "\x00")
	return text
}

func decodeUnits(units []uint16) string { return string(utf16.Decode(units)) }
