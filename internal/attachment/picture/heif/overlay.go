package heif

import (
	"image"
	"image/color"
	"image/draw"

	"parley/internal/attachment/picture/codec"
	"parley/internal/attachment/picture/field"
	"parley/internal/attachment/picture/raster"
)

// overlay is a canvas with images laid on it, the first lowest.
type overlay struct {
	fill   color.NRGBA64
	sheets []sheet
}

type sheet struct {
	*Image
	// place is within the cropped canvas, or overhangs it.
	place image.Rectangle
}

func (f *file) overlaid(it *item) (*Image, error) {
	r := field.NewReader(it.data())
	width := idSize(r.Uint(2)&1 != 0)
	channel := func() uint16 { return uint16(r.Uint(2)) }
	offset := func() int { return int(int32(r.Uint(width)<<(32-8*width)) >> (32 - 8*width)) }
	o := &overlay{fill: color.NRGBA64{R: channel(), G: channel(), B: channel(), A: channel()}}
	canvas := layout{window: image.Rect(0, 0, r.Uint(width), r.Uint(width))}
	canvas.transform(it.properties)
	for _, input := range it.references["dimg"] {
		img, err := f.withAlpha(input)
		if err != nil {
			return nil, err
		}
		corner := image.Pt(offset(), offset()).Sub(canvas.window.Min)
		o.sheets = append(o.sheets, sheet{img, image.Rectangle{Max: img.Turn.Size(img.Size)}.Add(corner)})
	}
	if !r.OK() || len(o.sheets) == 0 || canvas.window.Empty() {
		return nil, errBroken
	}
	img := &Image{Size: canvas.window.Size(), Turn: canvas.turn, Profile: o.sheets[0].Profile, file: f, overlay: o}
	if profile := it.profile(); profile != nil {
		img.Profile.ICC = profile
	}
	return img, nil
}

// reduce brings each sheet down by as much as the whole, so that none is held at its full size.
func (o *overlay) reduce(whole, size image.Point, options codec.Options) (raster.Layers, error) {
	scale := func(p image.Point) image.Point { return image.Pt(p.X*size.X/whole.X, p.Y*size.Y/whole.Y) }
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(canvas, canvas.Rect, image.NewUniform(o.fill), image.Point{}, draw.Src)
	for _, s := range o.sheets {
		place := image.Rectangle{scale(s.place.Min), scale(s.place.Max)}
		if !place.Overlaps(canvas.Rect) {
			continue
		}
		layers, err := s.Reduce(s.Turn.Size(place.Size()), options)
		if err != nil {
			return raster.Layers{}, err
		}
		draw.Draw(canvas, place, translucent(layers, s.Turn), image.Point{}, draw.Over)
	}
	return raster.Reduce(canvas, size), nil
}

// translucent is like Layers.Render, but keeps the alpha.
func translucent(layers raster.Layers, turn raster.Orientation) image.Image {
	alpha := layers.Alpha
	layers.Alpha = nil
	img := layers.Render(turn, nil)
	if alpha == nil {
		return img
	}
	cover := raster.Layers{Planes: []raster.Plane{*alpha}}.Render(turn, nil)
	for i := 0; i < len(img.Pix); i += 4 {
		img.Pix[i+3] = cover.Pix[i]
	}
	if layers.Premultiplied {
		return img
	}
	return (*image.NRGBA)(img)
}
