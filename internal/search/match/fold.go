// Package match says what a query matches, and under which tokens an index finds it.
//
// Text is compared folded: without case, accents or width. A word matches from its start.
// Scripts that have no spaces match anywhere, and every other character matches as itself.
package match

import (
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Version changes whenever Tokens could give another result.
const Version = "1 " + unicode.Version + " " + norm.Version

// folds has each cluster that has been folded, since that takes a hundred times longer than looking it up.
var folds sync.Map

// Fold appends the folded text to into.
func Fold(into []byte, text string) []byte { return fold(into, text, nil) }

// fold also appends to origins, for each byte that it writes, where that began in text.
func fold(into []byte, text string, origins *[]int) []byte {
	for at := 0; at < len(text); {
		start := at
		if c := text[at]; c < utf8.RuneSelf {
			if 'A' <= c && c <= 'Z' {
				c += 'a' - 'A'
			}
			into, at = append(into, c), at+1
		} else if r, size := utf8.DecodeRuneInString(text[at:]); isHan(r) {
			into, at = append(into, text[at:at+size]...), at+size
		} else {
			at += max(size, norm.NFKC.NextBoundaryInString(text[at:], true))
			into = append(into, foldCluster(text[start:at])...)
		}
		for origins != nil && len(*origins) < len(into) {
			*origins = append(*origins, start)
		}
	}
	return into
}

// plain has the letters whose accent Unicode does not take apart, and the marks that keyboards replace.
var plain = map[rune]rune{'ø': 'o', 'ł': 'l', 'đ': 'd', 'ı': 'i', '’': '\'', '‘': '\'', '“': '"', '”': '"'}

func foldCluster(cluster string) string {
	if known, ok := folds.Load(cluster); ok {
		return known.(string)
	}
	var kept []rune
	for _, r := range norm.NFKD.String(cases.Fold().String(norm.NFKD.String(cluster))) {
		// The marks of other scripts, such as the voicing of kana, make different letters.
		if accent := 0x300 <= r && r <= 0x36F; accent || unicode.In(r, unicode.Variation_Selector, unicode.Cf) {
			continue
		} else if plain[r] != 0 {
			r = plain[r]
		}
		kept = append(kept, r)
	}
	folded := norm.NFC.String(string(kept))
	// Longer ones are too many to keep.
	if utf8.RuneCountInString(cluster) == 1 {
		folds.Store(string([]byte(cluster)), folded)
	}
	return folded
}

func isHan(r rune) bool { return 0x4E00 <= r && r <= 0x9FFF }

type class uint8

const (
	space class = iota
	word
	// unspaced is a letter of a script that does not set its words apart.
	unspaced
	sign
)

var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

func classOf(r rune) class {
	switch {
	case 'a' <= r && r <= 'z' || '0' <= r && r <= '9':
		return word
	case r <= ' ' || r == 0x7F:
		return space
	case r < utf8.RuneSelf:
		return sign
	case isHan(r) || r == 'ー' || unicode.In(r, unspacedScripts...):
		return unspaced
	case unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
		return word
	case unicode.IsSpace(r) || unicode.IsControl(r):
		return space
	default:
		return sign
	}
}
