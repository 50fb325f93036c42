// Package prose reads the Markdown that models write, as the view shows it.
package prose

import (
	"io"
	"regexp"
	"slices"
	"strings"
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
	// commonProse reads Markdown as most programs do, plainProse as those without tables, and shownProse as Parley's view does.
	commonProse = sync.OnceValue(func() goldmark.Markdown {
		return newProse(newParser(parser.LinkReferenceParagraphTransformer, parser.NewEmphasisParser()))
	})
	plainProse = sync.OnceValue(func() parser.Parser { return newParser(parser.LinkReferenceParagraphTransformer) })
	shownProse = sync.OnceValue(func() goldmark.Markdown {
		return newProse(newParser(webDefinitions{}, cjkEmphasis{parser.NewEmphasisParser()}, formula{}))
	})
)

func newProse(p parser.Parser) goldmark.Markdown {
	return goldmark.New(goldmark.WithParser(p), goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithHardWraps()))
}

// newParser has none for HTML, which therefore stays text.
func newParser(definitions parser.ParagraphTransformer, more ...parser.InlineParser) parser.Parser {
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
	return parser.NewParser(parser.WithBlockParsers(blocks...), parser.WithInlineParsers(inline...), parser.WithParagraphTransformers(util.Prioritized(definitions, 100)))
}

// webDefinitions is narrower than CommonMark, where footnotes and lines like "[1]: 說明" would vanish as definitions.
type webDefinitions struct{}

var definition = regexp.MustCompile(`^\s*\[([^^\[\]][^\[\]]*)\]:[ \t]*<?((?i:https?://|mailto:)[^\s<>]+)>?(?:[ \t]+["'(](.*)["')])?\s*$`)

func (webDefinitions) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	for lines := paragraph.Lines(); lines.Len() > 0; lines.SetSliced(1, lines.Len()) {
		line := lines.At(0)
		parts := definition.FindSubmatch(line.Value(reader.Source()))
		if parts == nil {
			return
		}
		pc.AddReference(parser.NewReference(parts[1], parts[2], parts[3]))
	}
	paragraph.Parent().ReplaceChild(paragraph.Parent(), paragraph, ast.NewTextBlock())
}

// Render writes HTML that loads nothing, and links only to what opens in a browser or a mail program.
func Render(to io.Writer, source []byte) error {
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
			if node.AutoLinkType == ast.AutoLinkURL && !Opens(string(node.URL(source))) {
				node.Parent().ReplaceChild(node.Parent(), node, ast.NewString(node.Label(source)))
			}
		}
	}
	return shownProse().Renderer().Render(to, source, document)
}

func disarm(link *ast.Link) {
	if parent := link.Parent(); !Opens(string(link.Destination)) {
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

// Opens is true of the addresses that may be links.
func Opens(address string) bool {
	scheme, _, found := strings.Cut(address, ":")
	return found && slices.Contains([]string{"http", "https", "mailto"}, strings.ToLower(scheme))
}
