package picture

import "image"

const (
	// A picture this many times as high as wide is a scrolling screenshot or a receipt, and no photo.
	tallRatio = 3
	// sliceOverlap is enough for a line of text that a cut runs through to be whole in one slice.
	sliceOverlap = 96
)

// Slices cuts a picture that is too tall to be read whole into at most so many JPEGs, from the top.
// It returns none for any other picture.
func Slices(data []byte, most int, o Options) (slices []Picture, err error) {
	defer explain(&err)
	s, err := open(data, o)
	if err != nil {
		return nil, err
	}
	whole := s.turn.Size(s.size)
	if most < 2 || whole.Y <= MaxEdge || whole.Y < tallRatio*whole.X {
		return nil, nil
	}
	const step = MaxEdge - sliceOverlap
	img, err := s.render(min(most*step+sliceOverlap, MaxEdge*whole.Y/whole.X))
	if err != nil {
		return nil, err
	}
	span := img.Rect.Dy() - sliceOverlap
	count := (span + step - 1) / step
	for i := range count {
		part := image.Rect(0, span*i/count, img.Rect.Dx(), span*(i+1)/count+sliceOverlap)
		encoded, mediaType, err := encodeJPEG(img.SubImage(part).(*image.RGBA), usualQuality)
		if err != nil {
			return nil, err
		}
		slices = append(slices, Picture{encoded, mediaType, part.Dx(), part.Dy(), whole.X, whole.Y, nil})
	}
	return slices, nil
}
