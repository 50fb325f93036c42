package raster

import "math"

// Coding says how luma and chroma stand for red, green and blue.
type Coding struct {
	// Matrix is a code point of ITU-T H.273. Unknown ones read as BT.601.
	Matrix    int
	FullRange bool
}

// The code points of H.273 for matrices.
const (
	matrixGBR       = 0
	matrixBT709     = 1
	MatrixBT601     = 6
	matrixSMPTE240  = 7
	matrixYCgCo     = 8
	matrixBT2020    = 9
	matrixBT2020Lum = 10
)

// rows gives red, green and blue each as a mix of the three channels.
func (c Coding) rows() [3][3]float64 {
	red, blue := 0.299, 0.114
	switch c.Matrix {
	case matrixGBR:
		return [3][3]float64{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}
	case matrixYCgCo:
		return [3][3]float64{{1, -1, 1}, {1, 1, 0}, {1, -1, -1}}
	case matrixBT709:
		red, blue = 0.2126, 0.0722
	case matrixSMPTE240:
		red, blue = 0.212, 0.087
	case matrixBT2020, matrixBT2020Lum:
		red, blue = 0.2627, 0.0593
	}
	green := 1 - red - blue
	return [3][3]float64{{1, 0, 2 - 2*red}, {1, -blue * (2 - 2*blue) / green, -red * (2 - 2*red) / green}, {1, 2 - 2*blue, 0}}
}

func (c Coding) toRGB(row []byte, grey bool) {
	const bits = 16
	zero, gain := [3]int32{0, 128, 128}, [3]float64{1, 1, 1}
	if !c.FullRange {
		zero[0], gain = 16, [3]float64{255.0 / 219, 255.0 / 224, 255.0 / 224}
	}
	if grey {
		c.Matrix = matrixGBR
	}
	if c.Matrix == matrixGBR {
		zero, gain = [3]int32{zero[0], zero[0], zero[0]}, [3]float64{gain[0], gain[0], gain[0]}
	}
	var m [3][4]int32
	for i, mix := range c.rows() {
		m[i][3] = 1 << (bits - 1)
		for j, share := range mix {
			m[i][j] = int32(math.Round(share * gain[j] * (1 << bits)))
			m[i][3] -= m[i][j] * zero[j]
		}
	}
	for ; len(row) >= 4; row = row[4:] {
		y, u, v := int32(row[0]), int32(row[1]), int32(row[2])
		row[0] = clamp((m[0][0]*y + m[0][1]*u + m[0][2]*v + m[0][3]) >> bits)
		row[1] = clamp((m[1][0]*y + m[1][1]*u + m[1][2]*v + m[1][3]) >> bits)
		row[2] = clamp((m[2][0]*y + m[2][1]*u + m[2][2]*v + m[2][3]) >> bits)
	}
}
