package desktop

import (
	"strings"
	"unicode"
)

// Line returns the start of text as one line of at most limit characters and an ellipsis.
// It drops what would break a bus message or an XML document, or reorder the words around it.
func Line(text string, limit int) string {
	line := make([]rune, 0, limit)
	for _, r := range text {
		if unicode.IsSpace(r) {
			if r = ' '; len(line) == 0 || line[len(line)-1] == ' ' || len(line) == limit {
				continue
			}
		} else if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Noncharacter_Code_Point) {
			continue
		}
		if len(line) == limit {
			return strings.TrimSpace(string(line)) + "…"
		}
		line = append(line, r)
	}
	return strings.TrimSpace(string(line))
}
