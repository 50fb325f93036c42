package export

import (
	"io"
	"net/http"
	"os"
	"slices"

	"parley/internal/attachment/picture/metadata"
	"parley/internal/attachment/picture/raster"
	"parley/internal/timeline"
)

// LargestPicture keeps one file from making a page that no browser opens.
const LargestPicture = 20 << 20

// picture has pixels and colours, and so no location.
type picture struct {
	mediaType string
	data      []byte
}

// attached returns a picture as models get it, and never the original.
func (d Document) attached(a timeline.Attachment) (all []picture) {
	if a.Content.Format != timeline.PictureFormat && a.Content.Format != "slices" {
		return nil
	}
	for _, part := range a.Content.Pictures {
		all = append(all, cleaned(d.OpenAttachment(a, part.Part))...)
	}
	return all
}

func (d Document) returned(file timeline.File) []picture { return cleaned(d.OpenFile(file)) }

// CleanPicture reads and closes a picture, and returns it without a location. It returns nothing for any other file.
func CleanPicture(file *os.File) (mediaType string, data []byte) {
	for _, p := range cleaned(file, nil) {
		return p.mediaType, p.data
	}
	return "", nil
}

// cleaned returns none for a file that is gone or is no picture, which is then only named.
func cleaned(file *os.File, err error) []picture {
	if err != nil {
		return nil
	}
	defer file.Close()
	head := make([]byte, 512)
	n, _ := file.ReadAt(head, 0)
	mediaType := http.DetectContentType(head[:n])
	split := map[string]func([]byte) (metadata.File, error){
		"image/jpeg": metadata.JPEG, "image/png": metadata.PNG, "image/gif": metadata.GIF, "image/webp": metadata.WebP,
	}[mediaType]
	if split == nil {
		return nil
	}
	data, err := io.ReadAll(io.LimitReader(file, LargestPicture+1))
	if err != nil || len(data) > LargestPicture {
		return nil
	}
	parts, err := split(data)
	if err != nil {
		return nil
	} else if mediaType == "image/jpeg" {
		parts.Clean = turned(parts.Clean, parts.EXIF.Orientation())
	}
	return []picture{{mediaType, parts.Clean}}
}

// turned gives a clean JPEG back the one tag that says which way is up.
func turned(jpeg []byte, orientation raster.Orientation) []byte {
	for value := byte(2); value <= 8; value++ {
		if raster.FromEXIF(int(value)) == orientation {
			const before, after = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00", "\x00\x00\x00\x00\x00\x00"
			return slices.Concat(jpeg[:2], []byte(before), []byte{value}, []byte(after), jpeg[2:])
		}
	}
	return jpeg
}
