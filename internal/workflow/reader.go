package workflow

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/types"
	"go.yaml.in/yaml/v3"

	"parley/internal/fault"
	"parley/internal/protocol"
)

// reader turns YAML nodes into values, and gathers the mistakes.
type reader struct {
	known    Known
	mistakes []protocol.Mistake
	// variables are those that the steps so far have named.
	variables types.Map
	unset     map[string]any
}

func (r *reader) note(line int, wrong *fault.Error) {
	if wrong != nil {
		r.mistakes = append(r.mistakes, protocol.Mistake{Line: line, Fault: wrong})
	}
}

func named(code fault.Code, format, name string) *fault.Error {
	return fault.New(code, format, name).With("name", name)
}

func detailed(code fault.Code, format, detail string) *fault.Error {
	return fault.New(code, format, detail).With("detail", detail)
}

// fields returns a mapping's values by name. With none known, any name goes.
func (r *reader) fields(node *yaml.Node, known ...string) map[string]*yaml.Node {
	fields := map[string]*yaml.Node{}
	if node == nil || r.unquoted(node) {
		return fields
	} else if node.Kind != yaml.MappingNode {
		r.note(node.Line, fault.New(fault.WantsFields, "Write fields here, each as `name: value`."))
		return fields
	}
	for pair := range slices.Chunk(node.Content, 2) {
		switch name := pair[0].Value; {
		case known != nil && !slices.Contains(known, name):
			all := strings.Join(known, ", ")
			r.note(pair[0].Line, fault.New(fault.UnknownField, "There is no field %q here. There are: %s.", name, all).With("name", name).With("known", all))
		case fields[name] != nil:
			r.note(pair[0].Line, named(fault.RepeatedField, "%q stands twice. Remove one, or begin a new step with a dash.", name))
		default:
			fields[name] = pair[1]
		}
	}
	return fields
}

// unquoted notes a {{ value }} that YAML has taken for a mapping in a mapping.
func (r *reader) unquoted(node *yaml.Node) bool {
	is := node.Kind == yaml.MappingNode && len(node.Content) > 0 && node.Content[0].Kind == yaml.MappingNode
	if is {
		r.note(node.Line, errNeedsQuotes)
	}
	return is
}

var errNeedsQuotes = fault.New(fault.NeedsQuotes, "Put quotes around a value that begins with {{ or !.")

func (r *reader) require(fields map[string]*yaml.Node, line int, names ...string) {
	for _, name := range names {
		if fields[name] == nil {
			r.note(line, named(fault.MissingField, "Add the field %q.", name))
		}
	}
}

// text is "" for a field that is absent, or is wrong.
func (r *reader) text(node *yaml.Node) string {
	if node == nil || r.unquoted(node) {
		return ""
	} else if node.Kind != yaml.ScalarNode || node.Tag == "!!null" || strings.TrimSpace(node.Value) == "" {
		r.note(node.Line, fault.New(fault.WantsText, "Write some text here. Put quotes around it if it has a colon or a bracket."))
		return ""
	}
	return node.Value
}

// expression takes one with or without braces around it.
func (r *reader) expression(node *yaml.Node, options ...expr.Option) Expression {
	source := strings.TrimSpace(r.text(node))
	if source == "" {
		return Expression{}
	} else if strings.HasPrefix(source, "{{") && strings.HasSuffix(source, "}}") {
		source = source[2 : len(source)-2]
	}
	return r.compile(node.Line, source, options...)
}

func (r *reader) template(node *yaml.Node) (parts Template) {
	rest := r.text(node)
	if rest == "" {
		return nil
	}
	line := node.Line
	// Only in such a block is a line of the text a line of the file.
	countLines := func(string) {}
	if node.Style == yaml.LiteralStyle {
		line++
		countLines = func(passed string) { line += strings.Count(passed, "\n") }
	}
	for rest != "" {
		before, after, opens := strings.Cut(rest, "{{")
		if countLines(before); before != "" {
			parts = append(parts, literal{before})
		}
		if !opens {
			break
		}
		end := closing(after)
		if end < 0 {
			r.note(line, fault.New(fault.UnclosedValue, "Close {{ with }}."))
			break
		}
		parts, rest = append(parts, r.compile(line, after[:end])), after[end+2:]
		countLines(after[:end])
	}
	return parts
}

// closing finds the }} that ends an expression, which may have some in its own strings and maps.
func closing(text string) int {
	const mostTried = 8
	first := strings.Index(text, "}}")
	for at, tried := first, 0; at >= 0 && tried < mostTried; tried++ {
		if _, err := parser.Parse(text[:at]); err == nil {
			return at
		}
		next := strings.Index(text[at+1:], "}}")
		if at += 1 + next; next < 0 {
			break
		}
	}
	return first
}

func (r *reader) value(node *yaml.Node) Value {
	switch {
	case node.Kind == yaml.MappingNode:
		values := object{}
		for name, field := range r.fields(node) {
			values[name] = r.value(field)
		}
		return values
	case node.Kind == yaml.SequenceNode:
		var values list
		for _, entry := range node.Content {
			values = append(values, r.value(entry))
		}
		return values
	case node.Kind == yaml.AliasNode || strings.Contains(node.Value, "{{"):
		return r.template(node)
	}
	var value any = node.Value
	if (node.Tag == "!!bool" || node.Tag == "!!null" || isNumber(node)) && node.Decode(&value) != nil {
		value = node.Value
	}
	return literal{value}
}

// isNumber is false of 01234, which is a postcode more often than it is octal.
func isNumber(node *yaml.Node) bool {
	return (node.Tag == "!!int" || node.Tag == "!!float") && json.Valid([]byte(node.Value))
}

var lineBreak = regexp.MustCompile(`\r\n|[\n\r\x{85}\x{2028}\x{2029}]`)

// refuseTags finds each value that begins with !. YAML takes that for a tag and drops it, which would turn "! ok" into "ok".
func (r *reader) refuseTags(source string, root *yaml.Node) {
	var lines [][]rune
	for _, line := range lineBreak.Split(strings.TrimPrefix(source, "\uFEFF"), -1) {
		lines = append(lines, []rune(line))
	}
	for nodes := []*yaml.Node{root}; len(nodes) > 0; nodes = append(nodes[1:], nodes[0].Content...) {
		if n := nodes[0]; n.Line <= len(lines) && n.Column <= len(lines[n.Line-1]) && lines[n.Line-1][n.Column-1] == '!' {
			r.note(n.Line, errNeedsQuotes)
		}
	}
}
