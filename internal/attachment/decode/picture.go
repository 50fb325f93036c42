package decode

import (
	"bytes"
	"fmt"
	"image"
	"image/png"

	"parley/internal/attachment/picture"
	"parley/internal/fault"
	"parley/internal/timeline"
)

const (
	typeJPEG = "image/jpeg"
	typePNG  = "image/png"
	// mostPictures is how many of a file's are made when it is attached.
	mostPictures = 20
	// mostSlices leaves room in a request for other files.
	mostSlices = 10
)

func (r *reading) readPicture(s source) (document, error) {
	if pages := picture.Pages(s.data); pages > 1 {
		return r.readTIFF(s, pages)
	}
	number := len(r.content.Pictures) + 1
	if number > mostPictures {
		return document{}, fault.TooLarge("20 pictures")
	}
	if slices, err := picture.Slices(s.data, min(mostSlices, mostPictures-number+1), r.options); err != nil {
		return document{}, err
	} else if slices != nil {
		return r.keepSlices(s, slices)
	}
	prepared, err := picture.Prepare(s.data, r.options)
	if err == nil {
		err = r.keep(number, s.path, prepared)
	}
	if err == nil {
		err = r.previewFirst(prepared)
	}
	return document{format: timeline.PictureFormat, text: fmt.Sprintf("[Picture %d]", number)}, err
}

// keepSlices gives a format of its own, since a file of PictureFormat is shown as one picture.
func (r *reading) keepSlices(s source, slices []picture.Picture) (document, error) {
	first := len(r.content.Pictures) + 1
	for i, slice := range slices {
		label := fmt.Sprintf("slice %d of %d", i+1, len(slices))
		if s.depth > 0 {
			label = s.path + ", " + label
		}
		err := r.keep(first+i, label, slice)
		if err == nil {
			err = r.previewFirst(slice)
		}
		if err != nil {
			return document{}, err
		}
	}
	text := fmt.Sprintf("[Pictures %d to %d: one tall picture, cut from the top into slices that overlap a little]", first, len(r.content.Pictures))
	return document{format: "slices", text: text}, nil
}

func (r *reading) keep(number int, label string, p picture.Picture) error {
	kept, err := r.writePicture(timeline.PicturePart(number), label, p)
	if err == nil && p.MediaType != typeJPEG && p.MediaType != typePNG {
		if plain, found := r.plainForm(p); found {
			kept.Plain = new(timeline.Picture)
			*kept.Plain, err = r.writePicture(kept.Part+"-plain", label, plain)
		}
	}
	r.content.Pictures = append(r.content.Pictures, kept)
	return err
}

func (r *reading) writePicture(part, label string, p picture.Picture) (timeline.Picture, error) {
	return timeline.Picture{Part: part, Label: label, MIME: p.MediaType, Size: len(p.Data), Width: p.Width, Height: p.Height}, r.write(part, p.Data)
}

// plainForm returns a GIF or WebP as a PNG, which loses nothing, or where that cannot be as a JPEG.
func (r *reading) plainForm(p picture.Picture) (picture.Picture, bool) {
	var lossless bytes.Buffer
	decoded, _, err := image.Decode(bytes.NewReader(p.Data))
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err == nil && encoder.Encode(&lossless, decoded) == nil && lossless.Len() <= picture.MaxBytes {
		return picture.Picture{Data: lossless.Bytes(), MediaType: typePNG, Width: decoded.Bounds().Dx(), Height: decoded.Bounds().Dy()}, true
	}
	lossy, err := picture.JPEG(p.Data, r.options)
	return lossy, err == nil
}

// previewFirst makes the file's preview from its first picture.
func (r *reading) previewFirst(p picture.Picture) error {
	if len(r.content.Pictures) > 1 {
		return nil
	}
	preview, err := picture.Preview(p)
	if err != nil {
		return err
	}
	return r.write(timeline.PreviewPart, preview)
}
