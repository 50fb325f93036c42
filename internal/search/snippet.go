package search

import (
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"parley/internal/protocol"
	"parley/internal/search/match"
)

// Bytes of a snippet before its first match, and after.
const lead, trail = 30, 240

// snippetOf returns one line around the first match.
func snippetOf(text string, terms match.Query) (string, []protocol.Span) {
	spans := terms.Spans(text)
	var first match.Span
	if len(spans) > 0 {
		first = spans[0]
	}
	start, end := max(0, first.Start-lead), min(len(text), first.End+trail)
	if gap := strings.IndexFunc(text[start:first.Start], unicode.IsSpace); start > 0 && gap >= 0 && gap < lead/2 {
		start += gap
	}
	for start > 0 && !utf8.RuneStart(text[start]) {
		start--
	}
	for end < len(text) && !utf8.RuneStart(text[end]) {
		end++
	}
	var line []rune
	if start > 0 {
		line = append(line, '…')
	}
	marks, units := []protocol.Span{}, len(line)
	for i, r := range text[start:end] {
		at := start + i
		if len(spans) > 0 && at == spans[0].Start {
			marks = append(marks, protocol.Span{Start: units, End: units})
		}
		marked := len(spans) > 0 && at >= spans[0].Start
		if at+utf8.RuneLen(r) >= endOf(spans) && marked {
			spans = spans[1:]
		}
		if unicode.IsSpace(r) || unicode.IsControl(r) {
			if r = ' '; len(line) == 0 || line[len(line)-1] == ' ' || line[len(line)-1] == '…' {
				continue
			}
		}
		if line, units = append(line, r), units+utf16.RuneLen(r); marked {
			marks[len(marks)-1].End = units
		}
	}
	snippet := strings.TrimSuffix(string(line), " ")
	if end < len(text) {
		snippet += "…"
	}
	return snippet, marks
}

func endOf(spans []match.Span) int {
	if len(spans) == 0 {
		return 0
	}
	return spans[0].End
}

// Marks returns where a query matches in each text, which must have all of it.
func Marks(marking protocol.Marking) ([][]protocol.Span, error) {
	terms := match.Parse(marking.Text)
	if marking.Inside {
		terms = match.Literal(marking.Text)
	}
	if err := checkLength(marking.Text); err != nil {
		return nil, err
	}
	all := make([][]protocol.Span, len(marking.Texts))
	for i, text := range marking.Texts {
		all[i] = []protocol.Span{}
		if !terms.Matches(match.Fold(nil, text)) {
			continue
		}
		at, units := 0, 0
		advance := func(to int) int {
			for _, r := range text[at:to] {
				units += utf16.RuneLen(r)
			}
			at = to
			return units
		}
		for _, span := range terms.Spans(text) {
			all[i] = append(all[i], protocol.Span{Start: advance(span.Start), End: advance(span.End)})
		}
	}
	return all, nil
}
