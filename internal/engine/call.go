package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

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

// Unasked reports whether an examined call may run with no card.
func (j Job) Unasked(ctx context.Context, call timeline.Call) (bool, error) {
	if tool.Harmless(call.Tool) || call.Effect != nil && call.Effect.Harmless {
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
	text := strings.ToValidUTF8(result.Text, "\uFFFD")
	item.Text, item.Links = text, result.Links
	// What read_more gives is already cut to size, with its own hint.
	if len(text) > MaxResult && item.Call.Tool != tool.ReadMore {
		whole, err := sink.Keep(tool.File{Name: item.Call.Tool + ".txt", MIME: "text/plain", Data: []byte(text)})
		if err != nil {
			return item, err
		}
		item.Text, item.Call.Whole = strings.ToValidUTF8(text[:MaxResult], ""), &whole
	}
	item.Files, err = KeepAll(sink, result.Files)
	return item, err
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
