package builtin

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/JohannesKaufmann/dom"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"
)

// maxMarkdownWork is the weight past which a page is given as plain text.
const maxMarkdownWork = 200_000

// readable returns a page's title, its address and its content as Markdown.
func readable(ctx context.Context, page string, address *url.URL) (string, error) {
	document, err := html.Parse(strings.NewReader(page))
	if err != nil {
		return "", fmt.Errorf("parse the page: %w", err)
	}
	title, linkBase := "", address
	if node := firstElement(document, "title"); node != nil {
		title = oneLine(dom.CollectText(node), 300)
	}
	if node := firstElement(document, "base"); node != nil {
		if parsed, err := address.Parse(dom.GetAttributeOr(node, "href", "")); err == nil && isWeb(parsed) {
			linkBase = parsed
		}
	}
	prune(document)
	content := plainText(document)
	if escapingWeight(content)+weight(document, 0, len(linkBase.String())) <= maxMarkdownWork {
		if content, err = markdown(ctx, document, linkBase); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("Title: %s\nAddress: %s\n\n%s", cmp.Or(title, "(none)"), address,
		cmp.Or(strings.TrimSpace(content), "The page has no text. It may need scripts, which are not run.")), nil
}

func firstElement(document *html.Node, name string) *html.Node {
	for node := range document.Descendants() {
		if node.Type == html.ElementNode && node.Namespace == "" && node.Data == name {
			return node
		}
	}
	return nil
}

// prune removes what a reader does not read.
func prune(parent *html.Node) {
	for _, node := range dom.AllChildNodes(parent) {
		if isClutter(node) {
			parent.RemoveChild(node)
		} else {
			prune(node)
		}
	}
}

func isClutter(node *html.Node) bool {
	switch dom.NodeName(node) {
	case "#comment", "head", "script", "style", "noscript", "template", "svg", "iframe", "nav", "select":
		return true
	case "img":
		return dom.GetAttributeOr(node, "alt", "") == "" || strings.HasPrefix(dom.GetAttributeOr(node, "src", ""), "data:")
	}
	return false
}

// weight estimates the work of writing Markdown, which can far exceed a page's
// size: indents repeat on every line, tables are filled out and links made whole.
func weight(node *html.Node, indents, linkLength int) int {
	total := 1 + indents*strings.Count(node.Data, "\n")/8 + indents/4
	switch dom.NodeName(node) {
	case "li", "blockquote":
		indents++
	case "a", "img":
		total += linkLength / 100
	case "table":
		total += tableCells(node) / 4
	}
	for child := node.FirstChild; child != nil && total <= maxMarkdownWork; child = child.NextSibling {
		total += weight(child, indents, linkLength)
	}
	return total
}

// escapingWeight allows for the converter searching the text again at each of these marks.
func escapingWeight(text string) int {
	marks := strings.Count(text, "[") + strings.Count(text, "`")
	return marks * (len(text) / 10_000)
}

func tableCells(grid *html.Node) int {
	span := func(cell *html.Node, name string) int {
		count, _ := strconv.Atoi(dom.GetAttributeOr(cell, name, ""))
		return min(max(count, 1), maxMarkdownWork*4)
	}
	rows, widest, tallest, spanned := 0, 0, 0, 0
	for row := range grid.Descendants() {
		if dom.NodeName(row) != "tr" {
			continue
		}
		width := 0
		for cell := range row.ChildNodes() {
			if cell.Type == html.ElementNode {
				across, down := span(cell, "colspan"), span(cell, "rowspan")
				width, tallest, spanned = width+across, max(tallest, down), spanned+across*down
			}
		}
		rows, widest = rows+1, max(widest, width)
	}
	return max((rows+tallest)*widest, spanned)
}

// markdown gives up when ctx ends, which the converter itself does not.
func markdown(ctx context.Context, document *html.Node, linkBase *url.URL) (string, error) {
	var (
		content []byte
		err     error
	)
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			// A stranger's page must not end the runtime.
			if cause := recover(); cause != nil {
				err = fmt.Errorf("convert the page: %v", cause)
			}
		}()
		content, err = converter.NewConverter(converter.WithPlugins(
			base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), strikethrough.NewStrikethroughPlugin(),
			table.NewTablePlugin(table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal), table.WithNewlineBehavior(table.NewlineBehaviorPreserve)),
		)).ConvertNode(document, converter.WithDomain(linkBase.String()))
	}()
	select {
	case <-done:
		return string(content), err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func plainText(document *html.Node) string {
	var text strings.Builder
	for node := range document.Descendants() {
		switch name := dom.NodeName(node); {
		case node.Type == html.TextNode:
			text.WriteString(node.Data)
		case name == "td" || name == "th":
			text.WriteString(" | ")
		case name == "tr" || name == "br" || dom.NameIsBlockNode(name):
			text.WriteByte('\n')
		}
	}
	var lines []string
	for line := range strings.Lines(text.String()) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}
