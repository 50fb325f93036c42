package workflow

import (
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/types"
	"go.yaml.in/yaml/v3"

	"parley/internal/fault"
	"parley/internal/tool"
)

// stepFields has each kind's fields, from the one that names it.
var stepFields = [][]string{
	{string(Ask), "model", "instructions", "agent", "as"},
	{string(Call), "with", "as"},
	{string(If), "then", "else"},
	{string(For), "in", "do", "as"},
	{string(Approve), "as"},
	{string(Reply)},
}

func (r *reader) steps(node *yaml.Node) (steps []Step) {
	if node == nil {
		return nil
	} else if node.Kind != yaml.SequenceNode || len(node.Content) == 0 {
		r.note(node.Line, fault.New(fault.WantsSteps, "List steps here, each after a dash."))
		return nil
	}
	for _, entry := range node.Content {
		steps = append(steps, r.step(entry))
	}
	return steps
}

func (r *reader) step(node *yaml.Node) Step {
	has := func(name string) bool {
		for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
			if node.Content[i].Value == name {
				return true
			}
		}
		return false
	}
	kinds := slices.DeleteFunc(slices.Clone(stepFields), func(fields []string) bool { return !has(fields[0]) })
	if len(kinds) != 1 {
		const known = "ask, tool, if, for, approve, reply"
		r.note(node.Line, fault.New(fault.OneKind, "A step has exactly one of: %s.", known).With("known", known))
		return Step{}
	}
	known := kinds[0]
	if known[0] == string(Ask) && has("agent") {
		known = []string{string(Ask), "agent", "as"} // an agent has its own model and instructions
	}
	fields := r.fields(node, known...)
	s, main := Step{Kind: Kind(known[0]), Line: node.Line}, fields[known[0]]
	var unset any = ""
	switch s.Kind {
	case Ask:
		s.Text, s.Instructions, s.Model, s.Agent = r.template(main), r.template(fields["instructions"]), r.text(fields["model"]), r.agent(fields["agent"])
	case Call:
		s.Tool, s.With = r.call(main, fields["with"])
	case If:
		r.require(fields, s.Line, "then")
		s.Test, s.Then, s.Else = r.expression(main, expr.AsBool()), r.steps(fields["then"]), r.steps(fields["else"])
	case For:
		r.require(fields, s.Line, "in", "do")
		s.Test, s.Each = r.listOf(fields["in"]), r.declare(main, nil)
		s.Then, unset = r.steps(fields["do"]), []any{}
	case Approve:
		s.Text, unset = r.template(main), false
	case Reply:
		s.Text = r.template(main)
	}
	s.As = r.declare(fields["as"], unset)
	return s
}

// listOf takes an expression, or a list as YAML writes it.
func (r *reader) listOf(node *yaml.Node) Value {
	if node != nil && node.Kind == yaml.SequenceNode {
		return r.value(node)
	}
	return r.expression(node)
}

func (r *reader) agent(node *yaml.Node) string {
	name := r.text(node)
	if name != "" && r.known.Agent != nil {
		r.note(node.Line, r.known.Agent(name))
	}
	return name
}

func (r *reader) call(node, with *yaml.Node) (string, Value) {
	name, arguments := r.text(node), object{}
	if name != "" && r.known.Tool != nil {
		r.note(node.Line, r.known.Tool(name))
	}
	for field, value := range r.fields(with) {
		if arguments[field] = r.value(value); name == tool.RunCommand && field == "command" && (value.Kind != yaml.ScalarNode || strings.Contains(value.Value, "{{")) {
			r.note(value.Line, fault.New(fault.ValueAsCommand, "A shell would run a value in a command as code. Write the value to a file, and let a fixed command read that."))
		}
	}
	return name, arguments
}

// declare names a variable, whose type is that of its value while unset. With nil it may have any.
func (r *reader) declare(node *yaml.Node, unset any) string {
	name := r.text(node)
	if name == "" {
		return ""
	}
	var kind types.Type = types.Any
	if unset != nil {
		kind = types.TypeOf(unset)
	}
	if earlier := r.variables[name]; !isName(name) || earlier != nil && earlier != types.Any && reflect.TypeOf(r.unset[name]) != reflect.TypeOf(unset) {
		r.note(node.Line, badVariable(name))
	} else if earlier == nil {
		r.variables[name], r.unset[name] = kind, unset
	}
	return name
}

// isName leaves out the language's own words, such as "in" and "nil".
func isName(text string) bool {
	tree, err := parser.Parse(text)
	if err != nil || strings.ContainsFunc(text, func(c rune) bool { return !isOfName(c) }) {
		return false
	}
	_, is := tree.Node.(*ast.IdentifierNode)
	return is
}

func badVariable(name string) *fault.Error {
	return named(fault.BadVariable, "%q cannot name this value. Use letters, digits and underscores, and a name that no other sort of value has.", name)
}
