package files

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"parley/internal/clip"
	"parley/internal/workspace/diff"
)

var (
	utf8Mark  = []byte("\uFEFF")
	wideMarks = map[string]unicode.Endianness{"\xff\xfe": unicode.LittleEndian, "\xfe\xff": unicode.BigEndian}
)

// decode returns a file's text without its byte order mark, and the way back to
// bytes. Bytes of an older encoding stay as they are.
func decode(content []byte) (text string, encode func(string) []byte, isText bool) {
	if order, isWide := wideMarks[string(content[:min(2, len(content))])]; isWide {
		wide := unicode.UTF16(order, unicode.ExpectBOM)
		encode = func(text string) []byte {
			encoded, _ := wide.NewEncoder().Bytes([]byte(text))
			return encoded
		}
		decoded, err := wide.NewDecoder().Bytes(content)
		if err == nil && !diff.Binary(decoded) && bytes.Equal(encode(string(decoded)), content) {
			return string(decoded), encode, true
		}
	}
	rest := bytes.TrimPrefix(content, utf8Mark)
	mark := string(content[:len(content)-len(rest)])
	return string(rest), func(text string) []byte { return []byte(mark + text) }, !diff.Binary(rest)
}

// endLike gives text the line endings that most of the model's lines have.
func endLike(model, text string) string {
	if strings.Count(model, "\r\n")*2 <= strings.Count(model, "\n") {
		return text
	}
	return withCRLF(text)
}

func withCRLF(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
}

// fitted returns valid text of about limit bytes at most.
func fitted(line string, limit int) string {
	return strings.ToValidUTF8(clip.Marked(line, limit), "\uFFFD")
}
