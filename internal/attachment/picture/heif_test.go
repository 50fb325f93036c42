package picture_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/attachment/picture"
	"parley/internal/fault"
)

func box(kind string, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return slices.Concat(u32(8+len(body)), []byte(kind), body)
}

func findBox(file []byte, kind string) []byte {
	at := bytes.Index(file, []byte(kind)) - 4
	return file[at:][:binary.BigEndian.Uint32(file[at:])]
}

// gridOf repeats the one image of a file in a square of tiles, and gives the grid the properties.
func gridOf(file []byte, side int, size image.Point, properties ...[]byte) []byte {
	const tileID, gridID = 1, 2
	version := func(v byte) []byte { return []byte{v, 0, 0, 0} }
	grid := slices.Concat([]byte{0, 1, byte(side - 1), byte(side - 1)}, u32(size.X), u32(size.Y))
	tile := findBox(file, "mdat")[8:]
	indexes := []byte{byte(len(properties)), 3, 4, 5}[:1+len(properties)]
	return slices.Concat(box("ftyp", []byte("heic\x00\x00\x00\x00mif1")), box("meta", version(0),
		box("pitm", version(0), u16(gridID)),
		box("iinf", version(0), u16(2),
			box("infe", version(2), u16(tileID), u16(0), []byte("hvc1\x00")),
			box("infe", version(2), u16(gridID), u16(0), []byte("grid\x00"))),
		box("iloc", version(1), []byte{0x44, 0}, u16(2),
			u16(gridID), u16(1), u16(0), u16(1), u32(0), u32(len(grid)),
			u16(tileID), u16(1), u16(0), u16(2), u32(len(grid)), u32(9), u32(len(grid)+9), u32(len(tile)-9)),
		box("iref", version(0), box("dimg", u16(gridID), u16(side*side), bytes.Repeat(u16(tileID), side*side))),
		box("iprp", box("ipco", findBox(file, "hvcC"), findBox(file, "ispe"), slices.Concat(properties...)),
			box("ipma", version(0), u32(2), u16(tileID), []byte{2, 0x81, 2}, u16(gridID), indexes)),
		box("idat", grid, tile),
	))
}

func TestTransformsApplyInTheOrderOfTheFile(t *testing.T) {
	rotate := func(quarters byte) []byte { return box("irot", []byte{quarters}) }
	mirror := func(axis byte) []byte { return box("imir", []byte{axis}) }
	crop := func(width, height, right, down int) []byte {
		return box("clap", u32(width), u32(1), u32(height), u32(1), u32(right), u32(1), u32(down), u32(1))
	}
	for name, c := range map[string]struct {
		properties [][]byte
		size       image.Point
		shows      quarters
	}{
		"anticlockwise":    {[][]byte{rotate(1)}, image.Pt(64, 96), quarters{green, yellow, red, blue}},
		"clockwise":        {[][]byte{rotate(3)}, image.Pt(64, 96), quarters{blue, red, yellow, green}},
		"top to bottom":    {[][]byte{mirror(0)}, cardSize, quarters{blue, yellow, red, green}},
		"left to right":    {[][]byte{mirror(1)}, cardSize, quarters{green, red, yellow, blue}},
		"turned, mirrored": {[][]byte{rotate(1), mirror(1)}, image.Pt(64, 96), quarters{yellow, green, blue, red}},
		"mirrored, turned": {[][]byte{mirror(1), rotate(1)}, image.Pt(64, 96), quarters{red, blue, green, yellow}},
		"cropped, turned":  {[][]byte{crop(48, 64, -24, 0), rotate(1)}, image.Pt(64, 48), quarters{red, blue, red, blue}},
		"turned, cropped":  {[][]byte{rotate(1), crop(64, 48, 0, -24)}, image.Pt(64, 48), quarters{green, yellow, green, yellow}},
	} {
		t.Run(name, func(t *testing.T) {
			p, err := picture.Prepare(gridOf(fixture(t, "10bit-422.heic"), 1, cardSize, c.properties...), picture.Options{})
			require.NoError(t, err)
			assertShows(t, p.Data, c.size, c.shows)
		})
	}
}

