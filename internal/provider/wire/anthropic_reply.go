package wire

import (
	"cmp"
	"encoding/json"
	"io"

	"parley/internal/fault"
	"parley/internal/timeline"
	"parley/internal/tool"
)

type anthropicEvent struct {
	Type    string
	Index   int
	Message struct{ Usage anthropicUsage }
	Block   json.RawMessage `json:"content_block"`
	Delta   struct {
		anthropicStop
		Text, Thinking, Signature string
		PartialJSON               string `json:"partial_json"`
		Citation                  *timeline.Link
	}
	Usage anthropicUsage
	Error json.RawMessage
}

type anthropicStop struct {
	Reason  string                       `json:"stop_reason"`
	Details struct{ Explanation string } `json:"stop_details"`
}

type anthropicBlock struct {
	Type, ID, Name            string
	Text, Thinking, Signature string
	Input, Content            json.RawMessage
	ToolUseID                 string `json:"tool_use_id"`
	Citations                 []timeline.Link
}

type anthropicUsage struct {
	Input      int `json:"input_tokens"`
	CacheRead  int `json:"cache_read_input_tokens"`
	CacheWrite int `json:"cache_creation_input_tokens"`
	Output     int `json:"output_tokens"`
}

type anthropicDecoder struct {
	*transcript
	usage anthropicUsage
	// current is the block between its start and its stop, and signature its own so far.
	current   anthropicBlock
	signature []byte
	calls     map[int]*block
}

func newAnthropicDecoder(t *transcript) decoder {
	return &anthropicDecoder{transcript: t, calls: map[int]*block{}}
}

func (d *anthropicDecoder) event(data []byte) error {
	var event anthropicEvent
	if err := unmarshal(data, &event); err != nil {
		return err
	}
	if event.Type == "error" || present(event.Error) {
		return reported(0, data)
	}
	switch event.Type {
	case "message_start":
		d.count(event.Message.Usage)
	case "content_block_start":
		d.startBlock(event.Index, event.Block)
	case "content_block_delta":
		d.write(Reasoning, event.Delta.Thinking)
		d.write(Text, event.Delta.Text)
		d.signature = append(d.signature, event.Delta.Signature...)
		if event.Delta.Citation != nil {
			d.current.Citations = append(d.current.Citations, *event.Delta.Citation)
		}
		if call := d.calls[event.Index]; call != nil {
			call.text.WriteString(event.Delta.PartialJSON)
		}
	case "content_block_stop":
		d.stopBlock(event.Index)
	case "message_delta":
		d.count(event.Usage)
		d.stop(event.Delta.anthropicStop)
	case "message_stop":
		d.finished = true
		return io.EOF
	}
	return nil
}

func (d *anthropicDecoder) whole(body []byte) error {
	var message struct {
		anthropicStop
		Content []json.RawMessage
		Usage   anthropicUsage
	}
	if unmarshal(body, &message) != nil || message.Content == nil {
		return &failure{code: fault.WrongAddress}
	}
	for index, content := range message.Content {
		d.startBlock(index, content)
		d.stopBlock(index)
	}
	d.count(message.Usage)
	d.stop(message.anthropicStop)
	d.finished = true
	return nil
}

func (d *anthropicDecoder) end() {}

func (d *anthropicDecoder) startBlock(index int, raw json.RawMessage) {
	d.current = anthropicBlock{}
	_ = unmarshal(raw, &d.current)
	d.signature = []byte(d.current.Signature)
	switch d.current.Type {
	case "text":
		// Citations break an answer into many blocks, which stay one part.
		d.write(Text, d.current.Text)
	case "thinking":
		d.write(Reasoning, d.current.Thinking)
	case "redacted_thinking":
		d.close(Reasoning, raw)
	case "tool_use":
		call := d.add(ToolCall)
		call.id, call.name = d.current.ID, d.current.Name
		d.calls[index] = call
	case "server_tool_use":
		if name, shown := anthropicServerTools[d.current.Name]; shown {
			d.calls[index] = d.addProviderTool(d.current.ID, name, nil)
		}
	case "web_search_tool_result":
		d.serverResult(tool.WebSearch, raw)
	case "web_fetch_tool_result":
		d.serverResult(tool.ReadPage, raw)
	}
}

func (d *anthropicDecoder) stopBlock(index int) {
	switch call := d.calls[index]; {
	case call != nil:
		if call.text.Len() == 0 {
			call.text.Write(d.current.Input)
		}
		if call.kind == ProviderTool {
			d.endServerCall(call)
		}
	case d.current.Type == "text":
		d.cite(d.current.Citations...)
	case d.current.Type == "thinking" && len(d.signature) > 0:
		// The signature covers the text, so the text is kept beside it, safe from any tidying.
		d.close(Reasoning, marshal(struct {
			Type      string `json:"type"`
			Thinking  string `json:"thinking"`
			Signature string `json:"signature"`
		}{"thinking", d.open(Reasoning).text.String(), string(d.signature)}))
	case d.current.Type == "thinking":
		d.close(Reasoning, nil)
	}
	d.current = anthropicBlock{}
}

func (d *anthropicDecoder) stop(stop anthropicStop) {
	d.finished = d.finished || stop.Reason != ""
	switch stop.Reason {
	case "max_tokens":
		d.truncated = true
	case "pause_turn":
		d.paused = true
	case "refusal":
		d.refuse(stop.Details.Explanation)
	case "model_context_window_exceeded":
		d.verdict = &failure{code: fault.ContextFull}
	}
}

// count takes running totals, of which a later event may leave some out.
func (d *anthropicDecoder) count(next anthropicUsage) {
	d.usage = anthropicUsage{
		Input:      cmp.Or(next.Input, d.usage.Input),
		CacheRead:  cmp.Or(next.CacheRead, d.usage.CacheRead),
		CacheWrite: cmp.Or(next.CacheWrite, d.usage.CacheWrite),
		Output:     cmp.Or(next.Output, d.usage.Output),
	}
	d.tokens = tokens{
		input:     d.usage.Input + d.usage.CacheRead + d.usage.CacheWrite,
		cacheRead: d.usage.CacheRead, cacheWrite: d.usage.CacheWrite, output: d.usage.Output,
	}
}
