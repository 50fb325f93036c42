// Package metadata takes picture files apart without decoding their pixels.
//
// A clean file is built from the parts known to draw the picture. Every other part is left
// out, known or not, so a location has nowhere to stay.
package metadata

import (
	"errors"
	"image"

	"parley/internal/attachment/picture/srgb"
)

// File is what a picture file holds.
type File struct {
	// Clean is the file with the same pixels and colours, and nothing else. It is nil for TIFF.
	Clean []byte
	// FirstFrame is a file of its own, for an animation that decoders refuse. FrameOffset is its place on the canvas.
	FirstFrame  []byte
	FrameOffset image.Point
	Profile     srgb.Profile
	EXIF        EXIF
}

var errCutShort = errors.New("the file ends too soon")
