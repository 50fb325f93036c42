package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"strings"

	"parley/internal/protocol"
	"parley/internal/terminal"
	"parley/internal/timeline"
)

func describeForm(form timeline.Form) string {
	text := "a form: " + form.Message
	for _, field := range form.Fields {
		text += "\n  " + field.Name + ": " + describeField(field)
	}
	return text
}

func describeField(field timeline.Field) string {
	var values []string
	for _, option := range field.Options {
		values = append(values, option.Value)
	}
	if field.Type == timeline.SwitchField {
		values = []string{"true", "false"}
	}
	return fmt.Sprintf("%s (%s)", field.Title, cmp.Or(strings.Join(values, " | "), field.Format, string(field.Type)))
}

// describeEffect indents what an agent wrote, so that no line of it can pass for Parley's own.
func describeEffect(e timeline.Effect) string {
	var text strings.Builder
	add := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&text, "\n  %s: %s", name, strings.ReplaceAll(strings.TrimSuffix(value, "\n"), "\n", "\n    "))
		}
	}
	if e.Lasting {
		add("warning", "This agent cannot be allowed just once: it will not ask again for such a call.")
	}
	if e.Doubtful {
		add("warning", "A restart cut this call short, so it may have been done already.")
	}
	add("address", e.Address)
	add("application", e.Application)
	add("window", e.Window)
	add("reason", e.Reason)
	add("command", e.Command)
	add("folder", e.Folder)
	for name, value := range e.Env {
		add("variable", name+"="+value)
	}
	for _, diff := range e.Diffs {
		add("change", diff.Path+"\n"+diff.Patch)
	}
	return text.String()
}

// fillIn asks for each field in turn. An empty line keeps its default.
func fillIn(form timeline.Form, input *bufio.Reader) (protocol.Decision, error) {
	remark("\nThe agent asks: %s\nType - to cancel. Part several choices with |.", form.Message)
	decision := protocol.Decision{Allow: true, Values: map[string][]string{}}
	for _, field := range form.Fields {
		fmt.Fprint(os.Stderr, terminal.Harmless(describeField(field))+": ")
		line, err := input.ReadString('\n')
		switch line = strings.TrimSpace(line); {
		case err != nil || line == "-":
			return protocol.Decision{}, err
		case line == "":
			decision.Values[field.Name] = field.Default
		case field.Type == timeline.AnyOfField:
			for value := range strings.SplitSeq(line, "|") {
				decision.Values[field.Name] = append(decision.Values[field.Name], strings.TrimSpace(value))
			}
		default:
			decision.Values[field.Name] = []string{line}
		}
	}
	return decision, nil
}
