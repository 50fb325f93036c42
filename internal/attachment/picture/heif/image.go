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
	// overlay, unless nil, stands for colour and alpha.
	overlay *overlay
}

// Open returns the primary image of a file.
func Open(data []byte) (*Image, error) {
	f, err := parse(data)
	if err != nil {
		return nil, err
	}
	if f.primary.kind == "iovl" {
		return f.overlaid(f.primary)
	}
	return f.withAlpha(f.primary)
}

func (f *file) withAlpha(it *item) (*Image, error) {
	img, err := f.image(it)
	if err != nil {
		return nil, err
	}
	auxiliary := f.attached(it, "auxl")
	if i := slices.IndexFunc(auxiliary, (*item).isAlpha); i >= 0 {
		alpha, err := layoutOf(auxiliary[i], 0)
		if err != nil {
			return nil, err
		}
		// Older encoders leave the cropping off the alpha image.
		if auxiliary[i].size() == it.size() && img.colour.window.In(alpha.window) {
			alpha.window = img.colour.window
		}
		img.alpha, img.premultiplied = &alpha, it.references["prem"] != nil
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
func (img *Image) Areas() (areas []image.Point) {
	if img.overlay != nil {
		for _, s := range img.overlay.sheets {
			areas = append(areas, s.Areas()...)
		}
		return areas
	}
	if img.alpha == nil {
		return []image.Point{img.colour.area()}
	}
	return []image.Point{img.colour.area(), img.alpha.area()}
}

// Reduce decodes the image to size.
func (img *Image) Reduce(size image.Point, o codec.Options) (raster.Layers, error) {
	if img.overlay != nil {
		return img.overlay.reduce(img.Size, size, o)
	}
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
	thumbnails := img.file.attached(img.file.primary, "thmb")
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
	for _, it := range img.file.attached(img.file.primary, "cdsc") {
		if it.kind == "Exif" {
			r := field.NewReader(it.data())
			r.Bytes(r.Uint(4))
			return r.Rest()
		}
	}
	return nil
}
