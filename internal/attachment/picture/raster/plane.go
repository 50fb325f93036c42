// Package raster reduces decoded pictures one channel at a time, and only then joins the
// channels, converts their colour and turns them upright, so that those steps see few pixels.
package raster

import (
	"image"
	"runtime"
	"sync"
	"sync/atomic"
)

// Plane is one channel of a picture, at 8 bits a sample.
type Plane struct {
	Pix    []byte
	Stride int
	Size   image.Point
}

// NewPlane returns a plane of zeros.
func NewPlane(size image.Point) Plane { return Plane{make([]byte, size.X*size.Y), size.X, size} }

// Row returns the samples of row y, which it shares with the plane.
func (p Plane) Row(y int) []byte { return p.Pix[y*p.Stride:][:p.Size.X] }

// Subsampled returns the size of a plane that has one sample for every step of size.
func Subsampled(size, step image.Point) image.Point {
	return image.Pt((size.X+step.X-1)/step.X, (size.Y+step.Y-1)/step.Y)
}

// Fit returns size reduced, in proportion, until neither side is past edge.
func Fit(size image.Point, edge int) image.Point {
	long := max(size.X, size.Y)
	if long <= edge {
		return size
	}
	return image.Pt(max(1, (size.X*edge+long/2)/long), max(1, (size.Y*edge+long/2)/long))
}

// inBands shares rows among the cores.
func inBands(rows int, work func(from, to int)) {
	const band = 32
	var taken atomic.Int64
	var group sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), rows/band+1) {
		group.Go(func() {
			for {
				from := int(taken.Add(band)) - band
				if from >= rows {
					return
				}
				work(from, min(from+band, rows))
			}
		})
	}
	group.Wait()
}

func clamp(v int32) byte { return byte(min(max(v, 0), 255)) }
