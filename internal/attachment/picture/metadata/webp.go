package metadata

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"
)

const (
	riffHeader  = 12
	frameHeader = 16

	flagXMP   = 1 << 2
	flagEXIF  = 1 << 3
	flagAlpha = 1 << 4
)

// WebP reads a file as far as its RIFF header says that it goes.
func WebP(data []byte) (File, error) {
	if len(data) < riffHeader {
		return File{}, errCutShort
	}
	end := 8 + int(binary.LittleEndian.Uint32(data[4:]))
	if end < riffHeader || end > len(data) {
		return File{}, errCutShort
	}
	var file File
	var kept []byte
	whole := eachChunk(data[riffHeader:end], func(kind string, body []byte) bool {
		switch kind {
		case "EXIF":
			file.EXIF = bytes.TrimPrefix(body, []byte(exifPrefix))
		case "VP8X":
			if len(body) < 10 {
				return false
			}
			kept = appendChunk(kept, kind, append([]byte{body[0] &^ (flagEXIF | flagXMP)}, body[1:10]...))
		case "ANMF":
			frame, ok := cleanFrame(body)
			if ok && file.FirstFrame == nil {
				file.FirstFrame, file.FrameOffset = stillOf(frame), image.Pt(uint24(frame), uint24(frame[3:])).Mul(2)
			}
			kept = appendChunk(kept, kind, frame)
			return ok
		case "ICCP":
			file.Profile.ICC = body
			kept = appendChunk(kept, kind, body)
		case "VP8 ", "VP8L", "ALPH", "ANIM":
			kept = appendChunk(kept, kind, body)
		}
		return true
	})
	if !whole {
		return File{}, errCutShort
	}
	file.Clean = riff(kept)
	return file, nil
}

func cleanFrame(body []byte) (frame []byte, ok bool) {
	if len(body) < frameHeader {
		return nil, false
	}
	frame = slices.Clone(body[:frameHeader])
	ok = eachChunk(body[frameHeader:], func(kind string, body []byte) bool {
		if kind == "VP8 " || kind == "VP8L" || kind == "ALPH" {
			frame = appendChunk(frame, kind, body)
		}
		return true
	})
	return frame, ok
}

func stillOf(frame []byte) []byte {
	size, chunks := frame[6:12], frame[frameHeader:]
	if !bytes.HasPrefix(chunks, []byte("ALPH")) {
		return riff(chunks)
	}
	return riff(append(appendChunk(nil, "VP8X", append([]byte{flagAlpha, 0, 0, 0}, size...)), chunks...))
}

func eachChunk(data []byte, visit func(kind string, body []byte) bool) (whole bool) {
	for len(data) >= 8 {
		size := int(binary.LittleEndian.Uint32(data[4:]))
		if size > len(data)-8 || !visit(string(data[:4]), data[8:8+size]) {
			return false
		}
		data = data[min(8+size+size%2, len(data)):]
	}
	return true
}

func appendChunk(to []byte, kind string, body []byte) []byte {
	to = binary.LittleEndian.AppendUint32(append(to, kind...), uint32(len(body)))
	return append(append(to, body...), make([]byte, len(body)%2)...)
}

func riff(chunks []byte) []byte { return appendChunk(nil, "RIFF", append([]byte("WEBP"), chunks...)) }

func uint24(b []byte) int { return int(b[0]) | int(b[1])<<8 | int(b[2])<<16 }
