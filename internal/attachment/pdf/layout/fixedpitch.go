package layout

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// widestIndent bounds the spaces written for one gap.
const widestIndent = 120

func (p piece) pitch() float64 { return p.Length / float64(utf8.RuneCountInString(p.Text)) }

// fixedPitchExtent returns how many rows from the first are set like a typewriter's, or 0.
// These are mostly code, whose spaces have meaning.
func fixedPitchExtent(rows []row) (extent int) {
	const leastWords, mostRowsToTell = 3, 40
	first := rows[0][0].longest()
	pitch, words := first.pitch(), map[string]bool{}
	if pitch < 0.4*first.Size || pitch > 0.7*first.Size {
		return 0
	}
	differs := func(s span) bool {
		return slices.ContainsFunc(s.pieces, func(p piece) bool {
			return math.Abs(p.Length-pitch*float64(utf8.RuneCountInString(p.Text))) > 0.15*pitch
		})
	}
	for ; extent < len(rows) && !slices.ContainsFunc(rows[extent], differs); extent++ {
		if extent > mostRowsToTell && len(words) < leastWords {
			return 0
		}
		// Digits are of one width in most fonts, so only letters tell.
		for _, s := range rows[extent] {
			for _, p := range s.pieces {
				if len(words) < leastWords && strings.ContainsFunc(p.Text, unicode.IsLetter) {
					words[p.Text] = true
				}
			}
		}
	}
	if extent < 2 || len(words) < leastWords {
		return 0
	}
	return extent
}

func (w *writer) fixedPitch(rows []row) {
	pitch, margin, leading := rows[0][0].longest().pitch(), rows[0][0].left, usualPitch(rows)
	for _, r := range rows {
		margin = min(margin, r[0].left)
	}
	for i, r := range rows {
		if i == 0 || startsParagraph(rows[i-1], r, leading) {
			w.paragraph()
		}
		at := margin
		for j, s := range r {
			spaces := min(int(math.Round((s.left-at)/pitch)), widestIndent)
			w.WriteString(strings.Repeat(" ", max(spaces, min(j, 1))) + s.text())
			at = s.right
		}
		w.WriteByte('\n')
	}
}
