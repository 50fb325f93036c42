package raster

import (
	"bytes"
	"image"
)

// ReduceFrame brings a clear canvas to size, with img on it at offset: a frame of an animation may not fill it.
func ReduceFrame(img image.Image, offset, canvas, size image.Point) Layers {
	scale := func(p image.Point) image.Point { return image.Pt(p.X*size.X, p.Y*size.Y) }
	place := img.Bounds().Add(offset)
	place = image.Rectangle{image.Pt(scale(place.Min).X/canvas.X, scale(place.Min).Y/canvas.Y), Subsampled(scale(place.Max), canvas)}
	layers := Reduce(img, place.Size())
	if place.Size() == size {
		return layers
	}
	if layers.Alpha == nil {
		layers.Alpha = &Plane{bytes.Repeat([]byte{255}, place.Dx()), 0, place.Size()}
	}
	pad := func(plane *Plane) {
		padded := NewPlane(size)
		for y := range place.Dy() {
			copy(padded.Row(place.Min.Y + y)[place.Min.X:], plane.Row(y))
		}
		*plane = padded
	}
	for i := range layers.Planes {
		pad(&layers.Planes[i])
	}
	pad(layers.Alpha)
	return layers
}
