package heif

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"parley/internal/attachment/picture/codec"
	"parley/internal/attachment/picture/field"
	"parley/internal/attachment/picture/raster"
)

// layout is an image as a grid of tiles, of which there may be one.
type layout struct {
	tiles   []*item
	columns int
	// tile is the size that each tile decodes to, and pitch is how much of that shows.
	tile, pitch image.Point
	// window is the part of the grid that is the picture.
	window  image.Rectangle
	turn    raster.Orientation
	signal  *codec.Signal
	profile []byte
}

const deepestDerivation = 4

func layoutOf(it *item, depth int) (l layout, err error) {
	inputs := it.references["dimg"]
	switch {
	case it.kind == "" || depth > deepestDerivation:
		err = errBroken
	case it.kind == codec.HEVC || it.kind == codec.AV1:
		l, err = single(it)
	case it.kind == "grid":
		l, err = grid(it, inputs, depth)
	case it.kind == "iden" && len(inputs) == 1:
		l, err = layoutOf(inputs[0], depth+1)
	default:
		err = fmt.Errorf("a HEIF image of type %q: %w", it.kind, errors.ErrUnsupported)
	}
	if err != nil {
		return layout{}, err
	}
	if profile := it.profile(); profile != nil {
		l.profile = profile
	}
	if signal := it.signal(); signal != nil {
		l.signal = signal
	}
	if l.transform(it.properties); l.window.Empty() {
		return layout{}, errBroken
	}
	return l, nil
}

func single(it *item) (layout, error) {
	img, err := it.coded().Describe()
	shown := it.size()
	// Encoders pad odd sizes, and some state the size after rotation.
	if shown.X == 0 || shown.X > img.Size.X || shown.Y > img.Size.Y {
		shown = img.Size
	}
	return layout{tiles: []*item{it}, columns: 1, tile: img.Size, pitch: shown, window: image.Rectangle{Max: shown}, signal: img.Signal}, err
}

func grid(it *item, tiles []*item, depth int) (layout, error) {
	r := field.NewReader(it.data())
	sideSize := idSize(r.Uint(2)&1 != 0)
	rows, columns := r.Uint(1)+1, r.Uint(1)+1
	size := image.Pt(r.Uint(sideSize), r.Uint(sideSize))
	unlike := func(tile *item) bool { return tile.kind != tiles[0].kind || tile.extents == nil }
	if !r.OK() || len(tiles) != rows*columns || slices.ContainsFunc(tiles, unlike) {
		return layout{}, errBroken
	}
	l, err := layoutOf(tiles[0], depth+1)
	if err != nil {
		return layout{}, err
	}
	if l.tiles[0] != tiles[0] || size.X > columns*l.pitch.X || size.Y > rows*l.pitch.Y {
		return layout{}, errBroken
	}
	l.tiles, l.columns, l.window, l.turn = tiles, columns, image.Rectangle{Max: size}, raster.Orientation{}
	return l, nil
}

// transform applies cropping, rotation and mirroring in the order of the file.
func (l *layout) transform(properties []box) {
	for _, p := range properties {
		switch r := field.NewReader(p.body); p.kind {
		case "irot":
			for range r.Uint(1) & 3 {
				l.turn = l.turn.Then(raster.Orientation{Transpose: true, FlipY: true})
			}
		case "imir":
			leftToRight := r.Uint(1)&1 == 1
			l.turn = l.turn.Then(raster.Orientation{FlipX: leftToRight, FlipY: !leftToRight})
		case "clap":
			part := aperture(r, l.turn.Size(l.window.Size()))
			l.window = l.turn.Stored(part, l.window.Size()).Add(l.window.Min)
		}
	}
}

// aperture reads a size, and an offset from the centre of the whole.
func aperture(r *field.Reader, whole image.Point) image.Rectangle {
	fraction := func() float64 { return float64(int32(r.Uint(4))) / float64(max(r.Uint(4), 1)) }
	size := image.Pt(int(math.Round(fraction())), int(math.Round(fraction())))
	start := func(spare int) int { return min(max(int(math.Floor(float64(spare)/2+fraction())), 0), max(spare, 0)) }
	from := image.Pt(start(whole.X-size.X), start(whole.Y-size.Y))
	return image.Rectangle{from, from.Add(size)}.Intersect(image.Rectangle{Max: whole})
}

// area is the size of all the tiles together.
func (l layout) area() image.Point {
	return image.Pt(l.columns*l.tile.X, len(l.tiles)/l.columns*l.tile.Y)
}
