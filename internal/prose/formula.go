package prose

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// formula keeps maths as its source, which Markdown would rob of backslashes and underscores.
type formula struct{}

// longestFormula bounds the search for an end that may never come.
const longestFormula = 2000

func (formula) Trigger() []byte { return []byte{'\\', '$'} }

func (formula) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	span := ast.NewCodeSpan()
	if found := betweenDollars.FindSubmatch(line[:min(len(line), longestFormula)]); found != nil && isMaths(found[1]) {
		length := len(found[1]) + 2
		span.AppendChild(span, ast.NewRawTextSegment(segment.WithStop(segment.Start+length)))
		block.Advance(length)
		return span
	}
	var closer []byte
	for _, pair := range [][2]string{{`\(`, `\)`}, {`\[`, `\]`}, {"$$", "$$"}} {
		if bytes.HasPrefix(line, []byte(pair[0])) {
			closer = []byte(pair[1])
		}
	}
	for from, left := 2, longestFormula; closer != nil && left > 0; from = 0 {
		line, segment := block.PeekLine()
		if line == nil {
			break
		} else if at := bytes.Index(line[from:min(len(line), from+left)], closer); at >= 0 {
			span.AppendChild(span, ast.NewRawTextSegment(segment.WithStop(segment.Start+from+at+2)))
			block.Advance(from + at + 2)
			return span
		}
		span.AppendChild(span, ast.NewRawTextSegment(segment))
		block.AdvanceLine()
		left -= len(line)
	}
	return nil
}

// These tell maths from prices and shell variables as the view does, in markdown/parse/inlineMaths.ts.
var (
	betweenDollars = regexp.MustCompile(`^\$((?:\\.|[^\\$\x60\n])+)\$(?:[^\dA-Za-z{]|$)`)
	command        = regexp.MustCompile(`\\[A-Za-z]`)
	sentence       = regexp.MustCompile(`[，。、；]|(?i:[a-z]{3} [a-z]{3})`)
	spacedPrice    = regexp.MustCompile(`^\s+[\d.,]+\s+\w`)
	betweenPrices  = regexp.MustCompile(`^[,;)\]"]|(?:^|[^\\^_])[-/:,;="(]$|\]\(|^[\d.,]+\*\*|^\w+ [A-Za-z]{2,} `)
)

func isMaths(tex []byte) bool {
	signs, commands := bytes.ContainsAny(tex, "^_="), command.Match(tex)
	if !commands && (sentence.Match(tex) || !signs && bytes.ContainsFunc(tex, isCJK)) {
		return false
	} else if opens, closes := tex[0] == ' ', tex[len(tex)-1] == ' '; opens || closes {
		return opens && closes && (signs || commands) && !spacedPrice.Match(tex)
	}
	return !betweenPrices.Match(tex)
}
