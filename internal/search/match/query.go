package match

import (
	"bytes"
	"cmp"
	"slices"
	"unicode/utf8"
)

// Query is terms that a text must all have.
type Query []term

type term struct {
	// parts follow each other, with a gap between.
	parts [][]byte
	// inside lets it begin within a word, and whole keeps it from ending within one.
	inside, whole bool
}

// Parse reads words and "quoted phrases". A quote is that only at the start of a word; nothing else is syntax.
func Parse(text string) (q Query) {
	words := wordsOf(text)
	for i := 0; i < len(words); i++ {
		first, quoted := bytes.CutPrefix(words[i], []byte(`"`))
		if !quoted || len(bytes.Trim(first, `"`)) == 0 {
			q = append(q, term{parts: words[i : i+1]})
			continue
		}
		phrase, start := term{}, i
		for words[i] = first; i < len(words); i++ {
			if words[i], phrase.whole = bytes.CutSuffix(words[i], []byte(`"`)); phrase.whole {
				break
			}
		}
		phrase.parts = slices.DeleteFunc(slices.Clone(words[start:min(i+1, len(words))]), func(part []byte) bool { return len(part) == 0 })
		q = append(q, phrase)
	}
	return q
}

// Literal matches a text as it stands, wherever that is.
func Literal(text string) Query {
	if words := wordsOf(text); len(words) > 0 {
		return Query{{parts: words, inside: true}}
	}
	return nil
}

func wordsOf(text string) [][]byte {
	return bytes.FieldsFunc(Fold(nil, text), func(r rune) bool { return classOf(r) == space })
}

// Clues returns tokens that every match has, and starts of others that it has.
func (q Query) Clues() (tokens, starts []string) {
	for _, t := range q {
		for i, part := range t.parts {
			first := true
			eachToken(part, func(token []byte, open bool) {
				r, size := utf8.DecodeRune(token)
				switch lone := classOf(r) == unspaced && size == len(token); {
				case lone && open && !first && classOf(lastRune(part[:len(part)-size])) == unspaced:
					// The pair before it says more.
				case open && (lone || i == len(t.parts)-1 && !t.whole):
					starts = append(starts, string(token))
				default:
					tokens = append(tokens, string(token))
				}
				first = false
			})
		}
	}
	slices.Sort(tokens)
	return slices.Compact(tokens), starts
}

// Matches reports whether a folded text has every term.
func (q Query) Matches(folded []byte) bool {
	return !slices.ContainsFunc(q, func(t term) bool { return t.next(folded, 0).End == 0 })
}

// Count returns how often the terms stand in a folded text.
func (q Query) Count(folded []byte) int { return len(q.spans(folded)) }

// Span is a run of bytes.
type Span struct{ Start, End int }

// Spans returns where the terms stand in a text, in order and not overlapping.
func (q Query) Spans(text string) []Span {
	spans := q.spans(Fold(nil, text))
	if len(spans) == 0 {
		return nil
	}
	origins := make([]int, 0, len(text)+1)
	fold(nil, text, &origins)
	origins = append(origins, len(text))
	var joined []Span
	for _, span := range spans {
		// It may end within what one character became.
		for origins[span.End] == origins[span.End-1] {
			span.End++
		}
		span = Span{origins[span.Start], origins[span.End]}
		if last := len(joined) - 1; last >= 0 && span.Start < joined[last].End {
			joined[last].End = max(joined[last].End, span.End)
		} else {
			joined = append(joined, span)
		}
	}
	return joined
}

func (q Query) spans(folded []byte) (all []Span) {
	for _, t := range q {
		for span := t.next(folded, 0); span.End > 0; span = t.next(folded, span.End) {
			all = append(all, span)
		}
	}
	slices.SortFunc(all, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	return all
}

// next is zero if there is no match from there on.
func (t term) next(folded []byte, from int) Span {
	for {
		at := bytes.Index(folded[from:], t.parts[0])
		if at < 0 {
			return Span{}
		}
		start := from + at
		if end := t.rest(folded, start+len(t.parts[0])); end > 0 && (t.inside || !withinWord(folded, start)) {
			return Span{start, end}
		}
		from = start + 1
	}
}

// rest returns the end of the other parts, or 0. Markdown's marks of emphasis count as part of a gap.
func (t term) rest(folded []byte, at int) int {
	for _, part := range t.parts[1:] {
		for spaced := false; !spaced || !bytes.HasPrefix(folded[at:], part); {
			r, size := utf8.DecodeRune(folded[at:])
			if blank := classOf(r) == space; blank {
				spaced = true
			} else if r != '*' && r != '_' && r != '`' && r != '~' {
				return 0
			}
			at += size
		}
		at += len(part)
	}
	if t.whole && withinWord(folded, at) {
		return 0
	}
	return at
}

func withinWord(folded []byte, at int) bool {
	after, _ := utf8.DecodeRune(folded[at:])
	return classOf(lastRune(folded[:at])) == word && classOf(after) == word
}

func lastRune(text []byte) rune {
	r, _ := utf8.DecodeLastRune(text)
	return r
}
