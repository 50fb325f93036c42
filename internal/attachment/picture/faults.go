package picture

import (
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"

	"github.com/hhrutter/tiff"

	"parley/internal/fault"
)

func checkSize(size image.Point) error {
	if size.X < 1 || size.Y < 1 {
		return errors.New("the picture has no pixels")
	}
	if size.X > MaxPixels/size.Y {
		return fault.TooLarge("250 megapixels")
	}
	return nil
}

// explain, when deferred, turns a decoder's error or panic into a fault.
func explain(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("decode the picture: %v", cause)
	}
	switch cause := *err; {
	case cause == nil || is[*fault.Error](cause):
	case errors.Is(cause, errors.ErrUnsupported),
		is[jpeg.UnsupportedError](cause), is[png.UnsupportedError](cause), is[tiff.UnsupportedError](cause):
		*err = fault.Unsupported().Because(cause)
	default:
		*err = fault.Damaged(cause)
	}
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}
