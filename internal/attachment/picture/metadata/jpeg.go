package metadata

import (
	"bytes"
	"encoding/binary"
	"slices"
)

const (
	markerProgressive = 0xc2
	markerSOI         = 0xd8
	markerEOI         = 0xd9
	markerSOS         = 0xda
	markerJFIF        = 0xe0
	markerEXIF        = 0xe1
	markerICC         = 0xe2
	markerAdobe       = 0xee

	exifPrefix = "Exif\x00\x00"
	iccPrefix  = "ICC_PROFILE\x00"
)

// JPEG reads a file up to the end of its first image. Whether that is whole is for the decoder to say.
func JPEG(data []byte) (File, error) {
	if len(data) < 2 {
		return File{}, errCutShort
	}
	file := File{Clean: append(make([]byte, 0, len(data)), 0xff, markerSOI)}
	var profileParts [][]byte
	var progressive bool
	for data = data[2:]; ; {
		data = data[nextMarker(data):]
		// Some cameras write no end marker, but only it shows that a progressive file has all its scans.
		if len(data) == 0 && !progressive || len(data) >= 2 && data[1] == markerEOI {
			break
		}
		if len(data) < 4 {
			return File{}, errCutShort
		}
		marker, end := data[1], 2+int(binary.BigEndian.Uint16(data[2:]))
		if end < 4 || end > len(data) {
			return File{}, errCutShort
		}
		body := data[4:end]
		starts := func(prefix string) bool { return bytes.HasPrefix(body, []byte(prefix)) }
		switch {
		case marker == markerSOS:
			end += nextMarker(data[end:])
			file.Clean = append(file.Clean, data[:end]...)
		case marker >= 0xc0 && marker < markerJFIF:
			progressive = progressive || marker == markerProgressive
			file.Clean = append(file.Clean, data[:end]...)
		case marker == markerJFIF && starts("JFIF\x00") && len(body) >= 12:
			file.Clean = append(file.Clean, slices.Concat([]byte{0xff, marker, 0, 16}, body[:12], []byte{0, 0})...)
		case marker == markerAdobe && starts("Adobe") && len(body) >= 12:
			file.Clean = append(append(file.Clean, 0xff, marker, 0, 14), body[:12]...)
		case marker == markerICC && starts(iccPrefix) && len(body) >= len(iccPrefix)+2:
			file.Clean = append(file.Clean, data[:end]...)
			profileParts = append(profileParts, body[len(iccPrefix):])
		case marker == markerEXIF && starts(exifPrefix) && file.EXIF == nil:
			file.EXIF = body[len(exifPrefix):]
		}
		data = data[end:]
	}
	slices.SortStableFunc(profileParts, func(a, b []byte) int { return int(a[0]) - int(b[0]) })
	for _, part := range profileParts {
		file.Profile.ICC = append(file.Profile.ICC, part[2:]...)
	}
	file.Clean = append(file.Clean, 0xff, markerEOI)
	return file, nil
}

// nextMarker skips coded data, restart markers and padding. It returns len(data) if nothing follows them.
func nextMarker(data []byte) int {
	for at := 0; ; at++ {
		found := bytes.IndexByte(data[at:], 0xff)
		if at += found; found < 0 || at+1 == len(data) {
			return len(data)
		}
		if code := data[at+1]; code > 1 && code != 0xff && (code < 0xd0 || code > markerSOI) {
			return at
		}
	}
}
