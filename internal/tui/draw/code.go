package draw

import (
	"fmt"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v3"
	"github.com/alecthomas/chroma/v3/lexers"
)

// Past these, colouring would hold up the keys.
const (
	mostColoured = 24 << 10
	longestLine  = 1000
)

// lexersByName remembers misses too, since each tries every pattern of every language.
var lexersByName sync.Map

func lexerFor(name string) chroma.Lexer {
	found, known := lexersByName.Load(name)
	if !known {
		found = lexers.Get(name)
		lexersByName.Store(name, found)
	}
	lexer, _ := found.(chroma.Lexer)
	return lexer
}

// colour returns source as spans, for a language's or a file's name.
func (t Theme) colour(source, language string) []Span {
	plain := []Span{{Text: source}}
	if language == "" || len(source) > mostColoured || lexerFor(language) == nil {
		return plain
	}
	for line := range strings.Lines(source) {
		if len(line) > longestLine {
			return plain
		}
	}
	tokens, err := lexerFor(language).Tokenise(nil, source)
	if err != nil {
		return plain
	}
	var spans []Span
	var coloured strings.Builder
	for token := range tokens {
		spans = append(spans, t.styleOf(token.Type).Of(token.Value))
		coloured.WriteString(token.Value)
	}
	// A lexer may add a last newline, and must otherwise not change what is shown.
	if strings.TrimSuffix(coloured.String(), "\n") != strings.TrimSuffix(source, "\n") {
		return plain
	}
	return spans
}

func (t Theme) styleOf(token chroma.TokenType) Style {
	switch {
	case token.InCategory(chroma.Comment):
		return t.Muted
	case token.InCategory(chroma.Keyword):
		return t.Keyword
	case token.InSubCategory(chroma.LiteralNumber):
		return t.Number
	case token.InCategory(chroma.Literal):
		return t.Literal
	case token == chroma.GenericInserted:
		return t.Good
	case token == chroma.GenericDeleted:
		return t.Danger
	case token.InSubCategory(chroma.NameFunction), token.InSubCategory(chroma.NameBuiltin), token == chroma.NameTag, token == chroma.NameClass:
		return t.Named
	}
	return Plain
}

// Code returns highlighted source.
func (t Theme) Code(source, language string, width int) []Line {
	return Fold(width, t.colour(strings.ReplaceAll(source, "\r\n", "\n"), language)...)
}

// Diff returns the unified hunks of a file, highlighted and numbered.
func (t Theme) Diff(file, patch string, width int) (lines []Line) {
	const gutter = 5
	language := path.Base(file)
	if len(patch) > mostColoured {
		language = ""
	}
	var before, after int
	for row := range strings.Lines(patch) {
		row = strings.TrimRight(row, "\r\n")
		if strings.HasPrefix(row, "@@") {
			_, _ = fmt.Sscanf(row, "@@ -%d", &before)
			_, added, _ := strings.Cut(row, "+")
			if _, _ = fmt.Sscanf(added, "%d", &after); len(lines) > 0 {
				lines = append(lines, Line{t.Muted.Of("    ⋮")})
			}
			continue
		}
		sign, ground, number := Plain.Of("  "), Plain, strconv.Itoa(after)
		switch {
		case strings.HasPrefix(row, "+"):
			sign, ground, after, row = t.Good.Of("+ "), t.Added, after+1, row[1:]
		case strings.HasPrefix(row, "-"):
			sign, ground, number, before, row = t.Danger.Of("- "), t.Removed, strconv.Itoa(before), before+1, row[1:]
		case strings.HasPrefix(row, `\`):
			number = ""
		default:
			before, after, row = before+1, after+1, strings.TrimPrefix(row, " ")
		}
		spans := t.colour(row+"\n", language)
		if ground == Plain && sign.Style != Plain {
			spans = []Span{sign.Style.Of(row + "\n")}
		}
		for _, part := range Fold(width-gutter-3, spans...) {
			body := append(Line{sign}, part...).With(ground).Pad(width-gutter-1, ground)
			lines, number = append(lines, append(Line{t.Muted.Of(fmt.Sprintf("%*s ", gutter, number))}, body...).Fit(width)), ""
		}
	}
	return lines
}
