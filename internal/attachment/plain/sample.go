package plain

import (
	"bytes"
	"unicode/utf8"
)

const sampleSize = 8 << 10

// isMostlyUTF8 lets a quarter of the bytes beyond ASCII be broken. In other encodings most are.
func isMostlyUTF8(data []byte) bool {
	if utf8.Valid(data) {
		return true
	}
	beyond := 0
	for _, b := range data {
		beyond += int(b >> 7)
	}
	return 4*(len(data)-len(bytes.ToValidUTF8(data, nil))) <= beyond
}

// sampleOf returns the first words that are not ASCII, repeated if few, since the detector has no opinion
// on a few characters. It is blank if most only have an accent or an apostrophe, which can pass for Chinese.
func sampleOf(data []byte) []byte {
	const blank = " " // the detector panics on nothing
	sample, words, accented := []byte(blank), 0, 0
	for word := range bytes.FieldsFuncSeq(data, func(r rune) bool { return r < '0' }) {
		if len(sample) > sampleSize {
			break
		} else if !hasRun(word, 1) {
			continue
		}
		sample, words = append(append(sample, word[:min(len(word), sampleSize)]...), ' '), words+1
		if !hasRun(word, 2) && (word[0] < utf8.RuneSelf || len(word) > 2 && word[2] < utf8.RuneSelf) {
			accented++
		}
	}
	if 2*accented > words {
		return []byte(blank)
	}
	sample = sample[:min(len(sample), sampleSize)]
	return bytes.Repeat(sample, 1+1024/len(sample))
}

// hasRun reports whether so many bytes beyond ASCII stand in a row. A no-break space parts them.
func hasRun(data []byte, length int) bool {
	run := 0
	for _, b := range data {
		if run++; b < utf8.RuneSelf || b == 0xa0 {
			run = 0
		} else if run == length {
			return true
		}
	}
	return false
}
