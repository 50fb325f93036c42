package engine

import (
	"encoding/binary"
	"io/fs"
	"slices"
	"testing/fstest"
)

// fontFiles is all of the file system that PDFium sees.
//
// PDFium drops text whose glyphs have no outline, and has no CJK font of its own. Without a
// stand-in, it would lose the text of every PDF that leaves its CJK fonts to the reader.
func fontFiles() fs.FS {
	return fstest.MapFS{"usr/share/fonts/stand-in.ttf": {Data: standInFont()}}
}

// standInFont is a TrueType font for Chinese, Japanese and Korean that draws each character as a box.
func standInFont() []byte {
	const (
		em, ascent, descent      = 1000, 880, -120
		left, bottom, right, top = 100, -20, 900, 780
		stroke                   = 40
		cjkCodePages             = 0b11111 << 1 // bits 17 to 21, in the upper half of the field
		family, style            = "StandIn", "Regular"
	)
	const width, height = right - left, top - bottom
	box := slices.Concat(
		shorts(2, left, bottom, right, top, 3, 7, 0),
		slices.Repeat([]byte{1}, 8), // every point is on the curve
		shorts(left, 0, width, 0, stroke-width, width-2*stroke, 0, 2*stroke-width),
		shorts(bottom, height, 0, -height, stroke, 0, height-2*stroke, 0),
	)
	tables := []struct {
		tag  string
		data []byte
	}{
		{"OS/2", slices.Concat(shorts(1, em, 400, 5), make([]byte, 60), shorts(ascent, descent, 0, ascent, -descent, cjkCodePages, 0, 0, 0))},
		// Format 13 maps a range of characters, here all from U+0021 on, to one glyph.
		{"cmap", shorts(0, 1, 3, 10, 0, 12, 13, 0, 0, 28, 0, 0, 0, 1, 0, 0x21, 0x10, 0xffff, 0, 1)},
		{"glyf", box},
		{"head", slices.Concat(shorts(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, em), make([]byte, 16), shorts(0, descent, em, ascent, 0, 8, 2, 0, 0))},
		{"hhea", slices.Concat(shorts(1, 0, ascent, descent, 0, em, 0, 0, em, 1), make([]byte, 14), shorts(2))},
		{"hmtx", shorts(em, 0, em, left)},
		{"loca", shorts(0, 0, len(box)/2)},
		{"maxp", slices.Concat(shorts(1, 0, 2, 8, 2, 0, 0, 2), make([]byte, 16))},
		{"name", append(shorts(0, 2, 30, 1, 0, 0, 1, len(family), 0, 1, 0, 0, 2, len(style), len(family)), family+style...)},
	}
	directory, body := shorts(1, 0, len(tables), 128, 3, 16), []byte(nil)
	for _, table := range tables {
		offset := 12 + 16*len(tables) + len(body)
		directory = slices.Concat(directory, []byte(table.tag), shorts(0, 0, 0, offset, 0, len(table.data)))
		body = slices.Concat(body, table.data, make([]byte, -len(table.data)&3))
	}
	return append(directory, body...)
}

func shorts(values ...int) (data []byte) {
	for _, value := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(value))
	}
	return data
}
