package raster

import (
	"image"
	"math"
)

const (
	weightBits = 20
	half       = 1 << (weightBits - 1)
)

// tap makes one output sample from a run of input samples.
type tap struct {
	first   int
	weights []int32
}

// Reducer resamples one channel. It narrows each row on arrival, so the whole channel is never in memory.
type Reducer struct {
	across, down []tap
	top          int
	narrowed     Plane
}

// NewReducer brings window, a part of a picture, to size. The channel has one sample for every step of pixels.
func NewReducer(window image.Rectangle, step, size image.Point) *Reducer {
	top, bottom := window.Min.Y/step.Y, Subsampled(window.Max, step).Y
	return &Reducer{
		across:   taps(window.Min.X, window.Max.X, step.X, size.X),
		down:     taps(window.Min.Y, window.Max.Y, step.Y, size.Y),
		top:      top,
		narrowed: NewPlane(image.Pt(size.X, bottom-top)),
	}
}

// Add takes row y of the channel. Rows may come in any order, and from several goroutines.
func (r *Reducer) Add(y int, row []byte) {
	if y -= r.top; y < 0 || y >= r.narrowed.Size.Y {
		return
	}
	out := r.narrowed.Row(y)[:len(r.across)]
	for x, t := range r.across {
		sum, in, weights := int32(half), row[t.first:][:len(t.weights)], t.weights
		for len(in) >= 4 && len(weights) >= 4 {
			sum += int32(in[0])*weights[0] + int32(in[1])*weights[1] + int32(in[2])*weights[2] + int32(in[3])*weights[3]
			in, weights = in[4:], weights[4:]
		}
		for i, weight := range weights {
			sum += int32(in[i]) * weight
		}
		out[x] = clamp(sum >> weightBits)
	}
}

// AddRows adds every row of a plane, the first as row top.
func (r *Reducer) AddRows(top int, rows Plane) {
	inBands(rows.Size.Y, func(from, to int) {
		for y := from; y < to; y++ {
			r.Add(top+y, rows.Row(y))
		}
	})
}

// Plane returns the channel, once every row has been added.
func (r *Reducer) Plane() Plane {
	out := NewPlane(image.Pt(len(r.across), len(r.down)))
	inBands(len(r.down), func(from, to int) {
		sums := make([]int32, len(r.across))
		for y := from; y < to; y++ {
			r.blend(sums, r.down[y])
			row := out.Row(y)[:len(sums)]
			for x, sum := range sums {
				row[x] = clamp((sum + half) >> weightBits)
			}
		}
	})
	return out
}

func (r *Reducer) blend(sums []int32, t tap) {
	clear(sums)
	y, weights := t.first-r.top, t.weights
	row := func(y int) []byte { return r.narrowed.Row(y)[:len(sums)] }
	for ; len(weights) >= 4; y, weights = y+4, weights[4:] {
		a, b, c, d := row(y), row(y+1), row(y+2), row(y+3)
		wa, wb, wc, wd := weights[0], weights[1], weights[2], weights[3]
		for x := range sums {
			sums[x] += int32(a[x])*wa + int32(b[x])*wb + int32(c[x])*wc + int32(d[x])*wd
		}
	}
	for i, weight := range weights {
		for x, sample := range row(y + i) {
			sums[x] += int32(sample) * weight
		}
	}
}

// taps spreads count samples over the pixels in [from, to), and reads nothing outside them.
func taps(from, to, step, count int) []tap {
	out := make([]tap, count)
	scale := float64(to-from) / float64(step*count)
	stretch := max(scale, 1)
	for i := range out {
		if step == 1 && to-from == count {
			out[i] = tap{from + i, []int32{1 << weightBits}}
			continue
		}
		centre := float64(from)/float64(step) + (float64(i)+0.5)*scale - 0.5
		first := max(int(math.Ceil(centre-2*stretch)), from/step)
		last := min(int(math.Floor(centre+2*stretch)), (to-1)/step)
		running := make([]float64, last-first+2)
		for j := range last - first + 1 {
			running[j+1] = running[j] + catmullRom((float64(first+j)-centre)/stretch)
		}
		// Rounding the running total makes the weights add up exactly, so flat areas keep their value.
		weights, unit := make([]int32, last-first+1), (1<<weightBits)/running[len(running)-1]
		for j := range weights {
			weights[j] = int32(math.Round(running[j+1]*unit) - math.Round(running[j]*unit))
		}
		out[i] = tap{first, weights}
	}
	return out
}

func catmullRom(x float64) float64 {
	if x = math.Abs(x); x < 1 {
		return (1.5*x-2.5)*x*x + 1
	}
	return ((-0.5*x+2.5)*x-4)*x + 2
}
