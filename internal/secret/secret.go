// Package secret finds keys, tokens and passwords in text, and masks them.
//
// It goes by their looks, and by the values that it is given. Its time is in step with the text's length.
package secret

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Mask stands in for a secret of any length.
const Mask = "••••••"

// shortestHeld keeps a stand-in key such as "none" from masking ordinary words.
const shortestHeld = 6

// span is the bytes of a text from one offset up to another.
type span struct{ from, to int }

// Masker hides what looks like a secret, and the values that it holds. Its zero value holds none.
type Masker struct{ held []string }

// Holding returns a masker that also hides these values, whatever they look like.
func Holding(values ...string) Masker {
	var m Masker
	for line := range strings.Lines(strings.Join(values, "\n")) {
		if line = strings.TrimSpace(line); len(line) >= shortestHeld {
			m.held = append(m.held, line)
		}
	}
	return m
}

// spans returns the secrets of a text in order, with those that touch joined.
func (m Masker) spans(text string) (joined []span) {
	all := slices.Concat(tokensIn(text), valuesIn(text), argumentsIn(text), blocksIn(text))
	for _, value := range m.held {
		for at := range occurrences(text, value) {
			all = append(all, span{at, at + len(value)})
		}
	}
	slices.SortFunc(all, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	for _, s := range all {
		if last := len(joined) - 1; last >= 0 && s.from <= joined[last].to {
			joined[last].to = max(joined[last].to, s.to)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

func occurrences(text, part string) func(func(int) bool) {
	return func(yield func(int) bool) {
		for from := 0; ; from += len(part) {
			at := strings.Index(text[from:], part)
			if from += at; at < 0 || !yield(from) {
				return
			}
		}
	}
}

// Find returns the secrets of a text.
func (m Masker) Find(text string) (found []string) {
	for _, s := range m.spans(text) {
		found = append(found, text[s.from:s.to])
	}
	return found
}

// Text returns a text with its secrets masked.
func (m Masker) Text(text string) string {
	spans := m.spans(text)
	if len(spans) == 0 {
		return text
	}
	var masked strings.Builder
	done := 0
	for _, s := range spans {
		masked.WriteString(text[done:s.from] + Mask)
		done = s.to
	}
	return masked.String() + text[done:]
}

var cutShort = regexp.MustCompile(`[!-~]+…$`)

// Title is Text for the start of a longer text, whose … may have cut a secret too short to be known.
func (m Masker) Title(title string) string {
	return cutShort.ReplaceAllStringFunc(m.Text(title), func(end string) string {
		word := strings.TrimSuffix(end, "…")
		begins := func(value string) bool { return len(word) >= 4 && strings.Contains(word, value[:4]) }
		if len(word) >= 12 && !readsAsWords(word) || slices.ContainsFunc(m.held, begins) {
			return Mask + "…"
		} else if sign := strings.LastIndexAny(word, "=:") + 1; sign > 0 && sign < len(word) && word[sign] != '/' {
			return word[:sign] + Mask + "…"
		}
		return end
	})
}
