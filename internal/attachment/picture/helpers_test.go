package picture_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/attachment/picture"
)

// Most files in testdata show a card of 96×64 in four colours. In the clear ones the last is transparent.
type quarters [4]color.RGBA

var (
	red    = color.RGBA{200, 60, 50, 255}
	green  = color.RGBA{60, 170, 80, 255}
	blue   = color.RGBA{50, 80, 190, 255}
	yellow = color.RGBA{220, 200, 70, 255}
	white  = color.RGBA{255, 255, 255, 255}

	card      = quarters{red, green, blue, yellow}
	clearCard = quarters{red, green, blue, white}
	cardSize  = image.Pt(96, 64)
)

const place = "25.0330N 121.5654E"

func fixture(t testing.TB, name string) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return data
}

// withEachDecoder uses the embedded decoder twice where the system has none.
func withEachDecoder(t *testing.T, test func(t *testing.T, o picture.Options)) {
	t.Run("system", func(t *testing.T) { test(t, picture.Options{}) })
	t.Run("embedded", func(t *testing.T) { test(t, picture.Options{Embedded: true}) })
}

func drawCard(size image.Point) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	for i, c := range card {
		from := image.Pt(i%2*size.X/2, i/2*size.Y/2)
		draw.Draw(img, image.Rectangle{from, size}, image.NewUniform(c), image.Point{}, draw.Src)
	}
	return img
}

func asPNG(img image.Image) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, img)
	return out.Bytes()
}

func asJPEG(img image.Image) []byte {
	var out bytes.Buffer
	_ = jpeg.Encode(&out, img, &jpeg.Options{Quality: 90})
	return out.Bytes()
}

func asGIF(img image.Image) []byte {
	paletted := image.NewPaletted(img.Bounds(), color.Palette{red, green, blue, yellow})
	draw.Draw(paletted, img.Bounds(), img, img.Bounds().Min, draw.Src)
	var out bytes.Buffer
	_ = gif.Encode(&out, paletted, nil)
	return out.Bytes()
}

func decoded(t *testing.T, data []byte) image.Image {
	t.Helper()
	img, _, err := image.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	return img
}

func distance(a, b color.Color) (most int) {
	x, y := color.RGBAModel.Convert(a).(color.RGBA), color.RGBAModel.Convert(b).(color.RGBA)
	for _, d := range []int{int(x.R) - int(y.R), int(x.G) - int(y.G), int(x.B) - int(y.B)} {
		most = max(most, d, -d)
	}
	return most
}

func assertShows(t *testing.T, data []byte, size image.Point, want quarters) {
	t.Helper()
	img := decoded(t, data)
	require.Equal(t, size, img.Bounds().Size())
	for i, c := range want {
		got := img.At((1+i%2*2)*size.X/4, (1+i/2*2)*size.Y/4)
		assert.LessOrEqual(t, distance(got, c), 5, "quarter %d is %v, not %v", i, color.RGBAModel.Convert(got), c)
	}
}

func u16(v int) []byte { return binary.BigEndian.AppendUint16(nil, uint16(v)) }

func u32(v int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(v)) }

// exif holds an orientation, a thumbnail and the place.
func exif(orientation int, thumbnail []byte) []byte {
	const secondDirectory, thumbnailAt = 26, 56
	return slices.Concat([]byte("MM\x00*"), u32(8),
		u16(1), u16(0x112), u16(3), u32(1), u16(orientation), u16(0), u32(secondDirectory),
		u16(2), u16(0x201), u16(4), u32(1), u32(thumbnailAt), u16(0x202), u16(4), u32(1), u32(len(thumbnail)), u32(0),
		thumbnail, []byte(place))
}

func segment(marker byte, body string) []byte {
	return slices.Concat([]byte{0xff, marker}, u16(2+len(body)), []byte(body))
}

func jpegWithEXIF(file, tags []byte) []byte {
	return slices.Concat(file[:2], segment(0xe1, "Exif\x00\x00"+string(tags)), file[2:])
}

func pngChunk(kind, body string) []byte {
	return slices.Concat(u32(len(body)), []byte(kind+body), u32(int(crc32.ChecksumIEEE([]byte(kind+body)))))
}

const pngHeaderEnd = 33

func pngWith(file []byte, chunks ...[]byte) []byte {
	return slices.Concat(file[:pngHeaderEnd], slices.Concat(chunks...), file[pngHeaderEnd:])
}

func riffChunk(kind, body string) string {
	return kind + string(binary.LittleEndian.AppendUint32(nil, uint32(len(body)))) + body + "\x00"[:len(body)%2]
}

// extendedWebP is the card with flags and with chunks after its pixels.
func extendedWebP(t testing.TB, flags byte, chunks string) []byte {
	header := riffChunk("VP8X", string([]byte{flags, 0, 0, 0, 95, 0, 0, 63, 0, 0}))
	return []byte(riffChunk("RIFF", "WEBP"+header+string(fixture(t, "lossy.webp")[12:])+chunks))
}
