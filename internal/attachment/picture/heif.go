package picture

import (
	"image"

	"parley/internal/attachment/picture/codec"
	"parley/internal/attachment/picture/heif"
	"parley/internal/attachment/picture/raster"
)

func openHEIF(data []byte, o Options) (*source, error) {
	img, err := heif.Open(data)
	if err != nil {
		return nil, err
	}
	s := heifSource(img, o)
	s.thumbnail = func() (*source, error) {
		if small := img.Thumbnail(previewEdge); small != nil {
			return heifSource(small, o), nil
		}
		return s.exifThumbnail(img.EXIF())
	}
	return s, nil
}

func heifSource(img *heif.Image, o Options) *source {
	reduce := func(size image.Point) (raster.Layers, error) {
		for _, area := range img.Areas() {
			// Tiles overhang the picture, so one that is just within the limit needs some room.
			if err := checkSize(image.Pt(area.X, area.Y-area.Y/4)); err != nil {
				return raster.Layers{}, err
			}
		}
		return img.Reduce(size, codec.Options(o))
	}
	return &source{size: img.Size, turn: img.Turn, profile: img.Profile, reduce: reduce}
}
