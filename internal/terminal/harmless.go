// Package terminal keeps text from models, tools and files from driving a terminal.
package terminal

import (
	"strings"
	"unicode"
)

// Harmless shows control characters as pictures, and also those that reorder a line.
func Harmless(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return -1
		case !Acts(r):
			return r
		case r < ' ':
			return '␀' + r
		}
		return unicode.ReplacementChar
	}, text)
}

// Acts reports whether a terminal might do more with a character than show it or move on.
func Acts(r rune) bool {
	reorders := r >= 0x202a && r <= 0x202e || r >= 0x2066 && r <= 0x2069
	return reorders || unicode.IsControl(r) && r != '\n' && r != '\t'
}

// Line is Harmless for one line, with each run of spaces made one.
func Line(text string) string { return Harmless(strings.Join(strings.Fields(text), " ")) }
