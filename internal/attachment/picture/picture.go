// Package picture turns an image file into what a model can be sent: within the limits,
// upright, and without the place where it was taken.
//
// Errors are the file faults of package fault. Decoding can take seconds and a library of the
// system can crash, so call it in a process of its own. Nothing is loaded until it is needed.
package picture

import (
	"parley/internal/attachment/picture/raster"
)

// The limits of a picture as it is sent, and of one that is read.
const (
	MaxEdge   = 2048
	MaxBytes  = 3_500_000
	MaxPixels = 250_000_000
)

// Picture is a file within the limits.
type Picture struct {
	Data          []byte
	MediaType     string
	Width, Height int
	// SourceWidth and SourceHeight are the size of the original, upright.
	SourceWidth, SourceHeight int

	// decoded spares Preview a second decoding.
	decoded *source
}

// Options choose the decoder of HEIC.
type Options struct {
	// CacheDir keeps the embedded decoder compiled between runs. Without it, each run compiles it.
	CacheDir string
	// Embedded leaves the system's library unused.
	Embedded bool
}

// Prepare returns what a model gets. A PNG, JPEG, WebP or GIF within the limits keeps its pixels
// and its colour profile; if it has to be turned, a PNG or WebP becomes a PNG. The rest is as for JPEG.
func Prepare(data []byte, o Options) (_ Picture, err error) {
	defer explain(&err)
	s, err := open(data, o)
	switch {
	case err != nil:
		return Picture{}, err
	case s.fits() && s.upright():
		return s.untouched()
	case s.fits() && s.mediaType != typeJPEG:
		return s.convert(encodeLossless)
	}
	return s.convert(encodeJPEG)
}

// JPEG returns a JPEG in sRGB, with white under what was transparent.
func JPEG(data []byte, o Options) (_ Picture, err error) {
	defer explain(&err)
	s, err := open(data, o)
	switch {
	case err != nil:
		return Picture{}, err
	case s.fits() && s.upright() && s.mediaType == typeJPEG && s.profile.Converter(false) == nil:
		return s.untouched()
	}
	return s.convert(encodeJPEG)
}

func (s *source) fits() bool {
	return s.clean != nil && len(s.clean) <= MaxBytes && max(s.size.X, s.size.Y) <= MaxEdge
}

func (s *source) upright() bool { return s.turn == raster.Orientation{} }

func (s *source) untouched() (Picture, error) {
	if err := s.verify(); err != nil {
		return Picture{}, err
	}
	return Picture{s.clean, s.mediaType, s.size.X, s.size.Y, s.size.X, s.size.Y, s}, nil
}

func (s *source) convert(encode encoder) (Picture, error) {
	img, err := s.render(MaxEdge)
	if err != nil {
		return Picture{}, err
	}
	size, original, quality := img.Rect.Max, s.turn.Size(s.size), usualQuality
	if size == original {
		quality = highQuality
	}
	data, mediaType, err := encode(img, quality)
	return Picture{data, mediaType, size.X, size.Y, original.X, original.Y, sourceOf(img)}, err
}
