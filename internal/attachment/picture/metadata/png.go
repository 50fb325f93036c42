package metadata

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"
)

// PNG reads a file up to its end chunk.
func PNG(data []byte) (File, error) {
	const signature, frame = 8, 12
	if len(data) < signature {
		return File{}, errCutShort
	}
	file := File{Clean: append(make([]byte, 0, len(data)), data[:signature]...)}
	var packedProfile []byte
	for data = data[signature:]; len(data) >= frame; {
		size := int(binary.BigEndian.Uint32(data))
		if size > len(data)-frame {
			break
		}
		kind, body := string(data[4:8]), data[8:8+size]
		switch kind {
		case "IHDR", "PLTE", "IDAT", "IEND", "tRNS", "gAMA", "cHRM", "sRGB", "iCCP", "cICP", "mDCV", "cLLI",
			"sBIT", "bKGD", "pHYs", "acTL", "fcTL", "fdAT", "CgBI":
			file.Clean = append(file.Clean, data[:frame+size]...)
		}
		switch {
		case kind == "eXIf":
			file.EXIF = bytes.TrimPrefix(body, []byte(exifPrefix))
		case kind == "iCCP":
			_, packedProfile, _ = bytes.Cut(body, []byte{0, 0})
		case kind == "cICP" && size >= 2:
			file.Profile.Primaries, file.Profile.Transfer = int(body[0]), int(body[1])
		case kind == "IEND":
			// In PNG the code points win over a profile.
			if file.Profile.Primaries == 0 {
				file.Profile.ICC = inflate(packedProfile)
			}
			return file, nil
		}
		data = data[frame+size:]
	}
	return File{}, errCutShort
}

func inflate(packed []byte) []byte {
	const largestProfile = 16 << 20
	reader, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil
	}
	profile, _ := io.ReadAll(io.LimitReader(reader, largestProfile))
	return profile
}
