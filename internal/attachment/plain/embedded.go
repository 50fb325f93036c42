package plain

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"
)

const (
	// shortestPayload is too few digits for a picture with a location.
	shortestPayload = 256
	// Wrapped payloads have lines within these widths.
	narrowestLine, widestLine = 60, 256

	pictureMark, fileMark = "[Embedded picture, not read]", "[Embedded file, not read]"
)

var (
	pictureStarts = []string{"\xff\xd8\xff", "\x89PNG", "GIF8", "II*\x00", "MM\x00*", "\x00\x00\x00\x0cjP", "\x00\x00\x00\x0cJXL"}
	// holderStarts begin the files that may hold photos: zip, PDF, old Office, rar, 7z, gzip, Outlook's TNEF and RTF.
	holderStarts = []string{"PK\x03\x04", "%PDF-", "\xd0\xcf\x11\xe0", "Rar!", "7z\xbc\xaf", "\x1f\x8b\x08", "\x78\x9f\x3e\x22", `{\rtf`}

	// Digits and the ends of lines, as JSON, URLs, XML and mail write them.
	escapedDigits = [][2]string{{`\/`, "/"}, {`\u002B`, "+"}, {`\u002b`, "+"}, {"%2F", "/"}, {"%2B", "+"}, {"&#43;", "+"}, {"&#x2B;", "+"}, {"&#x2F;", "/"}}
	lineEnds      = []string{"\n", "\r\n", "=\n", "=\r\n", `\n`, `\r\n`, "&#10;", "&#13;&#10;", "&#13;\n", "&#xA;", "&#xa;", "%0A", "%0D%0A"}
)

// WithoutEmbedded puts a mark in place of each picture that a text holds as base64 or hex, and of each
// file that may hold one. A model cannot read them, and a photo among them would carry its location.
func WithoutEmbedded(text string) (_ string, pictures int) {
	var kept strings.Builder
	copied := 0
	for at := 0; at < len(text); {
		first := digitsAt(text[at:])
		if first == 0 {
			at += max(1, lineEndAt(text[at:]))
			continue
		}
		end := at + payloadAt(text[at:], first)
		if mark := markFor(text[at:end]); mark != "" {
			kept.WriteString(text[copied:at])
			kept.WriteString(mark)
			if copied = end; mark == pictureMark {
				pictures++
			}
		} else if first < narrowestLine {
			end = at + first // it may be the word before a payload
		}
		at = end
	}
	if copied == 0 {
		return text, 0
	}
	return kept.String() + text[copied:], pictures
}

// payloadAt measures the digits that text starts with, over as many lines as they are wrapped to.
func payloadAt(text string, first int) int {
	end := first
	for line := first; line <= widestLine; {
		gap := lineEndAt(text[end:])
		gap = len(text) - end - len(strings.TrimLeft(text[end+gap:], " \t>"))
		rest := text[end+gap:]
		next := digitsAt(rest)
		if gap == 0 || next == 0 || next > widestLine || strings.HasPrefix(rest, "--") { // or the boundary of a mail's part
			break
		}
		if next < narrowestLine {
			// Nothing but its end follows the last line, which tells it from the text after a payload.
			if line >= narrowestLine && (next == len(rest) || strings.IndexByte("=\r\n\"'<)}\\&", rest[next]) >= 0) {
				end += gap + next
			}
			break
		}
		end, line = end+gap+next, next
	}
	for _, padding := range []string{"=3D", "=3D", "%3D", "%3D", "=", "="} {
		if strings.HasPrefix(text[end:], padding) {
			end += len(padding)
		}
	}
	return end
}

func digitsAt(text string) (size int) {
	for size < len(text) {
		if isDigit(text[size]) {
			size++
		} else if _, width := escapedDigitAt(text[size:]); width > 0 {
			size += width
		} else {
			break
		}
	}
	return size
}

func isDigit(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '/' && c <= '9' || c == '+' || c == '-' || c == '_'
}

func escapedDigitAt(text string) (digit byte, width int) {
	if c := text[0]; c == '\\' || c == '%' || c == '&' {
		for _, escape := range escapedDigits {
			if strings.HasPrefix(text, escape[0]) {
				return escape[1][0], len(escape[0])
			}
		}
	}
	return 0, 0
}

func lineEndAt(text string) int {
	if text != "" && strings.IndexByte("\n\r=\\&%", text[0]) >= 0 {
		for _, end := range lineEnds {
			if strings.HasPrefix(text, end) {
				return len(end)
			}
		}
	}
	return 0
}

// markFor is "" for digits that are to stay, such as those of a certificate.
func markFor(payload string) string {
	if len(payload) < shortestPayload {
		return ""
	}
	file := decodePayload(payload)
	starts := func(start string) bool { return bytes.HasPrefix(file, []byte(start)) }
	switch {
	case len(file) < 12:
		return ""
	case slices.ContainsFunc(pictureStarts, starts), string(file[4:8]) == "ftyp", string(file[8:12]) == "WEBP":
		return pictureMark
	case slices.ContainsFunc(holderStarts, starts):
		return fileMark
	}
	// An SVG or a mail's HTML is itself often base64.
	if inner, _ := WithoutEmbedded(string(file)); inner != string(file) {
		return fileMark
	}
	return ""
}

// decodePayload returns what it can of digits that break off.
func decodePayload(payload string) []byte {
	digits := make([]byte, 0, len(payload))
	for at := 0; at < len(payload); {
		digit, width := escapedDigitAt(payload[at:])
		switch c := payload[at]; {
		case width > 0:
			digits = append(digits, digit)
		case c == '-':
			digits = append(digits, '+')
		case c == '_':
			digits = append(digits, '/')
		case isDigit(c):
			digits = append(digits, c)
		default:
			width = lineEndAt(payload[at:])
		}
		at += max(1, width)
	}
	// SQL writes 0x or \x before hex.
	file, _ := hex.AppendDecode(nil, bytes.TrimPrefix(bytes.TrimPrefix(digits, []byte("0x")), []byte("x")))
	if 4*len(file) < len(digits) {
		file, _ = base64.RawStdEncoding.AppendDecode(nil, digits)
	}
	return file
}
