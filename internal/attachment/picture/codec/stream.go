package codec

import (
	"bytes"
	"errors"

	"parley/internal/attachment/picture/field"
)

const (
	firstNonSlice = 32
	unitSPS       = 33
	// configHeader is the length of an hvcC box before its lists of units.
	configHeader = 22
)

// stream is an HEVC image as NAL units, parameter sets first.
type stream struct {
	format
	units [][]byte
}

var errBrokenStream = errors.New("the HEVC data is broken")

func parseStream(img Image) (stream, error) {
	var units [][]byte
	config, data := field.NewReader(img.Config), field.NewReader(img.Data)
	config.Bytes(configHeader - 1)
	lengthSize := config.Uint(1)&3 + 1
	for range config.Uint(1) {
		config.Uint(1)
		for count := config.Uint(2); count > 0 && config.OK(); count-- {
			units = append(units, config.Bytes(config.Uint(2)))
		}
	}
	for data.Len() >= lengthSize {
		if unit := data.Bytes(data.Uint(lengthSize)); len(unit) > 0 {
			units = append(units, unit)
		}
	}
	if !config.OK() || !data.OK() {
		return stream{}, errBrokenStream
	}
	s, err := streamOf(units)
	if img.Signal != nil {
		s.signal = *img.Signal
	}
	return s, err
}

func streamOf(units [][]byte) (s stream, err error) {
	var hasSlice bool
	for _, unit := range units {
		if len(unit) < 2 || unit[0]&1 != 0 || unit[1]>>3 != 0 {
			continue // Only the base layer is drawn.
		}
		switch kind := unit[0] >> 1; {
		case kind == unitSPS:
			if s.format, err = parseSPS(unit[2:]); err != nil {
				return stream{}, err
			}
		case kind < firstNonSlice:
			// No encoder writes three zeros in a row, but a download with a gap does, and decoders draw on regardless.
			if bytes.Contains(bytes.TrimRight(unit, "\x00"), []byte{0, 0, 0}) {
				return stream{}, errBrokenStream
			}
			hasSlice = true
		}
		s.units = append(s.units, unit)
	}
	if !hasSlice || s.planes == 0 {
		return stream{}, errBrokenStream
	}
	return s, nil
}
