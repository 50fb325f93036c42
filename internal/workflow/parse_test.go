package workflow

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
)

const head = "name: A\ntool: a\ninputs:\n  x: text\nsteps:\n"

func TestEachMistakeHasItsLine(t *testing.T) {
	known := Known{Tool: func(name string) *fault.Error {
		if name == "nope" {
			return fault.New(fault.UnknownTool, "no")
		}
		return nil
	}}
	for _, c := range []struct {
		source string
		line   int
		code   fault.Code
	}{
		{"", 1, fault.MissingField},
		{"just words", 1, fault.WantsFields},
		{"name: A\nsteps: [reply: x]", 1, fault.MissingField},
		{"name: A\ntool: Not A Code\nsteps: [reply: x]", 2, fault.BadCode},
		{"name: A\nname: B\ntool: a\nsteps: [reply: x]", 2, fault.RepeatedField},
		{"name: A\ntool: a\nsteps: []", 3, fault.WantsSteps},
		{"name: A\ntool: a\ninputs:\n  x: colour\nsteps: [reply: x]", 4, fault.BadType},
		{"name: A\ntool: a\ninputs:\n  x:\n    type: integer\n    default: 1.5\nsteps: [reply: x]", 6, fault.BadDefault},
		{"name: A\ntrigger: {agent_conversation: B}\ninputs:\n  x: text\nsteps: [reply: x]", 4, fault.NeedsDefault},
		{head + "- reply: x\n- reply: a: b\n- reply: y", 7, fault.NotYAML},
		{head + "- reply: x\n- ask: x\n as: y\n- reply: y", 8, fault.NotYAML},
		{head + "- reply: x\n\t- reply: y", 7, fault.NotYAML},
		{head + "- reply: x\n---\nname: B", 7, fault.NotYAML},
		{head + "- reply: {{ x }}", 6, fault.NeedsQuotes},
		{head + "- tool: t\n  with:\n    a: {{ x }}", 8, fault.NeedsQuotes},
		{head + "- if: ! (x == '字')\n  then: [reply: x]", 6, fault.NeedsQuotes},
		{head + "- {then: [reply: 字], if: !true }", 6, fault.NeedsQuotes},
		{head + "- reply: on {{ date }}", 6, fault.BadExpression},
		{head + "- reply:", 6, fault.WantsText},
		{head + "- reply: &a x\n- reply: *a", 7, fault.WantsText},
		{head + "- say: x", 6, fault.OneKind},
		{head + "- ask: x\n  reply: y", 6, fault.OneKind},
		{head + "- ask: x\n  agent: B\n  model: m", 8, fault.UnknownField},
		{head + "- if: x == 'a'", 6, fault.MissingField},
		{head + "- if: x\n  then: [reply: x]", 6, fault.BadExpression},
		{head + "- reply: |\n    {{ x }}\n\n    {{ y }}", 9, fault.BadExpression},
		{head + "- reply: '{{ y }}'\n- ask: x\n  as: y", 6, fault.BadExpression},
		{head + "- reply: a {{ x", 6, fault.UnclosedValue},
		{head + "- ask: x\n  as: my-name", 7, fault.BadVariable},
		{head + "- approve: x\n  as: x", 7, fault.BadVariable},
		{head + "- tool: nope", 6, fault.UnknownTool},
		{head + "- tool: run_command\n  with:\n    command: echo {{ x }}", 8, fault.ValueAsCommand},
		{head + "- tool: run_command\n  with:\n    command: ['{{ x }}']", 8, fault.ValueAsCommand},
		{strings.Repeat("#", MaxSource+1), 1, fault.WorkflowTooBig},
	} {
		for _, source := range []string{c.source, strings.ReplaceAll(c.source, "\n", "\r\n")} {
			_, mistakes := Parse(source, known)
			if assert.NotEmpty(t, mistakes, source) {
				assert.Equal(t, []any{c.line, c.code}, []any{mistakes[0].Line, mistakes[0].Fault.Code}, "%.200s\n%s", source, mistakes[0].Fault.Message)
			}
		}
	}
}

func TestAValueStaysDataAndKeepsItsType(t *testing.T) {
	p, mistakes := Parse(head+`- tool: t
  with: {alone: "{{ x }}", within: "<{{ x }}>", typed: "{{ len(x) >= 0 }}", fixed: [1, no, 2027-01-02, 01234, "{{ fromJSON('1234567890123456789') % 10 }}"], braces: '{{ "}}" }}{{ {a: {b: 1}} }}'}`, Known{})
	require.Empty(t, mistakes)
	random, pieces := rand.New(rand.NewPCG(1, 2)), []string{"{{", "}}", " x ", `"`, "'", "\n", ": ", "- ", "$(ls)", "\\", "字", "1+1"}
	for range 300 {
		var text string
		for range random.IntN(8) {
			text += pieces[random.IntN(len(pieces))]
		}
		message, err := Typed(p.Inputs, map[string]string{"x": text})
		require.NoError(t, err)
		variables, err := p.Begin(message, false)
		require.NoError(t, err)
		got, err := p.Steps[0].With.Of(variables)
		require.NoError(t, err)
		require.Equal(t, map[string]any{"alone": text, "within": "<" + text + ">", "typed": true, "fixed": []any{1, "no", "2027-01-02", "01234", 9}, "braces": `}}{"a":{"b":1}}`}, got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(head + "- for: y\n  in: [1, '{{ x }}']\n  do:\n  - if: y == 1\n    then: [{ask: '{{ y }}', as: z}]\n- reply: '{{ z }}'")
	f.Add("trigger: {}\ninputs: [a]\nsteps: [{for: , in: }]\n---\n")
	f.Fuzz(func(t *testing.T, source string) {
		p, mistakes := Parse(source, Known{})
		for _, mistake := range mistakes {
			require.Positive(t, mistake.Line)
		}
		if len(mistakes) == 0 {
			require.NotEmpty(t, p.Name)
			require.NotEmpty(t, p.Steps)
		}
	})
}
