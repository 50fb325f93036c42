// Package workflow reads a workflow's file into a program. Every expression is
// compiled as it is read, so no value can ever be taken for code.
package workflow

import (
	"regexp"
	"strings"

	"parley/internal/agent"
	"parley/internal/fault"
)

// Limits.
const (
	MaxSource   = 256 << 10
	MaxCode     = 24
	maxToolCode = 39
)

// MessageInput has what the user wrote, in a workflow with a trigger.
const MessageInput = "message"

// Program is a workflow that can be run.
type Program struct {
	Name, Description, ToolCode string
	Inputs                      []agent.Input
	// Trigger names the agent that it answers for.
	Trigger string
	Steps   []Step
	// Unset has each variable's value until a step gives it one.
	Unset map[string]any
	// Lines are those of the top fields.
	Lines map[string]int
}

// Kind is what a step does, and the field that says so.
type Kind string

// The kinds.
const (
	Ask     Kind = "ask"
	Call    Kind = "tool"
	If      Kind = "if"
	For     Kind = "for"
	Approve Kind = "approve"
	Reply   Kind = "reply"
)

// Step is one of a program.
type Step struct {
	Kind Kind
	Line int
	// As is the variable that gets its output.
	As string
	// Text is the question, or the reply.
	Text Template
	// An Ask goes to Agent, or else to Model, or else to the usual model.
	Agent, Model string
	Instructions Template
	// Tool is called With these arguments.
	Tool string
	With Value
	// Test is the condition of an If, or the list of a For, whose entries Each holds in turn.
	Test       Value
	Each       string
	Then, Else []Step
}

var code = regexp.MustCompile(`^[a-z][a-z0-9]*(_[a-z0-9]+)*$`)

// CheckCode refuses what cannot be a part of a tool's name.
func CheckCode(text string, most int) *fault.Error {
	if len(text) <= most && code.MatchString(text) {
		return nil
	}
	return fault.New(fault.BadCode, "%q cannot be a code. Use up to %d small letters, digits and single underscores, and begin with a letter.", text, most).
		With("name", text).With("most", itoa(most))
}

// CodeFrom returns a code that is like a name, or "" if the name has no English letters.
func CodeFrom(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	text := strings.TrimLeft(strings.Join(words, "_"), "_0123456789")
	return strings.TrimRight(text[:min(len(text), MaxCode-4)], "_")
}
