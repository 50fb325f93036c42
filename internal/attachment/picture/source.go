package picture

import (
	"image"

	"parley/internal/attachment/picture/raster"
	"parley/internal/attachment/picture/srgb"
	"parley/internal/fault"
)

// source is a picture whose headers have been read.
type source struct {
	mediaType string
	// size is as stored, before the turn.
	size    image.Point
	turn    raster.Orientation
	profile srgb.Profile
	reduce  func(size image.Point) (raster.Layers, error)

	// clean is the file without its metadata, if providers take its format. verify decodes it.
	clean  []byte
	verify func() error
	// thumbnail opens the small picture that the file holds.
	thumbnail func() (*source, error)
}

func open(data []byte, o Options) (s *source, err error) {
	if len(data) == 0 {
		return nil, fault.Empty()
	}
	switch mediaType := Sniff(data); mediaType {
	case "":
		return nil, fault.Unsupported()
	case typeHEIC, typeHEIF, typeAVIF:
		s, err = openHEIF(data, o)
	default:
		s, err = openPlain(data, mediaType)
	}
	if err != nil {
		return nil, err
	}
	return s, checkSize(s.size)
}

func sourceOf(img image.Image) *source {
	reduce := func(size image.Point) (raster.Layers, error) { return raster.Reduce(img, size), nil }
	return &source{size: img.Bounds().Size(), reduce: reduce}
}

// render returns the picture upright, in sRGB, on white and with no side past edge.
func (s *source) render(edge int) (*image.RGBA, error) {
	layers, err := s.reduce(raster.Fit(s.size, edge))
	if err != nil {
		return nil, err
	}
	return layers.Render(s.turn, s.profile.Converter(len(layers.Planes) == 4)), nil
}
