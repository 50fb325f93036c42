package heif

import (
	"cmp"
	"image"
	"slices"

	"parley/internal/attachment/picture/codec"
	"parley/internal/attachment/picture/field"
	"parley/internal/attachment/picture/metadata"
	"parley/internal/attachment/picture/raster"
	"parley/internal/attachment/picture/srgb"
)

// Image is a picture in a file, not yet decoded.
type Image struct {
	// Size is after cropping and before Turn.
	Size image.Point
	// Turn comes from the container alone: the orientation in EXIF only repeats it.
	Turn    raster.Orientation
	Profile srgb.Profile

	file          *file
	colour        layout
	alpha         *layout
	premultiplied bool
}

// Open returns the primary image of a file.
func Open(data []byte) (*Image, error) {
	f, err := parse(data)
	if err != nil {
		return nil, err
	}
	img, err := f.image(f.primary)
	if err != nil {
		return nil, err
	}
	auxiliary := f.attached("auxl")
	if i := slices.IndexFunc(auxiliary, (*item).isAlpha); i >= 0 {
		alpha, err := layoutOf(auxiliary[i], 0)
		if err != nil {
			return nil, err
		}
		// Older encoders leave the cropping off the alpha image.
		if auxiliary[i].size() == f.primary.size() && img.colour.window.In(alpha.window) {
			alpha.window = img.colour.window
		}
		img.alpha, img.premultiplied = &alpha, f.primary.references["prem"] != nil
	}
	return img, nil
}

func (f *file) image(it *item) (*Image, error) {
	l, err := layoutOf(it, 0)
	if err != nil {
		return nil, err
	}
	img := &Image{Size: l.window.Size(), Turn: l.turn, Profile: srgb.Profile{ICC: l.profile}, file: f, colour: l}
	if l.signal != nil {
		img.Profile.Primaries, img.Profile.Transfer = l.signal.Primaries, l.signal.Transfer
	}
	return img, nil
}

// Areas returns the sizes that Reduce has to decode, which cropping can make far larger than Size.
func (img *Image) Areas() []image.Point {
	if img.alpha == nil {
		return []image.Point{img.colour.area()}
	}
	return []image.Point{img.colour.area(), img.alpha.area()}
}

// Reduce decodes the image to size.
func (img *Image) Reduce(size image.Point, o codec.Options) (raster.Layers, error) {
	layers, err := img.colour.reduce(size, o)
	if err != nil || img.alpha == nil {
		return layers, err
	}
	alpha, err := img.alpha.reduce(size, o)
	if err != nil {
		return raster.Layers{}, err
	}
	layers.Alpha, layers.Premultiplied = &alpha.Planes[0], img.premultiplied
	return layers, nil
}

// Thumbnail returns the thumbnail whose long side is nearest to edge, or nil.
func (img *Image) Thumbnail(edge int) *Image {
	distance := func(it *item) int {
		long := max(it.size().X, it.size().Y)
		return max(long-edge, edge-long)
	}
	thumbnails := img.file.attached("thmb")
	slices.SortStableFunc(thumbnails, func(a, b *item) int { return cmp.Compare(distance(a), distance(b)) })
	for _, it := range thumbnails {
		if small, err := img.file.image(it); err == nil {
			if small.Profile.ICC == nil && it.signal() == nil {
				small.Profile = img.Profile
			}
			return small
		}
	}
	return nil
}

// EXIF returns the tags of the picture, or none.
func (img *Image) EXIF() metadata.EXIF {
	for _, it := range img.file.attached("cdsc") {
		if it.kind == "Exif" {
			r := field.NewReader(it.data())
			r.Bytes(r.Uint(4))
			return r.Rest()
		}
	}
	return nil
}
