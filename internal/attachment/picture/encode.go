package picture

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
)

const (
	usualQuality = 85
	// highQuality is for a picture that keeps its size, where no reduction hides the loss.
	highQuality = 95
	qualityStep = 10
)

// encoder writes at most MaxBytes.
type encoder func(img *image.RGBA, quality int) (data []byte, mediaType string, err error)

func encodeJPEG(img *image.RGBA, quality int) ([]byte, string, error) {
	var out bytes.Buffer
	for ; ; quality -= qualityStep {
		out.Reset()
		if err := jpeg.Encode(&out, img, &jpeg.Options{Quality: quality}); err != nil || out.Len() <= MaxBytes {
			return out.Bytes(), typeJPEG, err
		}
	}
}

func encodeLossless(img *image.RGBA, quality int) ([]byte, string, error) {
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil || out.Len() <= MaxBytes {
		return out.Bytes(), typePNG, err
	}
	return encodeJPEG(img, quality)
}
