// Package icon holds Parley's icon in the form that each system wants.
// The PNG files are rendered from icon.svg: `rsvg-convert -w SIZE icon.svg`.
package icon

import (
	_ "embed"
	"encoding/binary"
)

// SVG is the icon's source.
//
//go:embed icon.svg
var SVG []byte

// PNG is the icon at 256 pixels.
//
//go:embed icon-256.png
var PNG []byte

//go:embed icon-512.png
var largePNG []byte

// ICO returns a Windows icon file of one image.
func ICO() []byte {
	const headerSize = 22
	header := []byte{
		0, 0, 1, 0, 1, 0, // reserved, type: icon, one image
		0, 0, 0, 0, // width and height (0 means 256), no palette, reserved
		1, 0, 32, 0, // one plane, 32 bits a pixel
	}
	header = binary.LittleEndian.AppendUint32(header, uint32(len(PNG)))
	header = binary.LittleEndian.AppendUint32(header, headerSize)
	return append(header, PNG...)
}

// ICNS returns a macOS icon file.
func ICNS() []byte {
	return chunk("icns", append(chunk("ic08", PNG), chunk("ic09", largePNG)...))
}

// chunk is a type, a length that counts the type and itself, and the content.
func chunk(kind string, content []byte) []byte {
	return append(binary.BigEndian.AppendUint32([]byte(kind), uint32(8+len(content))), content...)
}
