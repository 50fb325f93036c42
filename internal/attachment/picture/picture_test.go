package picture_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/bmp"

	"parley/internal/attachment/picture"
)

func TestFormatsThatProvidersRefuseBecomeJPEG(t *testing.T) {
	dark, light, odd := color.RGBA{60, 60, 60, 255}, color.RGBA{190, 190, 190, 255}, image.Pt(97, 65)
	for name, want := range map[string]struct {
		size  image.Point
		shows quarters
	}{
		"card.heic": {cardSize, card}, "odd.heic": {odd, card}, "10bit-422.heic": {cardSize, card},
		"p3.heic": {cardSize, card}, "clear.heic": {cardSize, clearCard},
		"grey-10bit.heic": {cardSize, quarters{dark, light, dark, light}},
		"10bit.avif":      {cardSize, card}, "clear.avif": {cardSize, clearCard},
		"cmyk.jpg": {cardSize, card}, "cmyk.tiff": {cardSize, card}, "runs.bmp": {odd, card},
	} {
		t.Run(name, func(t *testing.T) {
			withEachDecoder(t, func(t *testing.T, o picture.Options) {
				p, err := picture.Prepare(fixture(t, name), o)
				require.NoError(t, err)
				assert.Equal(t, "image/jpeg", p.MediaType)
				assert.Equal(t, []image.Point{want.size, want.size}, []image.Point{{p.Width, p.Height}, {p.SourceWidth, p.SourceHeight}})
				assert.IsType(t, &image.YCbCr{}, decoded(t, p.Data))
				assertShows(t, p.Data, want.size, want.shows)
			})
		})
	}
}

func TestJPEGConvertsWhatPrepareWouldKeep(t *testing.T) {
	corner := drawCard(cardSize).SubImage(image.Rect(48, 32, 96, 64))
	partFrame := asGIF(corner)
	binary.LittleEndian.PutUint32(partFrame[6:], 96|64<<16)
	at := bytes.Index(partFrame, []byte{0x2c, 0, 0, 0, 0})
	binary.LittleEndian.PutUint32(partFrame[at+1:], 48|32<<16)
	for name, c := range map[string]struct {
		data  []byte
		shows quarters
	}{
		"Display P3":               {fixture(t, "p3.png"), card},
		"lossy WebP":               {fixture(t, "lossy.webp"), card},
		"clear WebP":               {fixture(t, "clear.webp"), clearCard},
		"WebP frame on its canvas": {fixture(t, "animated.webp"), quarters{white, green, white, yellow}},
		"GIF frame on its canvas":  {partFrame, quarters{white, white, white, yellow}},
	} {
		t.Run(name, func(t *testing.T) {
			kept, err := picture.Prepare(c.data, picture.Options{})
			require.NoError(t, err)
			assert.Equal(t, c.data, kept.Data)

			p, err := picture.JPEG(c.data, picture.Options{})
			require.NoError(t, err)
			assert.Equal(t, "image/jpeg", p.MediaType)
			assertShows(t, p.Data, cardSize, c.shows)
		})
	}
}

func TestScreenshotWithUnusedAlphaIsNotBlank(t *testing.T) {
	img := image.NewNRGBA(image.Rectangle{Max: cardSize})
	for i, sample := range drawCard(cardSize).Pix {
		if i%4 != 3 {
			img.Pix[i] = sample
		}
	}
	var out bytes.Buffer
	require.NoError(t, bmp.Encode(&out, img))
	const headerEnd, longerBy = 54, 124 - 40
	data := slices.Insert(out.Bytes(), headerEnd, make([]byte, longerBy)...)
	const alphaMaskTop = 69
	data[10], data[14], data[alphaMaskTop] = headerEnd+longerBy, 124, 0xff

	p, err := picture.Prepare(data, picture.Options{})
	require.NoError(t, err)
	assertShows(t, p.Data, cardSize, card)
}

