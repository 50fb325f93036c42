package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync/atomic"

	"parley/internal/clip"
	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/tool/schema"
)

// MaxResult is how much of a result goes to a model, and to clients, at once.
const MaxResult = 64 << 10

// Surroundings returns what every tool of the job has around it.
func (j Job) Surroundings(sink Sink, call timeline.Item) tool.Surroundings {
	around := tool.Around(context.Background())
	around.Conversation, around.Keep, around.Marked, around.Foreseen = j.Conversation, sink.Keep, call.Values, call.Call.Effect
	around.Above, around.Exact = j.Above, j.Flow != nil
	return around
}

// Examine checks a call and gives it its effect. It returns why the call cannot run, for a model to read, or nothing.
func (j Job) Examine(ctx context.Context, sink Sink, called tool.Tool, item timeline.Item) (refusal string) {
	call := item.Call
	call.Title, call.Server = called.Title, called.Server
	if err := schema.Check(called.Schema, json.RawMessage(call.Arguments)); err != nil {
		return "The tool was not run, because its arguments are not valid: " + err.Error()
	} else if called.Foresee == nil {
		return ""
	}
	effect, err := called.Foresee(tool.Surround(ctx, j.Surroundings(sink, item)), json.RawMessage(call.Arguments))
	if err != nil {
		return "The tool was not run: " + err.Error()
	}
	call.Effect = &effect
	return ""
}

// Harmless reports whether an examined call needs nobody's leave, and may run twice.
func Harmless(call timeline.Call) bool {
	return tool.Harmless(call.Tool) || call.Effect != nil && call.Effect.Harmless
}

// Unasked reports whether an examined call may run with no card.
func (j Job) Unasked(ctx context.Context, call timeline.Call) (bool, error) {
	if Harmless(call) {
		return true, nil
	}
	return j.History.Allowed(ctx, call)
}

// RunTool keeps a tool's panic from ending the runtime.
func RunTool(ctx context.Context, called tool.Tool, call timeline.Call) (_ tool.Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the tool crashed: %v", cause)
		}
	}()
	return called.Run(ctx, json.RawMessage(call.Arguments))
}

// WithResult returns a call's item as it ends. A long result is kept whole in a file.
func WithResult(sink Sink, item timeline.Item, result tool.Result) (_ timeline.Item, err error) {
	if item = item.In(timeline.CallDone); result.Failed {
		item.Call.State = timeline.CallFailed
	}
	item.Text, item.Links = strings.ToValidUTF8(result.Text, "\uFFFD"), result.Links
	// What read_more gives is already cut to size, with its own hint.
	if item.Call.Tool != tool.ReadMore {
		if err := CutResult(&item, item.Call.Tool+".txt", sink.Keep); err != nil {
			return item, err
		}
	}
	item.Files, err = KeepAll(sink, result.Files)
	return item, err
}

// CutResult leaves the start of a long result in its item, and keeps the whole in a file of that name.
func CutResult(item *timeline.Item, name string, keep func(tool.File) (timeline.File, error)) error {
	if len(item.Text) <= MaxResult {
		return nil
	}
	whole, err := keep(tool.File{Name: name, MIME: "text/plain", Data: []byte(item.Text)})
	if err == nil {
		item.Text, item.Call.Whole = clip.Head(item.Text, MaxResult), &whole
	}
	return err
}

// ShowOutput returns what adds a running call's output to its item, up to MaxResult. That is safe for concurrent use.
func ShowOutput(sink Sink, seq int) func(text string) {
	var shown atomic.Int64
	return func(text string) {
		if shown.Add(int64(len(text))) <= MaxResult {
			sink.Append(seq, timeline.Tool, strings.ToValidUTF8(text, ""))
		}
	}
}

// KeepAll stores files with the conversation.
func KeepAll(sink Sink, files []tool.File) (kept []timeline.File, err error) {
	for _, file := range files {
		one, err := sink.Keep(file)
		if err != nil {
			return kept, err
		}
		kept = append(kept, one)
	}
	return kept, nil
}

// AskForm shows a running tool's form as the item, and returns it as it was filled in.
func AskForm(ctx context.Context, sink Sink, item timeline.Item, form timeline.Form) (_ timeline.Form, filled bool, err error) {
	item.Kind, item.Card = timeline.FormItem, &timeline.Card{Form: &form}
	if item, err = sink.Ask(ctx, item); err != nil {
		return form, false, err
	}
	return *item.Card.Form, item.Card.Answer == timeline.Allowed, nil
}
