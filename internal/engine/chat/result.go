package chat

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"parley/internal/clip"
	"parley/internal/engine"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// maxPicture is the largest that every provider takes.
const maxPicture = 3500 << 10

var readMoreSpec = tool.Spec{
	Name:        tool.ReadMore,
	Description: "Reads on in a tool result that was too long to show at once.",
	Schema: json.RawMessage(`{"type":"object","properties":{"result":{"type":"string"},"offset":{"type":"integer","minimum":0}},` +
		`"required":["result","offset"],"additionalProperties":false}`),
}

// unfinished is what the model reads for a call that has no result.
var unfinished = map[timeline.CallState]string{
	timeline.CallDenied:    "The user denied this call, and it was not run. Do not try it again, or reach the same end another way; say so in words.",
	timeline.CallCancelled: "This call was cancelled, and was not run.",
	timeline.CallEnded:     "The user ended this call while it ran. It may have done part of its work.",
	timeline.CallUnknown:   "Parley ended while this call ran, so whether it did its work is unknown. Do not repeat it; tell the user.",
}

// resultOf returns what the model is told of a call.
func (t *turn) resultOf(item timeline.Item) *tool.Result {
	call := item.Call
	result := &tool.Result{Text: item.Text, Links: item.Links, Failed: call.State != timeline.CallDone}
	if note := unfinished[call.State]; note != "" && item.Text != "" {
		result.Text = note + " Their reason: " + item.Text
	} else {
		result.Text = cmp.Or(note, item.Text)
	}
	if call.Whole != nil {
		result.Text += readOn(*call.Whole, len(item.Text))
	}
	for _, file := range item.Files {
		if strings.HasPrefix(file.MIME, "image/") && file.Size <= maxPicture {
			if data, err := t.History.ReadFile(file.ID); err == nil {
				result.Files = append(result.Files, tool.File{Name: file.Name, MIME: file.MIME, Data: data})
				continue
			}
		}
		result.Text += fmt.Sprintf("\n[The user was given the file %q, %s, %d bytes.]", file.Name, file.MIME, file.Size)
	}
	return result
}

func readOn(whole timeline.File, offset int) string {
	return fmt.Sprintf("\n\n[Cut at byte %d of %d. To read on, call %s with result %q and offset %[1]d.]", offset, whole.Size, tool.ReadMore, whole.ID)
}

func (t *turn) readMore(_ context.Context, arguments json.RawMessage) (tool.Result, error) {
	var asked struct {
		Result string
		Offset int
	}
	if err := json.Unmarshal(arguments, &asked); err != nil {
		return tool.Result{}, err
	}
	data, err := t.History.ReadFile(asked.Result)
	if err != nil || asked.Offset >= len(data) {
		return tool.Result{}, errors.New("there is nothing at that result and offset")
	}
	text := clip.Prefix(string(data[asked.Offset:min(len(data), asked.Offset+engine.MaxResult+1)]), engine.MaxResult)
	if end := asked.Offset + len(text); end < len(data) {
		text += readOn(timeline.File{ID: asked.Result, Size: len(data)}, end)
	}
	return tool.Result{Text: text}, nil
}
