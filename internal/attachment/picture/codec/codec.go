// Package codec decodes one HEVC or AV1 image of a HEIF file to its bare planes.
//
// HEVC goes to the system's libde265, the decoder behind libheif, if it is there. Everything
// else goes to WebAssembly builds of libheif and libavif, which can reach no file.
package codec

import (
	"encoding/binary"
	"errors"
	"image"

	"parley/internal/attachment/picture/raster"
)

// The item types that can be decoded.
const (
	HEVC = "hvc1"
	AV1  = "av01"
)

// Options choose the decoder.
type Options struct {
	CacheDir string
	Embedded bool
}

// Signal says what samples mean, in code points of ITU-T H.273.
type Signal struct {
	Primaries, Transfer int
	raster.Coding
}

// Image is a coded image as its file describes it.
type Image struct {
	Kind         string
	Config, Data []byte
	Size         image.Point
	// Signal is nil if the file leaves it to the coded data.
	Signal *Signal
}

// Frame is a decoded image.
type Frame struct {
	Planes []raster.Plane
	// Step is how many pixels share a sample in the planes after the first.
	Step image.Point
	// RGB is false for luma, with or without chroma.
	RGB bool
}

// StepOf returns how many pixels share a sample in one of the planes.
func (f Frame) StepOf(plane int) image.Point {
	if plane == 0 {
		return image.Pt(1, 1)
	}
	return f.Step
}

// Describe returns the image with the size that it decodes to, and with the signal in its data if it had none.
func (img Image) Describe() (Image, error) {
	if img.Kind != HEVC {
		return img, nil
	}
	s, err := parseStream(img)
	if img.Size = s.size; img.Signal == nil {
		img.Signal = &s.signal
	}
	return img, err
}

// Decoder is for one goroutine.
type Decoder struct {
	options Options
	sandbox sandbox
}

// NewDecoder returns a decoder, which must be closed.
func NewDecoder(o Options) *Decoder { return &Decoder{o, sandbox{cacheDir: o.CacheDir}} }

// Close frees the decoder's memory.
func (d *Decoder) Close() { d.sandbox.close() }

var errUndecodable = errors.New("the coded image cannot be decoded")

// Decode lends the frame to use. An image that is not of the size it states is refused undecoded.
func (d *Decoder) Decode(img Image, use func(Frame) error) error {
	if img.Kind == AV1 {
		return d.sandbox.decodeAV1(img, use)
	}
	s, err := parseStream(img)
	switch {
	case err != nil:
		return err
	case s.size != img.Size:
		return errors.New("the tiles differ in size")
	case !d.options.Embedded && systemLibrary() != nil:
		return systemLibrary().decode(s, use)
	}
	return d.sandbox.decodeHEVC(s, use)
}

func sampleBytes(depth int) int { return (depth + 7) / 8 }

// planeOf shares pix at a depth of 8 bits. Deeper samples are little-endian pairs, which it rounds to 8.
func planeOf(pix []byte, stride int, size image.Point, depth int, fullRange bool) raster.Plane {
	if depth == 8 {
		return raster.Plane{Pix: pix, Stride: stride, Size: size}
	}
	// Full range ends at all ones whatever the depth, but limited range scales by powers of two.
	gain := 1 << (32 - depth)
	if fullRange {
		gain = 255 << 24 / (1<<depth - 1)
	}
	plane := raster.NewPlane(size)
	for y := range size.Y {
		in, out := pix[y*stride:], plane.Row(y)
		for x := range out {
			out[x] = byte(min((int(binary.LittleEndian.Uint16(in[2*x:]))*gain+1<<23)>>24, 255))
		}
	}
	return plane
}
