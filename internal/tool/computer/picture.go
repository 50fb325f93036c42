package computer

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math"

	"golang.org/x/image/draw"

	"parley/internal/tool"
	"parley/internal/tool/computer/screen"
)

const (
	// A provider would shrink a larger picture again, and the model's points would then be off.
	longestSide = 1280
	mostPixels  = 1280 * 800
	largestPNG  = 400 << 10
)

func shownSize(size image.Point) image.Point {
	x, y := float64(max(size.X, 1)), float64(max(size.Y, 1))
	scale := min(1, longestSide/max(x, y), math.Sqrt(mostPixels/(x*y)))
	return image.Pt(max(int(math.Round(x*scale)), 1), max(int(math.Round(y*scale)), 1))
}

func photograph(ctx context.Context, s screen.Screen, w window) (*image.RGBA, error) {
	whole, err := s.Capture(ctx, w.Window)
	if err != nil || shownSize(whole.Rect.Size()) == whole.Rect.Size() {
		return whole, err
	}
	small := image.NewRGBA(image.Rectangle{Max: shownSize(whole.Rect.Size())})
	draw.BiLinear.Scale(small, small.Rect, whole, whole.Rect, draw.Src, nil)
	return small, nil
}

// ring marks a point, in two colours so that it shows on any.
func ring(picture *image.RGBA, at image.Point) {
	radius := max(14, picture.Rect.Dx()/50)
	for y := -radius; y <= radius; y++ {
		for x := -radius; x <= radius; x++ {
			switch distance := math.Hypot(float64(x), float64(y)) / float64(radius); {
			case distance < 0.15 || distance > 0.68 && distance < 0.9:
				picture.SetRGBA(at.X+x, at.Y+y, red)
			case distance > 0.58 && distance < 1:
				picture.Set(at.X+x, at.Y+y, color.White)
			}
		}
	}
}

func encode(picture image.Image) (tool.File, error) {
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil || data.Len() <= largestPNG {
		return tool.File{Name: "window.png", MIME: "image/png", Data: data.Bytes()}, err
	}
	data.Reset()
	err := jpeg.Encode(&data, picture, &jpeg.Options{Quality: 85})
	return tool.File{Name: "window.jpg", MIME: "image/jpeg", Data: data.Bytes()}, err
}
