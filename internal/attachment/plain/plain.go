// Package plain reads text files in the encodings that people save them in.
package plain

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"parley/internal/fault"
)

// Read returns the text as UTF-8, with no byte order mark and with "\n" ending
// its lines. It fails with fault.Unsupported for binary content, with
// fault.UnknownEncoding, and with fault.Empty for nothing but white space.
func Read(data []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(decoderOf(data)), data)
	// DOS programs end a text with Ctrl-Z, and some exports pad it with zeros.
	text := strings.TrimRight(strings.ToValidUTF8(string(decoded), "\uFFFD"), "\x1a\x00")
	switch {
	case err != nil && !isBinary(string(data)):
		return "", fault.UnknownEncoding()
	case err != nil || isBinary(text):
		return "", fault.Unsupported()
	case strings.TrimSpace(text) == "":
		return "", fault.Empty()
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), nil
}

// isBinary lets a stray control character pass; about one random byte in ten is one.
func isBinary(text string) bool {
	controls := 0
	for _, b := range []byte(text) {
		if b < ' ' && strings.IndexByte("\a\b\t\n\v\f\r\x1b\x1e\x1f", b) < 0 {
			controls++
		}
	}
	return controls*50 > len(text)
}
