// Package clip cuts text at a number of bytes, and never within a character.
package clip

import (
	"strings"
	"unicode/utf8"
)

// Head returns valid text from the first size bytes.
func Head(text string, size int) string {
	return strings.ToValidUTF8(text[:min(len(text), size)], "")
}

// Tail returns valid text from the last size bytes.
func Tail(text string, size int) string {
	return strings.ToValidUTF8(text[max(0, len(text)-size):], "")
}

// Marked returns a text that fits as it is, and else its Head with an ellipsis.
func Marked(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return Head(text, size) + "…"
}

// Prefix is Head for a caller that reads on from where it ends. It drops no invalid byte,
// and so that the caller gets further, it does not step back below utf8.UTFMax bytes.
func Prefix(text string, size int) string {
	if len(text) <= size {
		return text
	}
	for size > utf8.UTFMax && !utf8.RuneStart(text[size]) {
		size--
	}
	return text[:size]
}