// overlayOf lays the one image of a file on a white canvas at each offset. With alpha, the image is also its own alpha.
func overlayOf(file []byte, size image.Point, alpha bool, offsets ...image.Point) []byte {
	const imageID, overlayID, alphaID = 1, 2, 3
	version := func(v byte) []byte { return []byte{v, 0, 0, 0} }
	overlay := slices.Concat(u16(0), bytes.Repeat([]byte{0xff}, 8), u16(size.X), u16(size.Y))
	for _, offset := range offsets {
		overlay = slices.Concat(overlay, u16(offset.X), u16(offset.Y))
	}
	coded := findBox(file, "mdat")[8:]
	item := func(id int, kind string) []byte { return box("infe", version(2), u16(id), u16(0), []byte(kind+"\x00")) }
	place := func(id, at, size int) []byte {
		return slices.Concat(u16(id), u16(1), u16(0), u16(1), u32(at), u32(size))
	}
	references := box("dimg", u16(overlayID), u16(len(offsets)), bytes.Repeat(u16(imageID), len(offsets)))
	if alpha {
		references = append(references, box("auxl", u16(alphaID), u16(1), u16(imageID))...)
	}
	return slices.Concat(box("ftyp", []byte("heic\x00\x00\x00\x00mif1")), box("meta", version(0),
		box("pitm", version(0), u16(overlayID)),
		box("iinf", version(0), u16(3), item(imageID, "hvc1"), item(overlayID, "iovl"), item(alphaID, "hvc1")),
		box("iloc", version(1), []byte{0x44, 0}, u16(3),
			place(overlayID, 0, len(overlay)), place(imageID, len(overlay), len(coded)), place(alphaID, len(overlay), len(coded))),
		box("iref", version(0), references),
		box("iprp", box("ipco", findBox(file, "hvcC"), findBox(file, "ispe"), box("auxC", version(0), []byte("urn:mpeg:hevc:2015:auxid:1\x00"))),
			box("ipma", version(0), u32(2), u16(imageID), []byte{2, 0x81, 2}, u16(alphaID), []byte{3, 0x81, 2, 3})),
		box("idat", overlay, coded),
	))
}

func TestAnOverlayLaysItsImagesOnItsCanvas(t *testing.T) {
	file := fixture(t, "10bit-422.heic")
	p, err := picture.Prepare(overlayOf(file, cardSize, false, image.Pt(-48, 0), image.Pt(0, 32)), picture.Options{})
	require.NoError(t, err)
	assertShows(t, p.Data, cardSize, quarters{green, white, red, green})

	p, err = picture.Prepare(overlayOf(file, cardSize, true, image.Point{}), picture.Options{})
	require.NoError(t, err)
	// Red's luma, and so its cover, is two fifths.
	assert.LessOrEqual(t, distance(decoded(t, p.Data).At(20, 15), color.RGBA{233, 178, 174, 255}), 8)
}

func TestTilesJoinWithoutSeams(t *testing.T) {
	// The tile is one period of a wave, of red across and of blue down.
	wave := func(at int) uint8 { return uint8(255 * (0.5 + 0.3*math.Cos(2*math.Pi*(float64(at)+0.5)/64))) }
	withEachDecoder(t, func(t *testing.T, o picture.Options) {
		size := image.Pt(171, 150)
		p, err := picture.Prepare(gridOf(fixture(t, "wave.heic"), 3, size), o)
		require.NoError(t, err)
		img, worst := decoded(t, p.Data), 0
		require.Equal(t, size, img.Bounds().Size())
		for y := range size.Y {
			for x := range size.X {
				worst = max(worst, distance(img.At(x, y), color.RGBA{wave(x), 127, wave(y), 255}))
			}
		}
		assert.LessOrEqual(t, worst, 12)
	})
}

func TestCodingComesFromTheStreamUnlessTheContainerStatesIt(t *testing.T) {
	// The samples are the card's in full-range BT.601, but the stream calls them limited-range BT.709.
	file := fixture(t, "bt709-limited.heic")
	withEachDecoder(t, func(t *testing.T, o picture.Options) {
		p, err := picture.Prepare(gridOf(file, 1, cardSize), o)
		require.NoError(t, err)
		assert.LessOrEqual(t, distance(decoded(t, p.Data).At(20, 15), color.RGBA{227, 68, 38, 255}), 3)

		p, err = picture.Prepare(gridOf(file, 1, cardSize, box("colr", []byte("nclx"), u16(1), u16(13), u16(6), []byte{0x80})), o)
		require.NoError(t, err)
		assertShows(t, p.Data, cardSize, card)
	})
}

func TestBrokenGridsAreDamaged(t *testing.T) {
	file := fixture(t, "10bit-422.heic")
	gap := slices.Clone(file)
	clear(findBox(gap, "mdat")[30:40])
	ownTile := gridOf(file, 1, cardSize)
	copy(findBox(ownTile, "dimg")[12:], u16(2))
	for name, data := range map[string][]byte{
		"too few tiles": gridOf(file, 2, image.Pt(200, 100)), "a gap of zeros": gridOf(gap, 2, cardSize), "a tile of itself": ownTile,
	} {
		_, err := picture.Prepare(data, picture.Options{})
		assert.True(t, fault.Is(err, fault.FileDamaged), "%s: %v", name, err)
	}
}
