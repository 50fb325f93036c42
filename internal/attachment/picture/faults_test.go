package picture_test

import (
	"image"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/attachment/picture"
	"parley/internal/fault"
)

func everyKind(t testing.TB) map[string][]byte {
	files := map[string][]byte{"card.gif": asGIF(drawCard(cardSize)), "card.jpg": jpegWithEXIF(asJPEG(drawCard(cardSize)), exif(6, nil))}
	entries, err := os.ReadDir("testdata")
	require.NoError(t, err)
	for _, entry := range entries {
		if !entry.IsDir() {
			files[entry.Name()] = fixture(t, entry.Name())
		}
	}
	return files
}

func TestCutFilesAreDamaged(t *testing.T) {
	files := everyKind(t)
	delete(files, "planes.tiff")
	delete(files, "card.heic") // Its end holds only the thumbnail.
	for name, data := range files {
		for _, length := range []int{40, len(data) / 2, len(data) * 3 / 4} {
			_, err := picture.Prepare(data[:length], picture.Options{})
			assert.True(t, fault.Is(err, fault.FileDamaged), "%s cut to %d: %v", name, length, err)
		}
	}
}

func TestTooManyPixelsAreRefusedFromTheHeader(t *testing.T) {
	png, file := asPNG(drawCard(cardSize)), fixture(t, "10bit-422.heic")
	header := pngChunk("IHDR", string(slices.Concat(u32(20_000), u32(12_501), png[24:29])))
	tinyPart := box("clap", u32(8), u32(1), u32(8), u32(1), u32(0), u32(1), u32(0), u32(1))
	for _, data := range [][]byte{
		slices.Concat(png[:8], header, png[pngHeaderEnd:]),
		gridOf(file, 255, image.Pt(24_000, 16_000)),
		gridOf(file, 255, image.Pt(24_000, 16_000), tinyPart),
	} {
		_, err := picture.Prepare(data, picture.Options{})
		assert.Equal(t, fault.TooLarge("250 megapixels"), err)
	}
}

func TestOtherFilesAreRefusedForWhatTheyAre(t *testing.T) {
	_, err := picture.JPEG(nil, picture.Options{})
	assert.True(t, fault.Is(err, fault.FileEmpty))
	for _, data := range [][]byte{[]byte("plain words"), fixture(t, "planes.tiff")} {
		_, err = picture.JPEG(data, picture.Options{})
		assert.True(t, fault.Is(err, fault.FileUnsupported), "%v", err)
	}
}

func TestSniffGoesByContent(t *testing.T) {
	for name, data := range everyKind(t) {
		_, extension, _ := strings.Cut(strings.Replace(name, ".jpg", ".jpeg", 1), ".")
		assert.Equal(t, "image/"+extension, picture.Sniff(data[:min(len(data), 512)]), name)
	}
	for _, other := range []string{
		"", "BM", "BMW sales rose in the third quarter", "GIF89a is a format from 1989.\n", "GIF8", "RIFF is WEBPVP8's container",
		"the ftypheic brand", "\x00\x00\x00\x14ftypisom\x00\x00\x00\x00mp42heic", "RIFF\x00\x00\x00\x00WAVEfmt ",
	} {
		assert.Empty(t, picture.Sniff([]byte(other)), "%q", other)
	}
}

func FuzzPrepare(f *testing.F) {
	for _, data := range everyKind(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := picture.Prepare(data, picture.Options{Embedded: true})
		if err != nil {
			require.NotEqual(t, fault.Internal, fault.From(err).Code)
			return
		}
		require.Equal(t, p.MediaType, picture.Sniff(p.Data))
		require.LessOrEqual(t, max(p.Width, p.Height), picture.MaxEdge)
		_, err = picture.Preview(p)
		require.NoError(t, err)
	})
}
