package bitmap

import (
	"bytes"
	"encoding/binary"
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func file(width, height int32, depth, compression int, tables, pixels string) []byte {
	const start = fileHeader + infoHeader
	data, _ := binary.Append([]byte("BM"), binary.LittleEndian, []int32{
		0, 0, int32(start + len(tables)), infoHeader, width, height, int32(depth<<16 | 1), int32(compression), 0, 0, 0, 0, 0,
	})
	return append(data, tables+pixels...)
}

var halfBytes = file(6, 2, 4, runsOf4, "", "\x07\x12\x00\x00"+"\x00\x02\x01\x00"+"\x00\x05\x34\x56\x70\x00"+"\x00\x00\x00\x01")

func TestRunsRepeatJumpAndCopy(t *testing.T) {
	img, err := Decode(bytes.NewReader(halfBytes))
	require.NoError(t, err)
	assert.Equal(t, []byte{0, 3, 4, 5, 6, 7, 1, 2, 1, 2, 1, 2}, img.(*image.Paletted).Pix)
}

var sixteenBits = file(1, -2, 16, masked, "\x00\xf8\x00\x00\xe0\x07\x00\x00\x1f\x00\x00\x00", "\xff\xff..\xe0\x07..")

func TestNarrowSamplesReachFullBrightness(t *testing.T) {
	img, err := Decode(bytes.NewReader(sixteenBits))
	require.NoError(t, err)
	assert.Equal(t, []byte{255, 255, 255, 255, 0, 255, 0, 255}, img.(*image.NRGBA).Pix)
}

func FuzzPictureHasTheSizeInItsHeader(f *testing.F) {
	f.Add(halfBytes)
	f.Add(sixteenBits)
	f.Fuzz(func(t *testing.T, data []byte) {
		config, err := DecodeConfig(bytes.NewReader(data))
		if err != nil || config.Width*config.Height > 1<<20 {
			return
		}
		if img, err := Decode(bytes.NewReader(data)); err == nil {
			require.Equal(t, image.Rect(0, 0, config.Width, config.Height), img.Bounds())
		}
	})
}
