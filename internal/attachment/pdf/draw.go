package pdf

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"math"

	"parley/internal/attachment/pdf/engine"
	"parley/internal/fault"
)

const (
	usualEdge = 1600
	// A narrow page, such as a receipt, grows up to longestEdge to get a width of narrowEdge.
	longestEdge, narrowEdge = 2048, 900
	// At this quality and size even noise stays under 3.5 MB.
	quality = 85
)

// Draw hands each of pages, counted from 1, to each as a JPEG: on white, with annotations and form
// values. It stops at the first error of each, and returns it as it is.
func (r *Reader) Draw(data []byte, pages []int, each func(page int, jpeg []byte, width, height int) error) error {
	file, err := r.open(data)
	if err != nil {
		return err
	}
	defer file.Close()
	for _, page := range pages {
		if page < 1 || page > file.Pages {
			return fault.Damaged(fmt.Errorf("draw page %d of %d", page, file.Pages))
		}
		var picture *image.RGBA
		if err := file.WithPage(page-1, func(p *engine.Page) { picture = p.Draw(pixelSize(p.Size())) }); err != nil {
			return fault.Damaged(err)
		}
		var encoded bytes.Buffer
		if err := jpeg.Encode(&encoded, picture, &jpeg.Options{Quality: quality}); err != nil {
			return fault.Damaged(err)
		}
		if err := each(page, encoded.Bytes(), picture.Rect.Dx(), picture.Rect.Dy()); err != nil {
			return err
		}
	}
	return nil
}

func pixelSize(width, height float64) (int, int) {
	long, short := max(width, height), min(width, height)
	if !(short > 0) || math.IsInf(long, 0) {
		return usualEdge, usualEdge
	}
	scale := min(max(usualEdge/long, narrowEdge/short), longestEdge/long)
	return max(1, int(math.Round(width*scale))), max(1, int(math.Round(height*scale)))
}
