package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"sync"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
	"golang.org/x/image/webp"

	"parley/internal/attachment/picture/metadata"
	"parley/internal/attachment/picture/raster"
)

// format is one that a Go library decodes whole.
type format struct {
	split  func([]byte) (metadata.File, error)
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
}

func formatOf(mediaType string) format {
	switch mediaType {
	case typeJPEG:
		return format{metadata.JPEG, jpeg.DecodeConfig, jpeg.Decode}
	case typePNG:
		return format{metadata.PNG, png.DecodeConfig, png.Decode}
	case typeGIF:
		return format{metadata.GIF, gif.DecodeConfig, gif.Decode}
	case typeWebP:
		return format{metadata.WebP, webp.DecodeConfig, webp.Decode}
	case typeTIFF:
		return format{metadata.TIFF, tiff.DecodeConfig, tiff.Decode}
	}
	return format{func(data []byte) (metadata.File, error) { return metadata.File{Still: data}, nil }, bmp.DecodeConfig, bmp.Decode}
}

func openPlain(data []byte, mediaType string) (*source, error) {
	f := formatOf(mediaType)
	file, err := f.split(data)
	if err != nil {
		return nil, err
	}
	whole := file.Clean
	if whole == nil {
		whole = data
	}
	config, err := f.config(bytes.NewReader(whole))
	if err != nil {
		return nil, err
	}
	s := &source{mediaType: mediaType, size: image.Pt(config.Width, config.Height), turn: file.EXIF.Orientation(), profile: file.Profile}
	if config.ColorModel != color.CMYKModel {
		s.clean = file.Clean
	}
	decode := sync.OnceValues(func() (image.Image, error) { return f.decode(bytes.NewReader(file.Still)) })
	s.verify = func() error {
		_, err := decode()
		return err
	}
	s.thumbnail = func() (*source, error) { return s.exifThumbnail(file.EXIF) }
	s.reduce = func(size image.Point) (raster.Layers, error) {
		img, err := decode()
		if err != nil {
			return raster.Layers{}, err
		}
		layers := raster.Reduce(img, size)
		// Go's image types stand for the full range of JPEG, but WebP has that of video.
		if mediaType == typeWebP && layers.Coding != nil {
			layers.Coding.FullRange = false
		}
		return layers, nil
	}
	return s, nil
}
