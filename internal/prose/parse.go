package prose

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// Parse reads Markdown as the view does. Check first that it is not Tangled.
func Parse(source []byte) ast.Node { return shownProse().Parser().Parse(text.NewReader(source)) }
