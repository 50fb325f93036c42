package picture_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/attachment/picture"
)

func TestOnlyTheLocationIsTakenOut(t *testing.T) {
	tags := exif(1, nil)
	progressive, baseline := fixture(t, "progressive.jpg"), asJPEG(drawCard(cardSize))
	lastScan := bytes.LastIndex(progressive, []byte{0xff, 0xda})
	profile := segment(0xe2, "ICC_PROFILE\x00\x01\x01a profile")
	png, gif := fixture(t, "p3.png"), asGIF(drawCard(cardSize))
	gifBlocks := string(byte(len(place))) + place + "\x00"

	for name, c := range map[string]struct{ located, clean []byte }{
		"JPEG": {slices.Concat(
			progressive[:2], segment(0xe1, "Exif\x00\x00"+string(tags)), segment(0xe1, "http://ns.adobe.com/xap/1.0/\x00"+place),
			profile, segment(0xe2, "MPF\x00"+place), segment(0xeb, place), segment(0xed, "Photoshop 3.0\x00"+place), []byte(place),
			progressive[2:lastScan], segment(0xfe, place), progressive[lastScan:],
			jpegWithEXIF(progressive, tags), make([]byte, picture.MaxBytes),
		), slices.Concat(progressive[:2], profile, progressive[2:])},
		"JPEG without its end marker": {jpegWithEXIF(baseline[:len(baseline)-2], tags), baseline},
		"PNG": {append(pngWith(png,
			pngChunk("eXIf", string(tags)), pngChunk("tEXt", place), pngChunk("iTXt", place), pngChunk("zTXt", place), pngChunk("prVt", place),
		), place...), png},
		"WebP": {
			append(extendedWebP(t, 12, riffChunk("EXIF", string(tags))+riffChunk("XMP ", place+"!")+riffChunk("priv", place)), place...),
			extendedWebP(t, 0, ""),
		},
		"GIF": {slices.Concat(gif[:len(gif)-1], []byte("\x21\xfe"+gifBlocks+"\x21\xff\x0bXMP DataXMP"+gifBlocks+";"+place)), gif},
	} {
		t.Run(name, func(t *testing.T) {
			p, err := picture.Prepare(c.located, picture.Options{})
			require.NoError(t, err)
			assert.Equal(t, c.clean, p.Data)
			assert.Equal(t, picture.Sniff(c.clean), p.MediaType)

			p, err = picture.JPEG(c.located, picture.Options{})
			require.NoError(t, err)
			assert.NotContains(t, string(p.Data), place)
			assertShows(t, p.Data, cardSize, card)
		})
	}
}
