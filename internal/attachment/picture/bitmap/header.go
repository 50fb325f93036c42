// Package bitmap decodes BMP. The Go libraries refuse files that common programs write:
// with run lengths, 16 bits, other masks or other headers.
package bitmap

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
)

const (
	fileHeader = 14
	coreHeader = 12
	infoHeader = 40
	// alphaHeader is the first with a mask for alpha.
	alphaHeader   = 56
	longestHeader = 124

	uncompressed = 0
	runsOf8      = 1
	runsOf4      = 2
	masked       = 3
)

var errBroken = errors.New("the BMP is broken or cut short")

type header struct {
	size               image.Point
	topDown            bool
	depth, compression int
	// masks are for red, green, blue and alpha.
	masks                          [4]uint32
	paletteAt, entrySize, pixelsAt int
}

// DecodeConfig returns the size of a picture.
func DecodeConfig(r io.Reader) (image.Config, error) {
	data, err := io.ReadAll(io.LimitReader(r, fileHeader+longestHeader))
	if err != nil {
		return image.Config{}, err
	}
	h, err := parseHeader(data)
	return image.Config{ColorModel: color.NRGBAModel, Width: h.size.X, Height: h.size.Y}, err
}

func parseHeader(data []byte) (header, error) {
	var fields [fileHeader + longestHeader]byte
	copy(fields[:], data)
	u16 := func(at int) int { return int(binary.LittleEndian.Uint16(fields[at:])) }
	u32 := func(at int) uint32 { return binary.LittleEndian.Uint32(fields[at:]) }
	length := int(u32(fileHeader))
	h := header{paletteAt: fileHeader + length, pixelsAt: int(u32(10))}
	if length == coreHeader {
		h.size, h.depth, h.entrySize = image.Pt(u16(18), u16(20)), u16(24), 3
	} else {
		height := int(int32(u32(22)))
		h.size, h.topDown = image.Pt(int(int32(u32(18))), max(height, -height)), height < 0
		h.depth, h.compression, h.entrySize = u16(28), int(u32(30)), 4
	}
	if len(data) < h.paletteAt || h.pixelsAt < h.paletteAt || h.size.X < 1 || h.size.Y < 1 {
		return header{}, errBroken
	}
	switch [2]int{h.compression, h.depth} {
	case [2]int{uncompressed, 1}, [2]int{uncompressed, 2}, [2]int{uncompressed, 4}, [2]int{uncompressed, 8}:
	case [2]int{runsOf8, 8}, [2]int{runsOf4, 4}:
	case [2]int{uncompressed, 16}:
		h.masks = [4]uint32{0x7c00, 0x3e0, 0x1f}
	case [2]int{uncompressed, 24}, [2]int{uncompressed, 32}:
		h.masks = [4]uint32{0xff0000, 0xff00, 0xff}
	case [2]int{masked, 16}, [2]int{masked, 32}:
		const at = fileHeader + infoHeader
		h.masks = [4]uint32{u32(at), u32(at + 4), u32(at + 8)}
	default:
		return header{}, fmt.Errorf("a BMP of %d bits with compression %d: %w", h.depth, h.compression, errors.ErrUnsupported)
	}
	if length >= alphaHeader {
		h.masks[3] = u32(fileHeader+infoHeader+12) & uint32(1<<h.depth-1)
	}
	return h, nil
}

// line returns the y of a row, counted in the order of the file.
func (h header) line(row int) int {
	if h.topDown {
		return row
	}
	return h.size.Y - 1 - row
}

// palette has an entry for every index, black where the file gives none.
func (h header) palette(data []byte) color.Palette {
	palette := make(color.Palette, 256)
	for i := range palette {
		palette[i] = color.Black
		if at := h.paletteAt + i*h.entrySize; at+3 <= h.pixelsAt {
			palette[i] = color.RGBA{data[at+2], data[at+1], data[at], 255}
		}
	}
	return palette
}
