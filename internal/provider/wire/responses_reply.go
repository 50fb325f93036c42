package wire

import (
	"encoding/json"
	"io"

	"parley/internal/fault"
	"parley/internal/timeline"
)

type responsesEvent struct {
	Type     string
	Delta    string
	Item     json.RawMessage
	Response *responsesResult
	Error    json.RawMessage
}

type responsesResult struct {
	Status     string
	Output     []json.RawMessage
	Error      json.RawMessage
	Incomplete struct{ Reason string } `json:"incomplete_details"`
	Usage      struct {
		Input   int          `json:"input_tokens"`
		Output  int          `json:"output_tokens"`
		Details cacheDetails `json:"input_tokens_details"`
	}
}

type cacheDetails struct {
	Read  int `json:"cached_tokens"`
	Write int `json:"cache_write_tokens"`
}

type responsesItem struct {
	messageMarks
	Type, Name, Arguments string
	CallID                string `json:"call_id"`
	Encrypted             string `json:"encrypted_content"`
	Summary, Content      []struct {
		Text, Refusal string
		Annotations   []timeline.Link
	}
	Status string
	// Result is a picture in base64.
	Result string
	Action struct {
		Query, URL string
		Queries    []string
		Sources    []timeline.Link
	}
}

type responsesDecoder struct {
	*transcript
	// streamed is true if the current item's text came as deltas.
	streamed bool
	// newParagraph is true between two parts of one summary.
	newParagraph bool
	// answered is true once there is a message that is not commentary.
	answered bool
}

func newResponsesDecoder(t *transcript) decoder { return &responsesDecoder{transcript: t} }

func (d *responsesDecoder) event(data []byte) error {
	if string(data) == "[DONE]" {
		return io.EOF
	}
	var event responsesEvent
	if err := unmarshal(data, &event); err != nil {
		return err
	}
	if event.Type == "error" || present(event.Error) {
		return reported(0, data)
	}
	switch event.Type {
	case "response.output_text.delta":
		d.streamed = true
		d.write(Text, event.Delta)
	case "response.refusal.delta":
		d.streamed = true
		d.write(Text, event.Delta)
		d.refuse("")
	case "response.reasoning_summary_part.added":
		d.newParagraph = true
	case "response.reasoning_summary_text.delta", "response.reasoning_text.delta":
		d.streamed = true
		d.reason(event.Delta)
	case "response.output_item.done":
		d.finishItem(event.Item)
	case "response.failed":
		if event.Response == nil || !present(event.Response.Error) {
			return reported(0, nil)
		}
		return d.finish(event.Response)
	case "response.completed", "response.incomplete":
		if event.Response == nil {
			event.Response = &responsesResult{}
		}
		d.truncated = event.Type == "response.incomplete"
		return d.finish(event.Response)
	}
	return nil
}

func (d *responsesDecoder) whole(body []byte) error {
	var result responsesResult
	if unmarshal(body, &result) != nil || result.Output == nil {
		return &failure{code: fault.WrongAddress}
	}
	return d.finish(&result)
}

func (d *responsesDecoder) end() {}

func (d *responsesDecoder) reason(text string) {
	if d.newParagraph && text != "" {
		if d.last(Reasoning) != nil {
			text = "\n\n" + text
		}
		d.newParagraph = false
	}
	d.write(Reasoning, text)
}

func (d *responsesDecoder) finishItem(raw json.RawMessage) {
	var item responsesItem
	_ = unmarshal(raw, &item)
	streamed := d.streamed
	d.streamed = false
	switch item.Type {
	case "reasoning":
		if !streamed {
			for _, piece := range append(item.Summary, item.Content...) {
				d.newParagraph = true
				d.reason(piece.Text)
			}
		}
		if item.Encrypted == "" {
			raw = nil
		}
		d.close(Reasoning, raw)
	case "message":
		for _, piece := range item.Content {
			if !streamed {
				d.write(Text, piece.Text+piece.Refusal)
			}
			if piece.Refusal != "" {
				d.refuse("")
			}
			d.cite(piece.Annotations...)
		}
		if d.last(Text) != nil {
			d.answered = d.answered || item.Phase != "commentary"
			d.paused = !d.answered
			d.close(Text, marshal(item.messageMarks))
		}
	case "function_call":
		call := d.add(ToolCall)
		call.id, call.name, call.opaque, call.closed = item.CallID, item.Name, marshal(item.messageMarks), true
		call.text.WriteString(item.Arguments)
	case "web_search_call":
		d.webCall(item).keep(raw)
	case "image_generation_call":
		d.file("", item.Result)
	}
}

// webCall adds a search, or the opening of a page that one found.
func (d *responsesDecoder) webCall(item responsesItem) *block {
	var call *block
	switch action := item.Action; {
	case action.URL != "":
		call = d.addPageRead(item.ID, action.URL)
	case len(action.Queries) > 0:
		call = d.addSearch(item.ID, action.Queries...)
	default:
		call = d.addSearch(item.ID, action.Query)
	}
	call.link(item.Action.Sources...)
	if item.Status == "failed" {
		call.failure = item.Status
	}
	return call
}

func (d *responsesDecoder) finish(result *responsesResult) error {
	usage := result.Usage
	d.tokens = tokens{input: usage.Input, cacheRead: usage.Details.Read, cacheWrite: usage.Details.Write, output: usage.Output}
	if present(result.Error) {
		return reported(0, result.Error)
	}
	if len(d.blocks) == 0 {
		for _, item := range result.Output {
			d.finishItem(item)
		}
	}
	d.finished = true
	d.truncated = d.truncated || result.Status == "incomplete"
	if result.Incomplete.Reason == "content_filter" {
		d.truncated = false
		d.refuse("content filter")
	}
	return io.EOF
}
