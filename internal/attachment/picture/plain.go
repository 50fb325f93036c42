package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"sync"

	"github.com/hhrutter/tiff"
	"golang.org/x/image/webp"

	"parley/internal/attachment/picture/bitmap"
	"parley/internal/attachment/picture/metadata"
	"parley/internal/attachment/picture/raster"
)

// format is one that a Go library decodes whole.
type format struct {
	// split is nil if the format has no metadata.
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
	return format{nil, bitmap.DecodeConfig, bitmap.Decode}
}

func openPlain(data []byte, mediaType string) (_ *source, err error) {
	f := formatOf(mediaType)
	var file metadata.File
	if f.split != nil {
		if file, err = f.split(data); err != nil {
			return nil, err
		}
	}
	if file.Clean != nil {
		data = file.Clean
	}
	config, err := f.config(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if file.FirstFrame != nil {
		data = file.FirstFrame
	}
	s := &source{mediaType: mediaType, size: image.Pt(config.Width, config.Height), turn: file.EXIF.Orientation(), profile: file.Profile}
	if config.ColorModel != color.CMYKModel {
		s.clean = file.Clean
	}
	decode := sync.OnceValues(func() (image.Image, error) {
		img, err := f.decode(bytes.NewReader(data))
		if err == nil && (img.Bounds().Empty() || !img.Bounds().Add(file.FrameOffset).In(image.Rectangle{Max: s.size})) {
			err = errors.New("the pixels do not fit the size in the header")
		}
		return img, err
	})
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
		layers := raster.ReduceFrame(img, file.FrameOffset, s.size, size)
		// Go's image types stand for the full range of JPEG, but WebP has that of video.
		if mediaType == typeWebP && layers.Coding != nil {
			layers.Coding.FullRange = false
		}
		return layers, nil
	}
	return s, nil
}
