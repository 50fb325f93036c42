// Package layout turns the words scattered on a page into text: lines in reading order, column
// after column, and tables in Markdown. Every word comes out once. Distances are judged in ems.
package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Point is a place or a direction on a page, with y going up.
type Point struct{ X, Y float64 }

// Break is what parts a word from the next one drawn.
type Break uint8

// Gap is any white space. Space is one that the file holds as a character.
const (
	Nothing Break = iota
	Gap
	Space
)

// Word is a word or a piece of one.
type Word struct {
	Text string
	// Start is on the word's leading edge, halfway up the line. Along has length 1.
	Start, Along Point
	Length, Size float64
	Then         Break
	// Unmapped text is a font's own codes, which may or may not be Unicode.
	Unmapped bool
}

// End is the point across the word from Start.
func (w Word) End() Point {
	return Point{w.Start.X + w.Length*w.Along.X, w.Start.Y + w.Length*w.Along.Y}
}

// Unspaced tells whether a character is of a script that puts no spaces between words.
func Unspaced(char rune) bool {
	return char >= 0x2e80 && (char <= 0x312f || char >= 0xff00 && char <= 0xff9f || unicode.Is(unicode.Han, char))
}

// RightToLeft tells whether a character is a letter of Hebrew, Arabic or a script like them.
func RightToLeft(char rune) bool {
	return (char >= 0x590 && char <= 0x8ff || char >= 0xfb1d && char <= 0xfefc) && unicode.IsLetter(char)
}

// Clean returns text on one line, without control characters, and with letters in place of their display forms.
func Clean(text string) string {
	if !strings.ContainsFunc(text, func(char rune) bool { return char <= ' ' || char > '~' }) {
		return text
	}
	var clean strings.Builder
	for _, char := range text {
		switch {
		case unicode.IsSpace(char):
			clean.WriteByte(' ')
		case unicode.IsControl(char) || char == 0x200b || char == 0xfeff || char == 0xfffe || char == 0xffff:
		case char == 0xf0b7 || char == 0xf0a7: // the bullets of Symbol and Wingdings
			clean.WriteRune('•')
		case isDisplayForm(char):
			clean.WriteString(norm.NFKC.String(string(char)))
		default:
			clean.WriteRune(char)
		}
	}
	return strings.Join(strings.Fields(clean.String()), " ")
}

// isDisplayForm covers ligatures, Arabic and vertical forms, and the radicals that fonts share with ideographs.
func isDisplayForm(char rune) bool {
	return char >= 0x2e80 && char <= 0x2fdf || char >= 0xfb00 && char <= 0xfdff ||
		char >= 0xfe10 && char <= 0xfe19 || char >= 0xfe30 && char <= 0xfe48 || char >= 0xfe70 && char <= 0xfefc
}

func firstRune(text string) rune {
	char, _ := utf8.DecodeRuneInString(text)
	return char
}

func lastRune(text string) rune {
	char, _ := utf8.DecodeLastRuneInString(text)
	return char
}
