package picture

import "parley/internal/attachment/picture/metadata"

// Pages returns how many a file has. Only a TIFF, as from a scanner or a fax, has more than one.
func Pages(data []byte) int {
	if Sniff(data) != typeTIFF {
		return 1
	}
	return max(len(metadata.TIFFPages(data)), 1)
}

// PreparePage is Prepare for one of several pages, from 1. It writes to data, and puts it back as it was.
func PreparePage(data []byte, page int, o Options) (Picture, error) {
	pages := metadata.TIFFPages(data)
	metadata.StartTIFFAt(data, pages[page-1])
	defer metadata.StartTIFFAt(data, pages[0])
	return Prepare(data, o)
}
