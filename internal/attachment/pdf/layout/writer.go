package layout

import (
	"slices"
	"strings"
	"unicode"
)

// mostDepth bounds the work on a page of countless columns.
const mostDepth = 12

// writer builds a page's text. What it holds always ends with a line's end.
type writer struct {
	strings.Builder
	words []Word
	// vocabulary holds the page's words in lower case, once a hyphen has to be judged.
	vocabulary map[string]bool
}

func (w *writer) region(spans []span, depth int) {
	rows := toRows(spans)
	if depth < mostDepth {
		if c := findColumns(rows); c.to > c.from {
			for _, part := range [][]span{slices.Concat(rows[:c.from]...), c.left, c.right, slices.Concat(rows[c.to:]...)} {
				w.region(part, depth+1)
			}
			return
		}
	}
	written := 0
	for at := 0; at < len(rows); at++ {
		if extent := fixedPitchExtent(rows[at:]); extent > 0 {
			w.lines(rows[written:at])
			w.fixedPitch(rows[at : at+extent])
			written = at + extent
			at = written - 1
			continue
		}
		extent := tableExtent(rows[at:])
		if extent < 2 {
			continue
		}
		start := at - headLines(rows[written:at], rows[at:at+extent])
		if cells := w.toCells(rows[start : at+extent]); len(cells) > 1 {
			w.lines(rows[written:start])
			w.table(cells)
			written = at + extent
			at = written - 1
		} else {
			at += extent / 8 // Trying again from every row of a long stretch would take quadratic time.
		}
	}
	w.lines(rows[written:])
}

func (w *writer) paragraph() {
	if w.Len() > 0 {
		w.WriteByte('\n')
	}
}

func (w *writer) lines(rows []row) {
	if len(rows) == 0 {
		return
	}
	w.paragraph()
	pitch, line := usualPitch(rows), rows[0].text()
	for i, r := range rows[1:] {
		next, apart := r.text(), startsParagraph(rows[i], r, pitch)
		if !apart && endsMidWord(line) {
			rest, after, _ := strings.Cut(next, " ")
			if line, next = w.joinLines(line, rest), after; next == "" {
				continue
			}
		}
		w.WriteString(withoutSoftHyphens(line) + "\n")
		if line = next; apart {
			w.paragraph()
		}
	}
	w.WriteString(withoutSoftHyphens(line) + "\n")
}

func startsParagraph(above, r row, pitch float64) bool {
	return r[0].y-above[0].y > 1.3*pitch*min(r[0].size, above[0].size)
}

// usualPitch returns the distance in ems between the lines of a paragraph.
func usualPitch(rows []row) float64 {
	var pitches []float64
	for i, r := range rows[1:] {
		if pitch := (r[0].y - rows[i][0].y) / r[0].size; pitch > 0.9 && pitch < 2.6 {
			pitches = append(pitches, pitch)
		}
	}
	if slices.Sort(pitches); len(pitches) < 2 {
		return 1.3
	}
	return pitches[len(pitches)/4]
}

func (r row) text() string {
	texts := make([]string, len(r))
	for i, s := range r {
		texts[i] = s.text()
	}
	orderRightToLeft(texts)
	return strings.Join(texts, " ")
}

const softHyphen, hyphens = "\u00ad", "-\u2010" + softHyphen

func withoutSoftHyphens(text string) string { return strings.ReplaceAll(text, softHyphen, "") }

func endsInHyphen(w Word) bool { return strings.ContainsRune(hyphens, lastRune(w.Text)) }

func endsMidWord(line string) bool {
	return strings.ContainsRune(hyphens, lastRune(line)) && unicode.IsLetter(lastRune(strings.TrimRight(line, hyphens)))
}

// joinLines makes one line of two, mending a word that was broken between them.
func (w *writer) joinLines(line, next string) string {
	switch {
	case line == "" || Unspaced(lastRune(line)) && Unspaced(firstRune(next)):
		return line + next
	case !endsMidWord(line):
		return line + " " + next
	}
	stem := strings.TrimRight(line, hyphens)
	tail, _, _ := strings.Cut(next, " ")
	if strings.HasSuffix(line, "-") && w.isCompound(stem[strings.LastIndexByte(stem, ' ')+1:], tail) {
		return line + next
	}
	return stem + next
}

// isCompound guesses whether the hyphen between head and tail is part of the spelling.
func (w *writer) isCompound(head, tail string) bool {
	if !unicode.IsLower(firstRune(tail)) || !unicode.IsLower(lastRune(head)) || strings.Contains(head+strings.TrimRight(tail, "-"), "-") || strings.ContainsAny(head, "/@") {
		return true
	}
	if w.vocabulary == nil {
		w.vocabulary = make(map[string]bool, len(w.words))
		for i, word := range w.words {
			if !slices.ContainsFunc(w.words[max(0, i-1):min(i+2, len(w.words))], endsInHyphen) {
				w.vocabulary[bare(word.Text)] = true
			}
		}
	}
	head, tail = bare(head), bare(tail)
	known := w.vocabulary
	return !known[head+tail] && (known[head+"-"+tail] || len(head) > 3 && len(tail) > 3 && known[head] && known[tail])
}

func bare(word string) string { return strings.ToLower(strings.TrimFunc(word, unicode.IsPunct)) }
