package prose

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	table "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Plain returns the words that a reader sees, without marks of emphasis or the addresses behind links.
func Plain(markdown string) string {
	if !strings.ContainsAny(markdown, "*_`~[\\&#|") || Tangled(markdown) {
		return markdown
	}
	source := []byte(markdown)
	plain := make([]byte, 0, len(source))
	_ = ast.Walk(shownProse().Parser().Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			if node.Kind() == table.KindTableCell {
				plain = append(plain, '\t')
			} else if node.Type() == ast.TypeBlock && len(plain) > 0 && plain[len(plain)-1] != '\n' {
				plain = append(plain, '\n')
			}
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Text:
			words := node.Value(source)
			if !node.IsRaw() {
				words = util.UnescapePunctuations(util.ResolveEntityNames(util.ResolveNumericReferences(words)))
			}
			if plain = append(plain, words...); node.SoftLineBreak() || node.HardLineBreak() {
				plain = append(plain, '\n')
			}
		case *ast.String:
			plain = append(plain, node.Value...)
		case *ast.AutoLink:
			plain = append(plain, node.Label(source)...)
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			plain = append(plain, node.Lines().Value(source)...)
		}
		return ast.WalkContinue, nil
	})
	return strings.TrimSpace(string(plain))
}
