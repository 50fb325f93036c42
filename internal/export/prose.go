package export

import (
	"bytes"
	"io"
	"sync"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	// commonProse reads Markdown as other programs do, and shownProse as Parley's view does.
	commonProse = sync.OnceValue(func() goldmark.Markdown { return newProse(parser.NewEmphasisParser()) })
	shownProse  = sync.OnceValue(func() goldmark.Markdown { return newProse(cjkEmphasis{parser.NewEmphasisParser()}, formula{}) })
)

// newProse has no parser for HTML, which therefore stays text.
func newProse(more ...parser.InlineParser) goldmark.Markdown {
	inline := []util.PrioritizedValue{
		util.Prioritized(parser.NewCodeSpanParser(), 100), util.Prioritized(parser.NewLinkParser(), 200), util.Prioritized(parser.NewAutoLinkParser(), 300),
	}
	for _, p := range more {
		inline = append(inline, util.Prioritized(p, 500))
	}
	var blocks []util.PrioritizedValue
	for _, block := range parser.DefaultBlockParsers() {
		if block.Value != parser.NewHTMLBlockParser() {
			blocks = append(blocks, block)
		}
	}
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(blocks...), parser.WithInlineParsers(inline...), parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		)),
		goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithHardWraps()),
	)
}

// renderProse writes HTML that loads nothing, and links only to what opens in a browser or a mail program.
func renderProse(to io.Writer, source []byte) error {
	document := shownProse().Parser().Parse(text.NewReader(source))
	for _, node := range descendants(document) {
		switch node := node.(type) {
		case *ast.Image:
			link := ast.NewLink()
			if link.Destination = node.Destination; !node.HasChildren() {
				link.AppendChild(link, ast.NewString(node.Destination))
			}
			for child := node.FirstChild(); child != nil; child = node.FirstChild() {
				link.AppendChild(link, child)
			}
			node.Parent().ReplaceChild(node.Parent(), node, link)
			disarm(link)
		case *ast.Link:
			disarm(node)
		case *ast.AutoLink:
			if node.AutoLinkType == ast.AutoLinkURL && !opens(string(node.URL(source))) {
				node.Parent().ReplaceChild(node.Parent(), node, ast.NewString(node.Label(source)))
			}
		}
	}
	return shownProse().Renderer().Render(to, source, document)
}

func disarm(link *ast.Link) {
	if parent := link.Parent(); !opens(string(link.Destination)) {
		for child := link.FirstChild(); child != nil; child = link.FirstChild() {
			parent.InsertBefore(parent, link, child)
		}
		parent.RemoveChild(parent, link)
	}
}

func descendants(root ast.Node) (all []ast.Node) {
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			all = append(all, node)
		}
		return ast.WalkContinue, nil
	})
	return all
}

// cjkEmphasis lets a Chinese, Japanese or Korean character stand where CommonMark
// wants a space, or else **提醒：**請 would keep its asterisks.
type cjkEmphasis struct{ parser.InlineParser }

func (p cjkEmphasis) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	node := p.InlineParser.Parse(parent, block, pc)
	if run, ok := node.(*parser.Delimiter); ok && run.Char == '*' {
		after := ' '
		if rest, _ := block.PeekLine(); len(rest) > 0 && block.PrecendingCharacter() == '*' {
			after = util.ToRune(rest, 0)
		}
		if isCJK(before) || isCJK(after) {
			run.CanOpen, run.CanClose = !unicode.IsSpace(after), !unicode.IsSpace(before)
		}
	}
	return node
}

func isCJK(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo) ||
		r >= 0x3001 && r <= 0x303f || r >= 0xff01 && r <= 0xff65
}

// formula keeps maths as its source, which Markdown would rob of backslashes and underscores.
type formula struct{}

// longestFormula bounds the search for an end that may never come.
const longestFormula = 2000

func (formula) Trigger() []byte { return []byte{'\\', '$'} }

func (formula) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	var closer []byte
	for _, pair := range [][2]string{{`\(`, `\)`}, {`\[`, `\]`}, {"$$", "$$"}} {
		if bytes.HasPrefix(line, []byte(pair[0])) {
			closer = []byte(pair[1])
		}
	}
	span := ast.NewCodeSpan()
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
