package workflow

import (
	"errors"
	"maps"
	"slices"

	"github.com/expr-lang/expr/ast"

	"parley/internal/timeline"
)

var errTooLong = errors.New("a value is longer than 1 MB, or takes too much to make; work on a part at a time")

const (
	// meterName is a variable that no file can write.
	meterName = "a meter"
	// mostMade is how many bytes one expression may make on the way to its value.
	mostMade = 64 << 20
)

// metering has a meter see the text that the library's own budget misses, which a loop could grow without end.
type metering struct{ found bool }

// Visit implements ast.Visitor.
func (m *metering) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.BinaryNode:
		if n.Operator == "+" {
			*node = m.around(n)
		}
	case *ast.BuiltinNode:
		if slices.Contains([]string{"string", "upper", "lower", "fromBase64"}, n.Name) && len(n.Arguments) == 1 {
			n.Arguments[0] = m.around(n.Arguments[0])
		}
	case *ast.CallNode:
		if n.Callee.String() == "fromJSON" && len(n.Arguments) == 1 {
			n.Arguments[0] = m.around(n.Arguments[0])
		}
	}
}

func (m *metering) around(node ast.Node) ast.Node {
	m.found = true
	return &ast.CallNode{Callee: &ast.IdentifierNode{Value: meterName}, Arguments: []ast.Node{node}}
}

func withMeter(variables Variables) Variables {
	left := mostMade
	metered := Variables{meterName: func(value any) (any, error) {
		if left = leftAfter(left, value); left < 0 {
			return nil, errTooLong
		}
		return value, nil
	}}
	maps.Copy(metered, variables)
	return metered
}

func isTooLong(value any) bool { return leftAfter(timeline.MaxMessage, value) < 0 }

// leftAfter takes the least size of a value's text from left, and stops below 0. A small list may name one long text many times.
func leftAfter(left int, value any) int {
	switch value := value.(type) {
	case string:
		return left - len(value)
	case []string:
		for i := 0; i < len(value) && left >= 0; i++ {
			left -= len(value[i]) + 1
		}
	case []int:
		return left - len(value)
	case []any:
		for i := 0; i < len(value) && left >= 0; i++ {
			left = leftAfter(left-1, value[i])
		}
	case map[string]any:
		for name, field := range value {
			if left = leftAfter(left-len(name)-1, field); left < 0 {
				break
			}
		}
	}
	return left
}
