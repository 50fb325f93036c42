package metadata

import (
	"errors"
	"fmt"
)

const (
	tagSubfileType     = 0x00fe
	tagWidth           = 0x0100
	tagSamplesPerPixel = 0x0115
	tagPlanes          = 0x011c
	tagProfile         = 0x8773

	reducedCopy    = 1
	separatePlanes = 2
	greyAndAlpha   = 2
)

// TIFF reads the tags of a file's first page, and refuses the kinds that would decode to a wrong picture.
func TIFF(data []byte) (File, error) {
	tags := EXIF(data)
	switch samples := tags.number(0, tagSamplesPerPixel); {
	case tags.number(0, tagSubfileType)&reducedCopy != 0:
		return File{}, fmt.Errorf("a raw photo, whose first page is only its thumbnail: %w", errors.ErrUnsupported)
	case samples == greyAndAlpha, samples > 1 && tags.number(0, tagPlanes) == separatePlanes:
		return File{}, fmt.Errorf("a TIFF in separate planes, or grey with alpha: %w", errors.ErrUnsupported)
	}
	if _, whole := tags.directories(); !whole {
		return File{}, errors.New("the TIFF ends before its last page")
	}
	file := File{EXIF: tags}
	if entry := tags.entry(0, tagProfile); entry != 0 {
		file.Profile.ICC = tags.part(tags.read(entry+8, 4), tags.read(entry+4, 4))
	}
	return file, nil
}

// TIFFPages returns where each page's tags are. Thumbnails are no pages.
func TIFFPages(data []byte) (pages []int) {
	tags := EXIF(data)
	directories, _ := tags.directories()
	for _, at := range directories {
		if tags.value(tags.entryAt(at, tagSubfileType))&reducedCopy == 0 && tags.entryAt(at, tagWidth) != 0 {
			pages = append(pages, at)
		}
	}
	return pages
}

// directories follows the chain of them, which is not whole if it leads out of the file.
func (e EXIF) directories() (all []int, whole bool) {
	for at, seen := e.read(4, 4), map[int]bool{0: true}; !seen[at]; at = e.next(at) {
		if e.part(at, 2+entrySize*e.read(at, 2)) == nil {
			return all, false
		}
		all, seen[at] = append(all, at), true
	}
	return all, true
}

// StartTIFFAt makes one of those pages the file's first, in place.
func StartTIFFAt(data []byte, page int) { EXIF(data).order().PutUint32(data[4:], uint32(page)) }
