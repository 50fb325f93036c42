package srgb

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSRGBNeedsNoConversion(t *testing.T) {
	for _, p := range []Profile{{}, {Primaries: 1, Transfer: 13}, {ICC: []byte("not a profile")}} {
		assert.Nil(t, p.Converter(false))
	}
}

func TestCodePointsConvert(t *testing.T) {
	for name, c := range map[string]struct {
		profile  Profile
		in, want []byte
	}{
		"sRGB's red in Display P3": {Profile{Primaries: primariesDisplayP3}, []byte{234, 51, 35, 0}, []byte{255, 0, 0, 0}},
		"white in BT.2020":         {Profile{Primaries: primariesBT2020}, []byte{255, 255, 255, 0}, []byte{255, 255, 255, 0}},
		// ITU-R BT.2408 puts a grey card at 38% of the signal in both.
		"a grey card in PQ":  {Profile{Transfer: transferPQ}, []byte{97, 97, 97, 0}, []byte{100, 100, 100, 0}},
		"a grey card in HLG": {Profile{Transfer: transferHLG}, []byte{97, 97, 97, 0}, []byte{100, 100, 100, 0}},
	} {
		c.profile.Converter(false)(c.in)
		assert.InDeltaSlice(t, c.want, c.in, 3, name)
	}
}
