package pdf

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"slices"
	"sync"

	"parley/internal/attachment/picture/metadata"
	"parley/internal/attachment/plain"
)

// WithoutLocation returns a PDF whose pictures and XMP do not say where they were made. Every byte
// keeps its offset, so the file stays valid; data itself is not changed, and is returned if it is clean.
//
// Clean is nil if a picture cannot be cleaned in the room that it has, or an attached file may hold one.
// Such a PDF must not be sent as it is, and neither must an encrypted one, whose pictures are not looked at.
func WithoutLocation(data []byte) (clean []byte, changed bool) {
	clean = data
	for s := range streams(data) {
		stored := data[s.from:s.to]
		content, filters, ok := s.unwrap(stored)
		if !ok || s.isFile() && !isCleanable(content) {
			return nil, true
		}
		cleaned, ok := cleanContent(content)
		if ok && bytes.Equal(cleaned, content) {
			continue
		}
		if cleaned = wrap(cleaned, filters); !ok || len(cleaned) > len(stored) {
			return nil, true
		}
		if !changed {
			clean, changed = slices.Clone(data), true
		}
		for at := s.from + copy(clean[s.from:], cleaned); at < s.to; at++ {
			clean[at] = ' '
		}
	}
	return clean, changed
}

// isCleanable is true of an attached JPEG, and of text that holds no picture, such as an invoice's XML.
func isCleanable(file []byte) bool {
	if bytes.HasPrefix(file, []byte("\xff\xd8\xff")) {
		return true
	} else if !isText(file) || Is(file) {
		return false
	}
	text := string(file)
	without, _ := plain.WithoutEmbedded(text)
	return without == text
}

// hidesFiles takes the number of files that a viewer lists.
func hidesFiles(data []byte, files int) bool {
	if files > 0 {
		for s := range streams(data) {
			if s.isFile() {
				files--
			}
		}
	}
	return files > 0
}

// cleanContent returns content, or a copy that is no longer and has no location.
func cleanContent(content []byte) (clean []byte, ok bool) {
	switch {
	case bytes.HasPrefix(content, []byte("\xff\xd8\xff")):
		file, err := metadata.JPEG(content)
		if err != nil {
			return content, !bytes.Contains(content, []byte("Exif\x00")) && !bytes.Contains(content, []byte("<rdf:"))
		}
		// The clean file differs from one with nothing to drop only in how it ends.
		if rest, same := bytes.CutPrefix(content, file.Clean[:len(file.Clean)-2]); same && len(bytes.Trim(rest, "\xff\xd9\x00 \r\n")) == 0 {
			return content, true
		}
		return file.Clean, true
	case bytes.HasPrefix(content, []byte("\x00\x00\x00\x0cjP  ")):
		return cleanJPEG2000(content), true
	}
	return cleanXMP(content), true
}

// cleanJPEG2000 empties the boxes that hold EXIF and XMP.
func cleanJPEG2000(file []byte) []byte {
	file = slices.Clone(file)
	for rest := file; len(rest) >= 8; {
		size := uint64(binary.BigEndian.Uint32(rest))
		if size == 1 && len(rest) >= 16 {
			size = binary.BigEndian.Uint64(rest[8:])
		}
		if size < 8 || size > uint64(len(rest)) {
			size = uint64(len(rest))
		}
		if kind := string(rest[4:8]); kind == "uuid" || kind == "xml " {
			clear(rest[:size])
			copy(rest, append(binary.BigEndian.AppendUint32(nil, uint32(size)), "free"...))
		}
		rest = rest[size:]
	}
	return file
}

// placeProperty matches an attribute that tells a place, or the start of such an element, whose name it captures.
var placeProperty = sync.OnceValue(func() *regexp.Regexp {
	const name = `[\w.-]+:(?i:GPS\w*|\w*(?:Latitude|Longitude|Longtitude|Altitude)|\w*Location\w*|City|State|Country\w*)`
	return regexp.MustCompile(`\s` + name + `\s*=\s*(?:"[^"]*"|'[^']*')|<(` + name + `)(?:\s[^<>]*|/)?>`)
})

// cleanXMP puts spaces over every property that tells a place.
func cleanXMP(content []byte) []byte {
	start := bytes.Index(content, []byte("<rdf:RDF"))
	if start < 0 {
		return content
	}
	content = slices.Clone(content)
	rest := content[start:]
	if end := bytes.LastIndex(rest, []byte("</rdf:RDF")); end >= 0 {
		rest = rest[:end]
	}
	for {
		match := placeProperty().FindSubmatchIndex(rest)
		if match == nil {
			return content
		}
		from, to := match[0], match[1]
		if match[2] >= 0 && rest[to-2] != '/' {
			_, after, _ := bytes.Cut(rest[to:], append([]byte("</"), rest[match[2]:match[3]]...))
			_, after, _ = bytes.Cut(after, []byte(">"))
			to = len(rest) - len(after)
		}
		copy(rest[from:to], bytes.Repeat([]byte(" "), to-from))
		rest = rest[to:]
	}
}
