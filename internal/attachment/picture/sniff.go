package picture

import (
	"bytes"
	"encoding/binary"
	"slices"
)

const (
	typeJPEG = "image/jpeg"
	typePNG  = "image/png"
	typeGIF  = "image/gif"
	typeWebP = "image/webp"
	typeTIFF = "image/tiff"
	typeBMP  = "image/bmp"
	typeHEIC = "image/heic"
	typeHEIF = "image/heif"
	typeAVIF = "image/avif"
)

// Sniff returns the media type of a file from its first 512 bytes or more, or "" if it is no picture that Parley reads.
func Sniff(head []byte) (mediaType string) {
	has := func(at int, magic string) bool { return len(head) >= at && bytes.HasPrefix(head[at:], []byte(magic)) }
	switch {
	case has(0, "\xff\xd8\xff"):
		return typeJPEG
	case has(0, "\x89PNG\r\n\x1a\n"):
		return typePNG
	case (has(0, "GIF87a") || has(0, "GIF89a")) && isBinary(head):
		return typeGIF
	case has(0, "RIFF") && has(8, "WEBPVP8") && isBinary(head):
		return typeWebP
	case has(0, "II*\x00") || has(0, "MM\x00*"):
		return typeTIFF
	case has(0, "BM") && len(head) >= 18 && isBMPHeader(binary.LittleEndian.Uint32(head[14:])):
		return typeBMP
	case has(0, "\x00\x00") && has(4, "ftyp"):
		return byBrand(head[:min(len(head), int(binary.BigEndian.Uint32(head)))])
	}
	return ""
}

// isBinary looks for control codes that text never has.
func isBinary(head []byte) bool {
	return slices.ContainsFunc(head, func(b byte) bool { return b < '\t' })
}

func isBMPHeader(size uint32) bool {
	return slices.Contains([]uint32{12, 40, 52, 56, 64, 108, 124}, size)
}

func byBrand(box []byte) (mediaType string) {
	for at := 8; at+4 <= len(box); at += 4 {
		switch string(box[at : at+4]) {
		case "heic", "heix", "heim", "heis":
			return typeHEIC
		case "avif":
			return typeAVIF
		case "mif1", "mif2":
			mediaType = typeHEIF
		}
	}
	return mediaType
}
