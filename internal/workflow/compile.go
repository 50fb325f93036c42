package workflow

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/types"

	"parley/internal/fault"
)

// fromJSON keeps whole numbers whole, where the library's would round a long id.
var fromJSON = expr.Function("fromJSON", func(text ...any) (any, error) { return Decode(fmt.Sprint(text[0])) }, new(func(string) any))

func (r *reader) compile(line int, source string, options ...expr.Option) Expression {
	source = strings.TrimSpace(source)
	// The library copies each variable that it is given, for each expression.
	mentioned := types.Map{}
	for word := range strings.FieldsFuncSeq(source, func(c rune) bool { return !isOfName(c) }) {
		if kind := r.variables[word]; kind != nil {
			mentioned[word] = kind
		}
	}
	used := names{}
	program, err := expr.Compile(source, append(options, expr.Env(mentioned), fromJSON, expr.Patch(used))...)
	for name, declared := range used {
		// The library lets a function's name, such as date, pass for a variable that is nil.
		if _, isFunction := builtin.Index[name]; err == nil && isFunction && !declared && mentioned[name] == nil {
			err = fmt.Errorf("unknown name %s", name)
		}
	}
	// Apart, since a meter hides the types that the first pass checks.
	var meter metering
	if err == nil {
		checked := program.Node()
		if ast.Walk(&checked, &meter); meter.found {
			mentioned[meterName] = types.TypeOf(withMeter(nil)[meterName])
			program, err = expr.Compile(source, expr.Env(mentioned), fromJSON, expr.Patch(&meter))
		}
	}
	if err != nil {
		r.note(line, detailed(fault.BadExpression, "The expression is not valid: %s.", briefly(err).Error()))
	}
	return Expression{source, program, meter.found}
}

// names are those in an expression, and true for one that it declares or calls.
type names map[string]bool

// Visit implements ast.Visitor.
func (n names) Visit(node *ast.Node) {
	switch node := (*node).(type) {
	case *ast.IdentifierNode:
		if _, seen := n[node.Value]; !seen {
			n[node.Value] = false
		}
	case *ast.VariableDeclaratorNode:
		n[node.Name] = true
	case *ast.CallNode:
		n[node.Callee.String()] = true
	}
}

func isOfName(c rune) bool { return c == '_' || unicode.IsLetter(c) || unicode.IsDigit(c) }
