package workflow

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/types"
	"go.yaml.in/yaml/v3"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/tool/schema"
)

// Known says what is wrong with the name of an agent or a tool, if anything. Either may be nil.
type Known struct {
	Agent, Tool func(name string) *fault.Error
}

// Parse returns a program, which is whole only if there are no mistakes. They come in the order of their lines.
func Parse(source string, known Known) (Program, []protocol.Mistake) {
	r := &reader{known: known, variables: types.Map{}, unset: map[string]any{}}
	var p Program
	if root := r.document(source); root != nil {
		r.refuseTags(source, root)
		p = r.program(root)
	}
	slices.SortStableFunc(r.mistakes, func(a, b protocol.Mistake) int { return a.Line - b.Line })
	return p, r.mistakes
}

// Refuse is the error for a file with mistakes, and has a line for each.
func Refuse(mistakes []protocol.Mistake) error {
	var lines []string
	for _, mistake := range mistakes {
		lines = append(lines, "line "+itoa(mistake.Line)+": "+mistake.Fault.Message)
	}
	return fault.New(fault.BadWorkflow, "The workflow has mistakes, and was not saved.\n%s", strings.Join(lines, "\n")).
		With("line", itoa(mistakes[0].Line)).With("detail", mistakes[0].Fault.Message)
}

var yamlError = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?(.*)`)

func (r *reader) document(source string) *yaml.Node {
	if len(source) > MaxSource {
		r.note(1, fault.New(fault.WorkflowTooBig, "A workflow's file has at most 256 KB. Use `for` in place of repeated steps.").With("most", "256 KB"))
		return nil
	}
	var document, another yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(source))
	err := decoder.Decode(&document)
	if errors.Is(err, io.EOF) {
		return &yaml.Node{Kind: yaml.MappingNode, Line: 1, Column: 1}
	} else if err == nil {
		if err = decoder.Decode(&another); err == nil && another.Content[0].Tag != "!!null" {
			err = errors.New("line " + itoa(another.Line) + ": a file holds one workflow")
		}
	}
	if err == nil || errors.Is(err, io.EOF) {
		return document.Content[0]
	}
	parts := yamlError.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	r.note(faultyLine(source, line), detailed(fault.NotYAML, "This is not valid YAML: %s. Check the indent, and put quotes around text that has a colon or begins with {{.", parts[2]))
	return nil
}

// faultyLine finds the line that breaks a file. The library names where the enclosing block began, if any.
func faultyLine(source string, from int) int {
	lines := strings.SplitAfter(source, "\n")
	message := func(count int) string {
		err := yaml.Unmarshal([]byte(strings.Join(lines[:count], "")), new(yaml.Node))
		if err == nil {
			return ""
		}
		return yamlError.FindStringSubmatch(err.Error())[2]
	}
	low, high := max(1, min(from, len(lines))), len(lines)
	whole := message(high)
	for low < high && whole != "" {
		if middle := (low + high) / 2; message(middle) == whole {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

func (r *reader) program(root *yaml.Node) Program {
	top := r.fields(root, "name", "description", "tool", "trigger", "inputs", "steps")
	p := Program{Description: r.text(top["description"]), ToolCode: r.text(top["tool"]), Unset: r.unset, Lines: map[string]int{}, Inputs: []agent.Input{}}
	if root.Kind != yaml.MappingNode {
		return p
	}
	for name, node := range top {
		p.Lines[name] = node.Line
	}
	r.require(top, root.Line, "name", "steps")
	if name := r.text(top["name"]); name != "" {
		var err error
		if p.Name, err = agent.CleanName(name); err != nil {
			r.note(p.Lines["name"], fault.From(err))
		}
	}
	if p.ToolCode != "" {
		r.note(p.Lines["tool"], CheckCode(p.ToolCode, maxToolCode))
	}
	if trigger := top["trigger"]; trigger != nil {
		fields := r.fields(trigger, "agent_conversation")
		r.require(fields, trigger.Line, "agent_conversation")
		p.Trigger = r.agent(fields["agent_conversation"])
		p.Inputs = append(p.Inputs, agent.Input{Name: MessageInput, Type: agent.TextInput})
		r.variables[MessageInput], r.unset[MessageInput] = types.String, ""
	} else if top["tool"] == nil {
		r.require(top, root.Line, "tool")
	}
	if inputs := top["inputs"]; inputs != nil && len(r.fields(inputs)) > 0 {
		for pair := range slices.Chunk(inputs.Content, 2) {
			input := r.input(pair[0], pair[1])
			if p.Inputs = append(p.Inputs, input); top["trigger"] != nil && input.Default == "" {
				r.note(pair[0].Line, named(fault.NeedsDefault, "A conversation gives only `message`, so give %q a default.", input.Name))
			}
		}
	}
	p.Steps = r.steps(top["steps"])
	return p
}

var inputTypes = map[string]agent.InputType{
	"text": agent.TextInput, "string": agent.TextInput, "number": agent.NumberInput, "integer": agent.IntegerInput, "boolean": agent.BooleanInput, "list": agent.ListInput,
}

func (r *reader) input(name, node *yaml.Node) agent.Input {
	fields := map[string]*yaml.Node{"type": node}
	if node.Kind == yaml.MappingNode {
		fields = r.fields(node, "type", "description", "default")
		r.require(fields, name.Line, "type")
	}
	typeName := r.text(fields["type"])
	input := agent.Input{Name: name.Value, Type: inputTypes[typeName], Description: r.text(fields["description"])}
	if input.Type == "" && typeName != "" {
		const known = "text, number, integer, boolean, list"
		r.note(fields["type"].Line, fault.New(fault.BadType, "Give one of these types: %s.", known).With("known", known))
	}
	if usual := fields["default"]; usual != nil && input.Type != "" {
		var value any
		if usual.Kind == yaml.ScalarNode && (input.Type == agent.TextInput || input.Type != agent.BooleanInput && !isNumber(usual)) {
			value = usual.Value
		} else if usual.Decode(&value) != nil {
			value = nil
		}
		input.Default, _ = Encode(value)
		given, _ := Encode(map[string]any{input.Name: value})
		if schema.Check(agent.SchemaOf([]agent.Input{input}), json.RawMessage(given)) != nil || input.Default == "" {
			r.note(usual.Line, fault.New(fault.BadDefault, "The default is not of the input's type."))
		}
	}
	if r.variables[name.Value] != nil {
		r.note(name.Line, badVariable(name.Value))
	} else {
		r.declare(name, map[agent.InputType]any{agent.TextInput: "", agent.BooleanInput: false}[input.Type])
	}
	return input
}