func TestEXIFOrientationGoesIntoThePixels(t *testing.T) {
	for orientation, want := range map[int]quarters{
		2: {green, red, yellow, blue}, 3: {yellow, blue, green, red}, 4: {blue, yellow, red, green},
		5: {red, blue, green, yellow}, 6: {blue, red, yellow, green}, 7: {yellow, green, blue, red}, 8: {green, yellow, red, blue},
	} {
		tags, size := exif(orientation, nil), cardSize
		if orientation >= 5 {
			size = image.Pt(64, 96)
		}
		for _, c := range []struct {
			from, to string
			data     []byte
		}{
			{"JPEG", "image/jpeg", jpegWithEXIF(asJPEG(drawCard(cardSize)), tags)},
			{"PNG", "image/png", pngWith(asPNG(drawCard(cardSize)), pngChunk("eXIf", string(tags)))},
			{"WebP", "image/png", extendedWebP(t, 8, riffChunk("EXIF", string(tags)))},
		} {
			t.Run(fmt.Sprint(c.from, orientation), func(t *testing.T) {
				p, err := picture.Prepare(c.data, picture.Options{})
				require.NoError(t, err)
				assert.Equal(t, c.to, p.MediaType)
				assert.Equal(t, size, image.Pt(p.SourceWidth, p.SourceHeight))
				assert.NotContains(t, string(p.Data), place)
				assertShows(t, p.Data, size, want)
			})
		}
	}
}

func TestEdgeIsLimited(t *testing.T) {
	atLimit := asPNG(drawCard(image.Pt(picture.MaxEdge, 8)))
	p, err := picture.Prepare(atLimit, picture.Options{})
	require.NoError(t, err)
	assert.Equal(t, atLimit, p.Data)

	p, err = picture.Prepare(asPNG(drawCard(image.Pt(128, 4096))), picture.Options{})
	require.NoError(t, err)
	assert.Equal(t, []int{64, 2048, 128, 4096}, []int{p.Width, p.Height, p.SourceWidth, p.SourceHeight})
	assertShows(t, p.Data, image.Pt(64, 2048), card)
}

func TestBytesAreLimited(t *testing.T) {
	noise := image.NewNRGBA64(image.Rect(0, 0, 670, 670))
	_, _ = rand.NewChaCha8([32]byte{1}).Read(noise.Pix)
	data := asPNG(noise)
	require.Greater(t, len(data), picture.MaxBytes)

	p, err := picture.Prepare(data, picture.Options{})
	require.NoError(t, err)
	assert.LessOrEqual(t, len(p.Data), picture.MaxBytes)
	config, err := jpeg.DecodeConfig(bytes.NewReader(p.Data))
	require.NoError(t, err)
	assert.Equal(t, 670, config.Width)
}

func TestPreviewIsSmall(t *testing.T) {
	for _, size := range []image.Point{{640, 64}, {3200, 320}} {
		p, err := picture.Prepare(asJPEG(drawCard(size)), picture.Options{})
		require.NoError(t, err)
		for _, p := range []picture.Picture{p, {Data: p.Data}} {
			small, err := picture.Preview(p)
			require.NoError(t, err)
			assertShows(t, small, image.Pt(320, 32), card)
		}
	}
}

func TestQuickPreviewDrawsTheThumbnail(t *testing.T) {
	withEachDecoder(t, func(t *testing.T, o picture.Options) {
		small, ok := picture.QuickPreview(fixture(t, "card.heic"), o)
		require.True(t, ok)
		assertShows(t, small, image.Pt(64, 42), card)
	})

	photo := asJPEG(image.NewGray(image.Rect(0, 0, 192, 128)))
	small, ok := picture.QuickPreview(jpegWithEXIF(photo, exif(6, asJPEG(drawCard(cardSize)))), picture.Options{})
	require.True(t, ok)
	assertShows(t, small, image.Pt(64, 96), quarters{blue, red, yellow, green})

	stale := jpegWithEXIF(photo, exif(1, asJPEG(drawCard(image.Pt(64, 96)))))
	for _, data := range [][]byte{photo, stale, fixture(t, "odd.heic"), fixture(t, "p3.png"), nil} {
		_, ok := picture.QuickPreview(data, picture.Options{})
		assert.False(t, ok)
	}
}
