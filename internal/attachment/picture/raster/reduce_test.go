package raster

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFlatWindowStaysFlatWhateverSurroundsIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func(most int) image.Point { return image.Pt(1+random.IntN(most), 1+random.IntN(most)) }
	for range 300 {
		step, from := point(2), point(9)
		window := image.Rectangle{from, from.Add(point(90))}
		size, level := Fit(window.Size(), 1+random.IntN(100)), byte(random.IntN(256))
		in, end := NewPlane(Subsampled(window.Max.Add(point(9)), step)), Subsampled(window.Max, step)
		for y := from.Y / step.Y; y < end.Y; y++ {
			for x := from.X / step.X; x < end.X; x++ {
				in.Row(y)[x] = level
			}
		}
		r := NewReducer(window, step, size)
		r.AddRows(0, in)
		require.Equal(t, bytes.Repeat([]byte{level}, size.X*size.Y), r.Plane().Pix, "%v by %v to %v", window, step, size)
	}
}

func TestFineStripesAverageOut(t *testing.T) {
	stripes := &image.Gray{Pix: bytes.Repeat([]byte{0, 200}, 500), Stride: 1000, Rect: image.Rect(0, 0, 1000, 1)}
	for _, sample := range Reduce(stripes, image.Pt(143, 1)).Planes[0].Pix[2:141] {
		assert.InDelta(t, 100, sample, 2)
	}
}

func TestTurningTwiceEqualsTurningByTheComposition(t *testing.T) {
	turn := func(p Plane, o Orientation) Plane {
		img := Layers{Planes: []Plane{p}}.Render(o, nil)
		out := NewPlane(img.Rect.Max)
		Pick(out.Pix, img.Pix, 4)
		return out
	}
	stored := Plane{[]byte{1, 2, 3, 4, 5, 6}, 3, image.Pt(3, 2)}
	for i := range 64 {
		first, second := FromEXIF(1+i/8), FromEXIF(1+i%8)
		assert.Equal(t, turn(turn(stored, first), second), turn(stored, first.Then(second)))
	}
}
