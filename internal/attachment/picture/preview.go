package picture

import (
	"errors"

	"parley/internal/attachment/picture/metadata"
)

const previewEdge = 320

// Preview returns a JPEG of a prepared picture, at most 320 px a side.
func Preview(p Picture) (_ []byte, err error) {
	defer explain(&err)
	if p.decoded == nil {
		if p.decoded, err = open(p.Data, Options{}); err != nil {
			return nil, err
		}
	}
	return p.decoded.preview()
}

// QuickPreview is like Preview, but draws the thumbnail that a photo holds and leaves the photo
// undecoded. It takes the whole file, and reports false if there is no thumbnail that it can read.
func QuickPreview(data []byte, o Options) (jpeg []byte, ok bool) {
	jpeg, err := previewThumbnail(data, o)
	return jpeg, err == nil
}

func previewThumbnail(data []byte, o Options) (_ []byte, err error) {
	defer explain(&err)
	s, err := open(data, o)
	if err != nil {
		return nil, err
	}
	if s, err = s.thumbnail(); err != nil {
		return nil, err
	}
	if err := checkSize(s.size); err != nil {
		return nil, err
	}
	return s.preview()
}

func (s *source) preview() ([]byte, error) {
	img, err := s.render(previewEdge)
	if err != nil {
		return nil, err
	}
	data, _, err := encodeJPEG(img, usualQuality)
	return data, err
}

func (s *source) exifThumbnail(tags metadata.EXIF) (*source, error) {
	small, err := openPlain(tags.Thumbnail(), typeJPEG)
	if err != nil {
		return nil, err
	}
	// Some editors turn a photo and leave its thumbnail as it was.
	if (small.size.X > small.size.Y) != (s.size.X > s.size.Y) {
		return nil, errors.New("the thumbnail has another shape")
	}
	small.turn, small.profile = s.turn, s.profile
	return small, nil
}
