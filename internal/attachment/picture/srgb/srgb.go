// Package srgb converts pixels to sRGB, the only colours that every provider reads rightly.
package srgb

import (
	"image/color"
	"math"
)

// Profile says what the numbers of a picture mean. Its zero value is sRGB.
type Profile struct {
	// ICC wins over the code points, if it can be read.
	ICC []byte
	// Primaries and Transfer are code points of ITU-T H.273.
	Primaries, Transfer int
}

// Converter returns what rewrites a row of pixels, or nil if they are sRGB already. A pixel has four
// bytes: red, green, blue and a spare, or four inks. The function may be called from several goroutines.
func (p Profile) Converter(inks bool) func(row []byte) {
	if convert, ok := fromICC(p.ICC, inks); ok {
		return convert
	}
	if inks {
		return plainInks
	}
	return fromCodePoints(p.Primaries, p.Transfer)
}

func plainInks(row []byte) {
	for ; len(row) >= 4; row = row[4:] {
		row[0], row[1], row[2] = color.CMYKToRGB(row[0], row[1], row[2], row[3])
	}
}

// matrix maps a column of three lights to linear sRGB.
type matrix [3][3]float64

func (m matrix) apply(v [3]float64) (out [3]float64) {
	for i, row := range m {
		out[i] = row[0]*v[0] + row[1]*v[1] + row[2]*v[2]
	}
	return out
}

// byTables converts colours whose channels add up in linear light. light gives, in linear sRGB,
// what one channel gives off at a level between 0 and 1. The result is nil if nothing would change.
func byTables(light func(channel int, level float64) [3]float64) func(row []byte) {
	const white = 1<<14 - 1
	var shares [3][256][3]int32
	same := true
	for channel := range shares {
		for level := range shares[channel] {
			var plain [3]float64
			plain[channel] = toLinear(float64(level) / 255)
			for i, share := range light(channel, float64(level)/255) {
				shares[channel][level][i] = int32(math.Round(share * white))
				same = same && math.Abs(share-plain[i]) < 0.0015
			}
		}
	}
	if same {
		return nil
	}
	var encoded [white + 1]byte
	for i := range encoded {
		encoded[i] = toByte(fromLinear(float64(i) / white))
	}
	return func(row []byte) {
		for ; len(row) >= 4; row = row[4:] {
			r, g, b := &shares[0][row[0]], &shares[1][row[1]], &shares[2][row[2]]
			row[0] = encoded[min(max(r[0]+g[0]+b[0], 0), white)]
			row[1] = encoded[min(max(r[1]+g[1]+b[1], 0), white)]
			row[2] = encoded[min(max(r[2]+g[2]+b[2], 0), white)]
		}
	}
}

func toLinear(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

func fromLinear(v float64) float64 {
	if v <= 0.0031308 {
		return v * 12.92
	}
	return 1.055*math.Pow(v, 1/2.4) - 0.055
}

func toByte(v float64) byte { return byte(min(max(v, 0), 1)*255 + 0.5) }
