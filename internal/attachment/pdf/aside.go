package pdf

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"regexp"
	"strings"
	"sync"
	"unicode/utf16"
)

// mostAside bounds what is unpacked of one stream, and mostAsides of them all.
const mostAside, mostAsides = 16 << 20, 256 << 20

var (
	opaque = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`/Subtype\s*/(?:Image|Type1C|CIDFontType0C|OpenType)\b|/Length[123]\b|/Type\s*/XRef`)
	})
	drawing = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[)>\]]\s*T[jJ]\s|begincmap`) })
	// bookkeeping is XMP's ids, digests and thumbnails, which are random but say nothing.
	bookkeeping = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:(?:Document|Instance|[: ]document|[: ]instance)ID|Digest|GImg:image)(?:>[^<]*|="[^"]*)|xmp\.[di]id:[\w-]+`)
	})
)

// Asides passes on the text that a PDF holds beside its pages' own: links, notes, form fields, metadata, scripts and
// attached files, of earlier revisions too. It reports whether all of it could be read, and accept took every piece.
func Asides(data []byte, accept func(string) bool) bool {
	done, room := 0, mostAsides
	for s := range streams(data) {
		if !accept(stringsOf(data[done:s.from])) {
			return false
		}
		if done = s.to; !s.isFile() && opaque().Match(s.dictionary) {
			continue
		}
		content, _, ok := s.unpack(data[s.from:s.to], mostAside)
		if room -= len(content); !ok || room < 0 {
			return false
		}
		has := func(name string) bool { return bytes.Contains(s.dictionary, []byte(name)) }
		switch {
		case has("/Predictor") && (has("/ObjStm") || s.isFile()):
			ok = false
		case s.isFile():
			ok = accept(string(content))
		case has("/ObjStm") || drawing().Match(content):
			ok = accept(stringsOf(content))
		case isText(content):
			ok = accept(bookkeeping().ReplaceAllString(string(content), ""))
		default:
			ok = accept(decoded(content))
		}
		if !ok {
			return false
		}
	}
	return accept(stringsOf(data[done:]))
}

// stringsOf puts each string and comment of some objects on a line, after the name that it has there.
func stringsOf(objects []byte) string {
	var lines strings.Builder
	var key, field, value string
	for at := 0; at < len(objects); {
		var raw []byte
		switch rest := objects[at:]; {
		case bytes.HasPrefix(rest, []byte("<<")):
			at += 2
			continue
		case rest[0] == '/' || rest[0] == '%':
			ends := "\r\n"
			if rest[0] == '/' {
				ends = " \t\r\n/<>[]()"
			}
			length := bytes.IndexAny(rest[1:], ends)
			if length < 0 {
				length = len(rest) - 1
			}
			if key, at = string(rest[1:1+length]), at+1+length; rest[0] == '%' {
				lines.WriteString(key + "\n")
			}
			continue
		case rest[0] == '(':
			var length int
			raw, length = literal(rest)
			at += length
		case rest[0] == '<':
			digits, _, _ := bytes.Cut(rest[1:], []byte(">"))
			raw, _ = hex.AppendDecode(nil, bytes.Join(bytes.Fields(digits), nil)) // what comes before a fault counts
			at += 1 + len(digits)
		default:
			at++
			continue
		}
		text := decoded(raw)
		switch key {
		case "ID":
			continue
		case "T":
			field = text
		case "V":
			value = text
		}
		if lines.WriteString(key + ": " + text + "\n"); field != "" && value != "" {
			lines.WriteString(field + ": " + value + "\n")
			field, value = "", ""
		}
		key = ""
	}
	return lines.String()
}

// literal reads the string in brackets that text begins with.
func literal(text []byte) (content []byte, length int) {
	for at, depth := 1, 1; at < len(text); at++ {
		c := text[at]
		switch {
		case c == '(':
			depth++
		case c == ')':
			if depth--; depth == 0 {
				return content, at + 1
			}
		case c == '\\' && at+1 < len(text):
			at++
			if c = text[at]; c == '\r' || c == '\n' {
				if bytes.HasPrefix(text[at:], []byte("\r\n")) {
					at++
				}
				continue
			} else if i := strings.IndexByte("nrtbf", c); i >= 0 {
				c = "\n\r\t\b\f"[i]
			} else if c&^7 == '0' {
				c -= '0'
				for last := min(at+2, len(text)-1); at < last && text[at+1]&^7 == '0'; at++ {
					c = c<<3 | text[at+1]&7
				}
			}
		}
		content = append(content, c)
	}
	return content, len(text)
}

// decoded leaves all but UTF-16 as it is, since a PDF's other encodings agree with ASCII.
func decoded(raw []byte) string {
	raw, wide := bytes.CutPrefix(raw, []byte("\xfe\xff"))
	if !wide {
		return string(raw)
	}
	units := make([]uint16, len(raw)/2)
	for i := range units {
		units[i] = binary.BigEndian.Uint16(raw[2*i:])
	}
	return string(utf16.Decode(units))
}
