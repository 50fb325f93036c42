package raster

import "image"

// Orientation turns a stored picture upright: first the transposition, then the flips.
type Orientation struct{ Transpose, FlipX, FlipY bool }

// FromEXIF returns the orientation for a value of the EXIF tag, and none for a value out of range.
func FromEXIF(value int) Orientation {
	return Orientation{
		Transpose: value >= 5 && value <= 8,
		FlipX:     value == 2 || value == 3 || value == 6 || value == 7,
		FlipY:     value == 3 || value == 4 || value == 7 || value == 8,
	}
}

// Then returns the orientation that does o and then next.
func (o Orientation) Then(next Orientation) Orientation {
	if next.Transpose {
		o = Orientation{!o.Transpose, o.FlipY, o.FlipX}
	}
	return Orientation{o.Transpose, o.FlipX != next.FlipX, o.FlipY != next.FlipY}
}

// Size returns the upright size for a stored one, or the other way round.
func (o Orientation) Size(size image.Point) image.Point {
	if o.Transpose {
		return image.Pt(size.Y, size.X)
	}
	return size
}

// Stored returns where a part of the upright picture lies in the stored one, whose size is given.
func (o Orientation) Stored(part image.Rectangle, size image.Point) image.Rectangle {
	upright := o.Size(size)
	if o.FlipX {
		part.Min.X, part.Max.X = upright.X-part.Max.X, upright.X-part.Min.X
	}
	if o.FlipY {
		part.Min.Y, part.Max.Y = upright.Y-part.Max.Y, upright.Y-part.Min.Y
	}
	return image.Rectangle{o.Size(part.Min), o.Size(part.Max)}
}

// walk returns the offset in upright of the first stored pixel, and the steps along a stored row and column.
func (o Orientation) walk(upright *image.RGBA) (origin, along, down int) {
	along, down = 4, upright.Stride
	if o.FlipX {
		origin, along = along*(upright.Rect.Dx()-1), -along
	}
	if o.FlipY {
		origin, down = origin+down*(upright.Rect.Dy()-1), -down
	}
	if o.Transpose {
		return origin, down, along
	}
	return origin, along, down
}
