package bitmap

import (
	"image"
	"io"
	"math/bits"
)

// Decode returns the picture. Check its size first: a few bytes of run lengths can stand for any.
func Decode(r io.Reader) (image.Image, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	h, err := parseHeader(data)
	if err != nil {
		return nil, err
	}
	pixels, stride := data[min(h.pixelsAt, len(data)):], (h.size.X*h.depth+31)/32*4
	hasRuns := h.compression == runsOf8 || h.compression == runsOf4
	switch {
	case len(pixels) == 0, !hasRuns && len(pixels)/stride < h.size.Y:
		return nil, errBroken
	case h.depth > 8:
		return h.direct(pixels, stride), nil
	}
	img := image.NewPaletted(image.Rectangle{Max: h.size}, h.palette(data))
	if hasRuns {
		return img, h.expand(img, pixels)
	}
	for row := range h.size.Y {
		for x := range h.size.X {
			img.SetColorIndex(x, h.line(row), h.index(pixels[row*stride:], x))
		}
	}
	return img, nil
}

func (h header) index(packed []byte, x int) byte {
	return packed[x*h.depth/8] << (x * h.depth % 8) >> (8 - h.depth)
}

func (h header) direct(pixels []byte, stride int) image.Image {
	img, width := image.NewNRGBA(image.Rectangle{Max: h.size}), h.depth/8
	var anyAlpha byte
	for row := range h.size.Y {
		in, out := pixels[row*stride:], img.Pix[h.line(row)*img.Stride:][:img.Stride]
		for ; len(out) > 0; in, out = in[width:], out[4:] {
			var pixel uint32
			for i, b := range in[:width] {
				pixel |= uint32(b) << (8 * i)
			}
			for channel, mask := range h.masks {
				out[channel] = sample(pixel, mask)
			}
			anyAlpha |= out[3]
		}
	}
	// An alpha of zero throughout is unused, as in the screenshots of Windows.
	for i := 3; anyAlpha == 0 && i < len(img.Pix); i += 4 {
		img.Pix[i] = 255
	}
	return img
}

func sample(pixel, mask uint32) byte {
	shift := bits.TrailingZeros32(mask)
	value, most := uint64(pixel&mask>>shift), uint64(mask>>shift)
	if most == 0 || most == 255 {
		return byte(value)
	}
	return byte((value*255 + most/2) / most)
}

// expand draws run lengths. Runs may go on past the edge, into a row's padding.
func (h header) expand(img *image.Paletted, runs []byte) error {
	const endOfLine, endOfPicture, jump = 0, 1, 2
	for x, row := 0, 0; row < h.size.Y; {
		if len(runs) < 2 {
			return errBroken
		}
		count, code, length := int(runs[0]), int(runs[1]), 2
		switch literal := (code*h.depth + 15) / 16 * 2; {
		case count > 0:
			for i := range count {
				img.SetColorIndex(x+i, h.line(row), h.index(runs[1:], i%(8/h.depth)))
			}
			x += count
		case code == endOfLine:
			x, row = 0, row+1
		case code == endOfPicture:
			return nil
		case code == jump && len(runs) >= 4:
			x, row, length = x+int(runs[2]), row+int(runs[3]), 4
		case code == jump || len(runs) < 2+literal:
			return errBroken
		default:
			for i := range code {
				img.SetColorIndex(x+i, h.line(row), h.index(runs[2:], i))
			}
			x, length = x+code, 2+literal
		}
		runs = runs[length:]
	}
	return nil
}
