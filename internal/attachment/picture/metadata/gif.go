package metadata

import (
	"bytes"
	"errors"
)

const (
	gifExtension = 0x21
	gifImage     = 0x2c
	gifTrailer   = 0x3b

	gifTiming      = "\x21\xf9"
	gifApplication = "\x21\xff\x0b"
	gifLoop        = gifApplication + "NETSCAPE2.0"
	gifProfile     = gifApplication + "ICCRGBG1012"
)

// GIF reads a file up to its trailer, or to its last whole block where a program wrote none.
func GIF(data []byte) (File, error) {
	const screen, descriptor = 13, 10
	if len(data) < screen || len(data) < screen+paletteSize(data[10]) {
		return File{}, errCutShort
	}
	at := screen + paletteSize(data[10])
	file := File{Clean: append(make([]byte, 0, len(data)), data[:at]...)}
	for data = data[at:]; len(data) > 0 && data[0] != gifTrailer; data = data[at:] {
		switch {
		case data[0] == 0:
			at = 1
			continue
		case data[0] == gifExtension:
			at = 2
		case data[0] == gifImage && len(data) >= descriptor:
			at = descriptor + paletteSize(data[descriptor-1]) + 1
		default:
			return File{}, errors.New("a block of the GIF is of no known kind")
		}
		starts := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
		isProfile := starts(gifProfile)
		for ; at < len(data) && data[at] != 0; at += 1 + int(data[at]) {
			if isProfile && at >= len(gifProfile) {
				file.Profile.ICC = append(file.Profile.ICC, data[at+1:min(at+1+int(data[at]), len(data))]...)
			}
		}
		if at++; at > len(data) {
			return File{}, errCutShort
		}
		if data[0] == gifImage || starts(gifTiming) || starts(gifLoop) || isProfile {
			file.Clean = append(file.Clean, data[:at]...)
		}
	}
	file.Clean = append(file.Clean, gifTrailer)
	return file, nil
}

func paletteSize(flags byte) int {
	if flags&0x80 == 0 {
		return 0
	}
	return 3 << (flags&7 + 1)
}
