package raster

import (
	"image"
	"image/draw"
)

// Reduce brings an image to size.
func Reduce(img image.Image, size image.Point) Layers {
	bounds, whole := image.Rectangle{Max: img.Bounds().Size()}, image.Pt(1, 1)
	reduce := func(pix []byte, stride int, step image.Point) Plane {
		r := NewReducer(bounds, step, size)
		r.AddRows(0, Plane{pix, stride, Subsampled(bounds.Max, step)})
		return r.Plane()
	}
	switch img := img.(type) {
	case *image.Gray:
		return Layers{Planes: []Plane{reduce(img.Pix, img.Stride, whole)}}
	case *image.NYCbCrA:
		layers, alpha := Reduce(&img.YCbCr, size), reduce(img.A, img.AStride, whole)
		layers.Alpha = &alpha
		return layers
	case *image.YCbCr:
		step := chromaStep(img.SubsampleRatio)
		planes := []Plane{reduce(img.Y, img.YStride, whole), reduce(img.Cb, img.CStride, step), reduce(img.Cr, img.CStride, step)}
		return Layers{Planes: planes, Coding: &Coding{MatrixBT601, true}}
	case *image.CMYK:
		return reduceRows(bounds, size, 4, func(row *image.RGBA, y int) { copy(row.Pix, img.Pix[y*img.Stride:]) })
	}
	// White goes under the picture first, or the colour of clear pixels would bleed into their neighbours.
	return reduceRows(bounds, size, 3, func(row *image.RGBA, y int) {
		draw.Draw(row, row.Rect, image.White, image.Point{}, draw.Src)
		draw.Draw(row, row.Rect, img, img.Bounds().Min.Add(image.Pt(0, y)), draw.Over)
	})
}

func reduceRows(bounds image.Rectangle, size image.Point, channels int, read func(row *image.RGBA, y int)) Layers {
	reducers := make([]*Reducer, channels)
	for i := range reducers {
		reducers[i] = NewReducer(bounds, image.Pt(1, 1), size)
	}
	inBands(bounds.Dy(), func(from, to int) {
		row, samples := image.NewRGBA(image.Rect(0, 0, bounds.Dx(), 1)), make([]byte, bounds.Dx())
		for y := from; y < to; y++ {
			read(row, y)
			for channel, r := range reducers {
				Pick(samples, row.Pix[channel:], 4)
				r.Add(y, samples)
			}
		}
	})
	return Layers{Planes: Planes(reducers)}
}

// Planes finishes each of the reducers.
func Planes(reducers []*Reducer) []Plane {
	planes := make([]Plane, len(reducers))
	for i, r := range reducers {
		planes[i] = r.Plane()
	}
	return planes
}

// Pick fills samples with every step-th byte of pixels.
func Pick(samples, pixels []byte, step int) {
	for x := range samples {
		samples[x] = pixels[x*step]
	}
}

func chromaStep(ratio image.YCbCrSubsampleRatio) image.Point {
	return [...]image.Point{
		image.YCbCrSubsampleRatio444: {1, 1}, image.YCbCrSubsampleRatio422: {2, 1},
		image.YCbCrSubsampleRatio420: {2, 2}, image.YCbCrSubsampleRatio440: {1, 2},
		image.YCbCrSubsampleRatio411: {4, 1}, image.YCbCrSubsampleRatio410: {4, 2},
	}[ratio]
}
