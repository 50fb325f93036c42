package acp

import (
	"cmp"
	"strings"

	"parley/internal/clip"
	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/tool/command"
)

// maxShown is how much of a call's output its item holds.
const maxShown = 64 << 10

// call is all that the agent has said of one tool call.
type call struct {
	seq   int
	id    string
	state timeline.CallState
	// name is the tool's own, where the agent gives it.
	name, title, status string
	input               loose
	effect              timeline.Effect
	// paths are the files that it names, and changes what effect.Diffs were made from.
	paths   map[string]bool
	changes string
	// note is text that came before the call ran, which describes it.
	note string
	// streams is true once output came in pieces, after which content only repeats it.
	streams bool
	output  strings.Builder
	shown   string
	files   []timeline.File
	whole   *timeline.File
	// cards counts the requests about it that are open. Meanwhile its item stays as the user sees it.
	cards int
}

func (t *turn) updateCall(u loose) { t.show(t.merge(u)) }

// merge adds an update to its call, which it may be the first sign of.
func (t *turn) merge(u loose) *call {
	id := u.Get("toolCallId").String()
	c := t.calls[id]
	// Some models give every call the same id.
	if c == nil || c.state.Over() && c.cards == 0 && c.startsAnew(u) {
		c = &call{seq: t.next(), id: id, state: timeline.CallRunning, paths: map[string]bool{}, effect: timeline.Effect{Kind: timeline.Other}}
		if title := u.Get("title").Str; !strings.ContainsAny(title, " /\\.") && u.Get("status").Str == "pending" {
			c.name = title
		}
		t.calls[id] = c
		t.bytes.Add(int64(len(u.Raw)))
	}
	c.name = cmp.Or(u.Get("name").Str, u.Get("_meta.claudeCode.toolName").Str, u.Get("_meta.toolName").Str, c.name)
	c.title, c.status = cmp.Or(u.Get("title").Str, c.title), cmp.Or(u.Get("status").Str, c.status)
	c.describe(u, t.session.folder)
	t.takeOutput(c, u)
	return c
}

func (c *call) startsAnew(u loose) bool {
	kind, status := u.Get("sessionUpdate").Str, u.Get("status").Str
	return kind == "" || kind == "tool_call" && status != "completed" && status != "failed"
}

func (c *call) ended() bool { return c.status == "completed" || c.status == "failed" }

// show brings a call's item up to date.
func (t *turn) show(c *call) {
	if c.cards > 0 {
		return
	}
	switch {
	case c.state == timeline.CallDenied || c.state == timeline.CallCancelled:
		c.effect.Exit, c.effect.Events = nil, 0
	case !c.ended() || c.state.Over():
	// Some agents call a command that they killed completed.
	case t.ctx.Err() != nil && (c.status == "failed" || c.effect.Kind == timeline.Executes && c.effect.Exit == nil):
		c.state = timeline.CallEnded
	case c.status == "failed":
		c.state = timeline.CallFailed
	default:
		c.state = timeline.CallDone
	}
	output := c.output.String()
	if c.state.Over() && len(output) > maxShown && c.whole == nil {
		if file, ok := t.keepFile(tool.File{Name: "output.txt", MIME: "text/plain", Data: []byte(output)}); ok {
			c.whole = &file
		}
	}
	output = clip.Head(output, maxShown)
	more, continues := strings.CutPrefix(output, c.shown)
	if !continues {
		c.shown = output
	}
	t.sink.Put(c.item())
	if continues && more != "" {
		c.shown = output
		t.sink.Append(c.seq, timeline.Tool, more)
	}
}

func (c *call) item() timeline.Item {
	effect := c.effect
	mask := command.Masker(effect.Command).Replace
	effect.Summary, effect.Command, effect.Reason = clip.Head(mask(c.title), maxSummary), mask(effect.Command), mask(effect.Reason)
	made := timeline.Call{ID: c.id, Tool: cmp.Or(c.name, string(effect.Kind)), Arguments: mask(c.arguments()), State: c.state, Effect: &effect, Whole: c.whole}
	if c.name == "" && effect.Kind == timeline.Other {
		// "Always" goes by this name, and must not cover every tool that has none.
		made.Tool = cmp.Or(effect.Summary, made.Tool)
	}
	if rest, found := strings.CutPrefix(c.name, "mcp__"); found {
		made.Server, made.Title, _ = strings.Cut(rest, "__")
	}
	return timeline.Item{Kind: timeline.Tool, Seq: c.seq, Text: c.shown, Call: &made, Files: c.files}
}

// occupied reports whether the agent has a reason to be silent.
func (t *turn) occupied() bool {
	for _, c := range t.calls {
		if !c.state.Over() {
			return true
		}
	}
	return len(t.requests) > 0
}

// settleCalls ends those of which the agent never gave the outcome.
func (t *turn) settleCalls() {
	for _, c := range t.calls {
		if c.state.Over() {
			continue
		}
		if c.state = timeline.CallUnknown; t.ctx.Err() != nil {
			c.state = timeline.CallEnded
		}
		t.show(c)
	}
}
