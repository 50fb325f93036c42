package draw

import (
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"
	extension "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"parley/internal/prose"
)

// Markdown draws one text, again and again as it grows. Its zero value is ready.
type Markdown struct {
	theme Theme
	width int
	// done has the lines of the blocks that can no longer change, which end at settled.
	done    []Line
	settled string
}

// Lines parses only from the last blocks on, so that a frame costs the same however long the reply is.
func (m *Markdown) Lines(text string, theme Theme, width int) []Line {
	if theme != m.theme || width != m.width || !strings.HasPrefix(text, m.settled) {
		*m = Markdown{theme: theme, width: width}
	}
	rest := text[len(m.settled):]
	if prose.Tangled(rest) {
		return append(m.done[:len(m.done):len(m.done)], Wrap(width, Plain.Of(rest))...)
	}
	p := page{theme, []byte(rest)}
	lines, from := m.done[:len(m.done):len(m.done)], len(m.settled)
	// A definition may make a link of text in any other block.
	settles := !strings.Contains(rest, "]:")
	for block := prose.Parse(p.source).FirstChild(); block != nil; block = block.NextSibling() {
		// The last block may yet turn out to be part of the one before it.
		before := text[:from+strings.LastIndexByte(rest[:max(0, block.Pos())], '\n')+1]
		if settles && block.NextSibling() != nil && len(before) > len(m.settled) && strings.HasSuffix(before, "\n\n") {
			m.done, m.settled = lines, before
		}
		drawn := p.block(block, width)
		if len(lines) > 0 && len(drawn) > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, drawn...)
	}
	return lines
}

type page struct {
	Theme
	source []byte
}

// narrowest keeps deep nesting from squeezing its text to nothing.
const narrowest = 12

func (p page) block(node ast.Node, width int) []Line {
	switch node := node.(type) {
	case *ast.Heading:
		style := Bold
		if node.Level <= 2 {
			style += p.Accent
		}
		return Wrap(width, p.inlines(node, style)...)
	case *ast.Paragraph, *ast.TextBlock:
		return Wrap(width, p.inlines(node, Plain)...)
	case *ast.ThematicBreak:
		return []Line{{p.Muted.Of(strings.Repeat("─", width))}}
	case *ast.FencedCodeBlock:
		return p.code(node, string(node.Language(p.source)), width)
	case *ast.CodeBlock:
		return p.code(node, "", width)
	case *ast.Blockquote:
		return p.nested(node, p.Muted.Of("│ "), p.Muted.Of("│ "), width, true)
	case *ast.List:
		return p.list(node, width)
	case *extension.Table:
		return p.table(node, width)
	}
	return nil
}

func (p page) code(node ast.Node, language string, width int) []Line {
	return Indent(p.Code(string(node.Lines().Value(p.source)), language, width-2), Plain.Of("  "), Plain.Of("  "))
}

func (p page) nested(parent ast.Node, first, rest Span, width int, spaced bool) (lines []Line) {
	inner := width - Line{first}.Width()
	if inner < narrowest {
		first, rest, inner = Span{}, Span{}, width
	}
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		if spaced && len(lines) > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, p.block(child, inner)...)
	}
	if len(lines) == 0 {
		lines = []Line{nil}
	}
	return Indent(lines, first, rest)
}

func (p page) list(list *ast.List, width int) (lines []Line) {
	number := list.Start
	for item := list.FirstChild(); item != nil; item, number = item.NextSibling(), number+1 {
		marker := p.Muted.Of("• ")
		if list.IsOrdered() {
			marker.Text = fmt.Sprintf("%d. ", number)
		}
		if !list.IsTight && len(lines) > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, p.nested(item, marker, Plain.Of(strings.Repeat(" ", Line{marker}.Width())), width, !list.IsTight)...)
	}
	return lines
}

func (p page) inlines(parent ast.Node, style Style) (spans Line) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			text := node.Value(p.source)
			if !node.IsRaw() {
				text = unescaped(text)
			}
			if spans = append(spans, style.Of(string(text))); node.SoftLineBreak() || node.HardLineBreak() {
				spans = append(spans, Plain.Of("\n"))
			}
		case *ast.String:
			spans = append(spans, style.Of(string(node.Value)))
		case *ast.CodeSpan:
			spans = append(spans, p.inlines(node, style+p.Named)...)
		case *ast.Emphasis:
			spans = append(spans, p.inlines(node, style+[]Style{Italic, Bold}[node.Level-1])...)
		case *extension.Strikethrough:
			spans = append(spans, p.inlines(node, style+Struck)...)
		case *extension.TaskCheckBox:
			spans = append(spans, p.Muted.Of(map[bool]string{false: "[ ] ", true: "[x] "}[node.IsChecked]))
		case *ast.AutoLink:
			spans = append(spans, (style + Underline).Of(string(node.Label(p.source))))
		case *ast.Link:
			spans = append(spans, p.link(node, node.Destination, style)...)
		case *ast.Image:
			spans = append(spans, p.link(node, node.Destination, style)...)
		}
	}
	return spans
}

// unescaped leaves alone what follows a backslash, which might otherwise begin an entity.
func unescaped(text []byte) (plain []byte) {
	start := 0
	resolve := func(end int) {
		plain = append(plain, util.ResolveEntityNames(util.ResolveNumericReferences(text[start:end]))...)
	}
	for i := 0; i+1 < len(text); i++ {
		if text[i] == '\\' && util.IsPunct(text[i+1]) {
			resolve(i)
			plain, start, i = append(plain, text[i+1]), i+2, i+1
		}
	}
	resolve(len(text))
	return plain
}

// link shows its address, so that no label can pass for another.
func (p page) link(node ast.Node, destination []byte, style Style) Line {
	label, address := p.inlines(node, style+Underline), string(destination)
	if !prose.Opens(address) {
		return p.inlines(node, style)
	} else if len(label) == 1 && label[0].Text == address {
		return label
	}
	return append(label, p.Muted.Of(" ("+address+")"))
}
