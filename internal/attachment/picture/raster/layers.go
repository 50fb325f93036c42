package raster

import "image"

// Layers is a picture as planes of one size.
type Layers struct {
	// Planes are grey; red, green and blue; luma and two of chroma; or four inks.
	Planes []Plane
	// Coding is nil unless the planes are luma and chroma.
	Coding *Coding
	// Alpha is nil for an opaque picture.
	Alpha         *Plane
	Premultiplied bool
}

// Render returns the picture upright and on white. toSRGB, unless nil, rewrites rows of pixels of
// four bytes: red, green, blue and a spare, or four inks. It is called from several goroutines.
func (l Layers) Render(turn Orientation, toSRGB func(row []byte)) *image.RGBA {
	size := l.Planes[0].Size
	out := image.NewRGBA(image.Rectangle{Max: turn.Size(size)})
	origin, along, down := turn.walk(out)
	inBands(size.Y, func(from, to int) {
		row := make([]byte, 4*size.X)
		for y := from; y < to; y++ {
			l.join(row, y)
			if l.Alpha != nil {
				l.onWhite(row, y)
			}
			if toSRGB != nil {
				toSRGB(row)
			}
			for x, at := 0, origin+y*down; x < len(row); x, at = x+4, at+along {
				pixel := (*[4]byte)(out.Pix[at:])
				*pixel = [4]byte(row[x:])
				pixel[3] = 255
			}
		}
	})
	return out
}

func (l Layers) join(row []byte, y int) {
	for channel := range max(3, len(l.Planes)) {
		for x, sample := range l.Planes[channel%len(l.Planes)].Row(y) {
			row[4*x+channel] = sample
		}
	}
	if l.Coding != nil {
		l.Coding.toRGB(row, len(l.Planes) == 1)
	}
}

func (l Layers) onWhite(row []byte, y int) {
	for x, alpha := range l.Alpha.Row(y) {
		cover := int32(alpha)
		if l.Premultiplied {
			cover = 255
		}
		for i := 4 * x; i < 4*x+3; i++ {
			row[i] = clamp((int32(row[i])*cover+127)/255 + 255 - int32(alpha))
		}
	}
}
