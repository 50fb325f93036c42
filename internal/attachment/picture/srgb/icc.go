package srgb

import (
	"bytes"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// fromICC reports false for a profile that is broken or is for other pixels, which viewers ignore too.
func fromICC(data []byte, inks bool) (convert func(row []byte), ok bool) {
	defer func() {
		if recover() != nil {
			convert, ok = nil, false
		}
	}()
	profile, err := icc.DecodeProfile(bytes.NewReader(data))
	if err != nil {
		return nil, false
	}
	switch space := profile.Header.DataColorSpace; {
	case inks && space == icc.ColorSpaceCMYK:
		return byPipeline(profile, 4)
	case inks:
		return nil, false
	case space == icc.ColorSpaceGray:
		return byLevels(profile)
	case space != icc.ColorSpaceRGB:
		return nil, false
	case profile.IsMatrixShaper():
		return byMatrix(profile)
	}
	return byPipeline(profile, 3)
}

func byMatrix(profile *icc.Profile) (func(row []byte), bool) {
	toXYZ, err := profile.CreateTransformerToPCS(icc.RelativeColorimetricRenderingIntent, 3, true)
	if err != nil {
		return nil, false
	}
	fromD50 := matrix{{3.13419, -1.61721, -0.49069}, {-0.97875, 1.91613, 0.03343}, {0.07196, -0.22899, 1.40575}}
	blackX, blackY, blackZ := toXYZ.Transform(0, 0, 0)
	return byTables(func(channel int, level float64) [3]float64 {
		var in [3]float64
		in[channel] = level
		x, y, z := toXYZ.Transform(in[0], in[1], in[2])
		return fromD50.apply([3]float64{x - blackX, y - blackY, z - blackZ})
	}), true
}

func byLevels(profile *icc.Profile) (func(row []byte), bool) {
	convert, ok := byPipeline(profile, 1)
	if !ok {
		return nil, false
	}
	levels := make([]byte, 4*256)
	for level := range 256 {
		levels[4*level] = byte(level)
	}
	convert(levels)
	return func(row []byte) {
		for i, level := range row {
			row[i] = levels[4*int(level)+1]
		}
	}, true
}

func byPipeline(profile *icc.Profile, channels int) (func(row []byte), bool) {
	const keepBlack, clamp, mapGamut, optimize = true, true, false, true
	pipeline, err := profile.CreateTransformerToSRGB(icc.RelativeColorimetricRenderingIntent, keepBlack, channels, clamp, mapGamut, optimize)
	if err != nil {
		return nil, false
	}
	convert := func(row []byte) {
		in, out := make([]float64, 4), make([]float64, 4)
		for ; len(row) >= 4; row = row[4:] {
			for i := range channels {
				in[i] = float64(row[i]) / 255
			}
			pipeline.TransformGeneral(out, in)
			row[0], row[1], row[2] = toByte(out[0]), toByte(out[1]), toByte(out[2])
		}
	}
	// A table that is cut short panics at its far corner, and here that is still caught.
	convert([]byte{255, 255, 255, 255})
	return convert, true
}
