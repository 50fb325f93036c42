package srgb

import "math"

// The code points of H.273 that are far enough from sRGB to show.
const (
	primariesBT2020    = 9
	primariesDCIP3     = 11
	primariesDisplayP3 = 12

	transferLinear = 8
	transferPQ     = 16
	transferHLG    = 18
)

// paperWhite is the light of a white page in an HDR picture, in cd/m² (ITU-R BT.2408).
const paperWhite = 203

func fromCodePoints(primaries, transfer int) func(row []byte) {
	gamut := matrix{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	switch primaries {
	case primariesDisplayP3, primariesDCIP3:
		gamut = matrix{{1.22494, -0.22494, 0}, {-0.04206, 1.04206, 0}, {-0.01964, -0.07864, 1.09828}}
	case primariesBT2020:
		gamut = matrix{{1.66049, -0.58764, -0.07285}, {-0.12455, 1.13290, -0.00835}, {-0.01815, -0.10058, 1.11873}}
	}
	curve := toLinear
	switch transfer {
	case transferLinear:
		curve = func(v float64) float64 { return v }
	case transferPQ:
		curve = func(v float64) float64 { return rollOff(pqLight(v) / paperWhite) }
	case transferHLG:
		curve = func(v float64) float64 { return rollOff(hlgLight(v) / paperWhite) }
	}
	return byTables(func(channel int, level float64) [3]float64 {
		var light [3]float64
		light[channel] = curve(level)
		return gamut.apply(light)
	})
}

// pqLight is in cd/m², by ITU-R BT.2100.
func pqLight(v float64) float64 {
	const m1, m2, c1, c2, c3 = 2610.0 / 16384, 2523.0 / 32, 3424.0 / 4096, 2413.0 / 128, 2392.0 / 128
	p := math.Pow(v, 1/m2)
	return 10000 * math.Pow(max(p-c1, 0)/(c2-c3*p), 1/m1)
}

// hlgLight is in cd/m², by ITU-R BT.2100, on a display of 1,000.
func hlgLight(v float64) float64 {
	const a, b, c = 0.17883277, 0.28466892, 0.55991073
	scene := v * v / 3
	if v > 0.5 {
		scene = (math.Exp((v-c)/a) + b) / 12
	}
	return 1000 * math.Pow(scene, 1.2)
}

// rollOff keeps shadows and mid-tones as they are, and presses highlights in under white.
func rollOff(light float64) float64 {
	const knee = 0.5
	if light <= knee {
		return light
	}
	return 1 - (1-knee)*(1-knee)/(light+1-2*knee)
}
