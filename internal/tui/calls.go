package tui

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/tidwall/gjson"

	"parley/internal/clip"
	"parley/internal/terminal"
	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/tui/draw"
)

// So many lines of a change, and of a running command's output, show while the row is folded.
const (
	foldedDiff   = 12
	foldedOutput = 4
)

func (m *model) callLines(r *row, width int) []draw.Line {
	item, call := r.item, *r.item.Call
	head := append(draw.Line{m.foldMark(r.open)}, m.callLine(call)...)
	if item.Kind == timeline.DelegationItem {
		return m.delegationLines(item, width)
	}
	var body []draw.Line
	switch {
	case r.open:
		body = m.callDetails(call, width-4)
		if item.Text != "" {
			body = append(append(body, nil), draw.Fold(width-4, draw.Plain.Of(item.Text))...)
		}
		body = append(body, m.returnedLines(item, width-4)...)
	case call.Effect != nil && len(call.Effect.Diffs) > 0:
		body = m.shortened(m.diffLines(call.Effect.Diffs, width-4), foldedDiff, false)
	case call.State == timeline.CallRunning:
		body = draw.Fold(width-4, m.theme.Muted.Of(clip.Tail(item.Text, 4*foldedOutput*width)))
		body = body[max(0, len(body)-foldedOutput):]
	}
	return append([]draw.Line{head.Fit(width)}, m.aside(body)...)
}

// callLine is a call's state, name and gist.
func (m *model) callLine(call timeline.Call) draw.Line {
	name, gist := m.language.Tool(call.Tool), firstValue(call.Arguments)
	if call.Server != "" {
		name = call.Label()
	} else if tool.ChoiceOf(call.Tool) == tool.Computer {
		gist = gjson.Get(call.Arguments, "reason").Str // since what it types may be a password
	}
	if e := call.Effect; e != nil && e.Summary != "" {
		// A coding agent's summary says it all.
		if gist = e.Summary; name == call.Tool && e.Kind == timeline.Executes {
			name, gist = "$ "+gist, ""
		} else if name == call.Tool {
			name, gist = gist, ""
		}
	}
	line := append(m.stateMark(call), draw.Plain.Of(start(name)))
	if e := call.Effect; e != nil && e.Exit != nil && *e.Exit != 0 {
		line = append(line, m.theme.Danger.Of(" "+m.say(exitStatus, *e.Exit)))
	}
	return append(line, m.theme.Muted.Of(" "+start(gist)))
}

// start is as much of a text as any line can show.
func start(text string) string {
	const most = 4 * widest
	return terminal.Line(clip.Head(text, most))
}

func (m *model) stateMark(call timeline.Call) draw.Line {
	switch call.State {
	case timeline.CallDone:
		return draw.Line{m.theme.Good.Of("✓ ")}
	case timeline.CallRunning, timeline.CallAllowed:
		return draw.Line{m.theme.Accent.Of("● ")}
	case timeline.CallWaiting:
		return draw.Line{m.theme.Warning.Of("! " + m.say(callStates[call.State]) + " ")}
	}
	return draw.Line{m.theme.Danger.Of("✗ " + m.say(callStates[call.State]) + " ")}
}

func firstValue(arguments string) (first string) {
	gjson.Parse(arguments).ForEach(func(_, value gjson.Result) bool {
		if value.Type != gjson.JSON {
			first = value.String()
		}
		return first == ""
	})
	return first
}

// callDetails is all that a call will do, as far as that is known. Each value is indented, so that none can pass for a label.
func (m *model) callDetails(call timeline.Call, width int) (lines []draw.Line) {
	add := func(label string, value []draw.Line) {
		if len(value) > 0 {
			lines = append(append(lines, draw.Line{m.theme.Muted.Of(label)}.Fit(width)), indented(value)...)
		}
	}
	text := func(value string) []draw.Line { return draw.Fold(width-2, draw.Plain.Of(value)) }
	e := *cmp.Or(call.Effect, &timeline.Effect{})
	if e.Lasting {
		lines = draw.Wrap(width, m.theme.Warning.Of(m.say(lastingWarning)))
	}
	if e.Doubtful {
		lines = append(lines, draw.Wrap(width, m.theme.Warning.Of(m.say(doubtfulWarning)))...)
	}
	add(m.say(reasonLabel), text(e.Reason))
	add(m.say(commandLabel), m.theme.Code(e.Command, "bash", width-2))
	add(m.say(folderLabel), text(shortPath(e.Folder)))
	add(m.say(addressLabel), text(e.Address))
	add(m.say(applicationLabel), text(e.Application))
	add(m.say(windowLabel), text(e.Window))
	add(m.say(actionLabel), text(e.Action))
	for _, name := range slices.Sorted(maps.Keys(e.Env)) {
		add(m.say(variableLabel), text(name+"="+e.Env[name]))
	}
	if e.Command != "" || len(e.Diffs) > 0 {
		return append(lines, m.diffLines(e.Diffs, width)...)
	}
	if arguments := gjson.Parse(call.Arguments); !gjson.Valid(call.Arguments) || !arguments.IsObject() {
		add(m.say(argumentsLabel), text(call.Arguments))
	} else {
		arguments.ForEach(func(name, value gjson.Result) bool {
			var pretty bytes.Buffer
			if value.Type == gjson.String && value.Str != "" {
				add(name.Str, text(value.Str))
			} else if json.Indent(&pretty, []byte(value.Raw), "", "  ") == nil {
				add(name.Str, m.theme.Code(pretty.String(), "json", width-2))
			}
			return true
		})
	}
	return lines
}

func (m *model) diffLines(diffs []timeline.Diff, width int) (lines []draw.Line) {
	for _, diff := range diffs {
		lines = append(append(lines, draw.Wrap(width, m.diffHeading(diff)...)...), m.theme.Diff(diff.Path, diff.Patch, width)...)
	}
	return lines
}

func (m *model) diffHeading(diff timeline.Diff) draw.Line {
	line := draw.Line{draw.Bold.Of(terminal.Line(diff.Path)), m.theme.Good.Of(fmt.Sprintf(" +%d", diff.Added)), m.theme.Danger.Of(fmt.Sprintf(" -%d", diff.Removed))}
	for note, holds := range map[phrase]bool{createdFile: diff.Created, deletedFile: diff.Deleted} {
		if holds {
			line = append(line, m.theme.Muted.Of(" "+m.say(note)))
		}
	}
	return line
}

func (m *model) delegationLines(item timeline.Item, width int) []draw.Line {
	arguments := gjson.Parse(item.Call.Arguments)
	who := cmp.Or(arguments.Get("agent").Str, m.say(followUp))
	what := cmp.Or(arguments.Get("task").Str, arguments.Get("message").Str)
	if tool.IsWorkflow(item.Call.Tool) {
		who, what = cmp.Or(item.Call.Title, item.Call.Tool), firstValue(item.Call.Arguments)
	}
	head := slices.Concat(draw.Line{m.theme.Accent.Of("↳ ")}, m.stateMark(*item.Call), draw.Line{draw.Bold.Of(who), m.theme.Muted.Of(" " + start(what))})
	const answerLines = 3
	return append([]draw.Line{head.Fit(width)}, m.aside(m.shortened(draw.Wrap(width-4, m.theme.Muted.Of(item.Text)), answerLines, false))...)
}
