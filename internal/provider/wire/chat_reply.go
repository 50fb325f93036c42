package wire

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"

	"parley/internal/fault"
	"parley/internal/timeline"
)

type chatChunk struct {
	Object  string
	Choices []struct {
		Delta        chatDelta
		Message      *chatDelta
		FinishReason string `json:"finish_reason"`
		Error        json.RawMessage
	}
	Usage *chatUsage
	Groq  struct {
		Usage *chatUsage
		Error json.RawMessage
	} `json:"x_groq"`
	Error json.RawMessage
}

type chatDelta struct {
	Content            chatContent
	Reasoning, Refusal string
	ReasoningContent   string                       `json:"reasoning_content"`
	Details            []map[string]json.RawMessage `json:"reasoning_details"`
	Calls              []callFragment               `json:"tool_calls"`
	Annotations        []struct {
		Citation timeline.Link `json:"url_citation"`
	}
	Images []struct {
		Image struct{ URL string } `json:"image_url"`
	}
}

// chatContent is a string, or Mistral's list of text and thinking.
type chatContent struct {
	text   string
	pieces []struct {
		Text     string
		Thinking []struct{ Text string }
	}
}

func (c *chatContent) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return unmarshal(data, &c.pieces)
	}
	return unmarshal(data, &c.text)
}

type chatUsage struct {
	Prompt     int          `json:"prompt_tokens"`
	Completion int          `json:"completion_tokens"`
	Total      int          `json:"total_tokens"`
	Details    cacheDetails `json:"prompt_tokens_details"`
	CacheHits  int          `json:"prompt_cache_hit_tokens"`
	// Cost is OpenRouter's, to which the bill for the user's own upstream key adds.
	Cost     json.RawMessage
	OwnKey   bool `json:"is_byok"`
	Upstream struct {
		Cost float64 `json:"upstream_inference_cost"`
	} `json:"cost_details"`
	// Ticks is xAI's cost, at ten billion to the dollar.
	Ticks float64 `json:"cost_in_usd_ticks"`
}

type chatDecoder struct {
	*transcript
	content thinkSplitter
	calls   callRouter
	details reasoningDetails
	// reasonedIn is the field in which plain reasoning came.
	reasonedIn string
	cited      []timeline.Link
}

func newChatDecoder(t *transcript) decoder {
	return &chatDecoder{transcript: t, content: thinkSplitter{write: t.write}, calls: callRouter{transcript: t}}
}

func (d *chatDecoder) event(data []byte) error {
	if string(data) == "[DONE]" {
		d.finished = true
		return io.EOF
	}
	var chunk chatChunk
	if err := unmarshal(data, &chunk); err != nil {
		return err
	}
	if present(chunk.Error) || chunk.Object == "error" {
		return reported(0, data)
	}
	return d.chunk(chunk)
}

func (d *chatDecoder) whole(body []byte) error {
	var chunk chatChunk
	if unmarshal(body, &chunk) != nil || chunk.Choices == nil {
		return &failure{code: fault.WrongAddress}
	}
	d.finished = true
	return d.chunk(chunk)
}

func (d *chatDecoder) chunk(chunk chatChunk) error {
	if present(chunk.Groq.Error) {
		return &failure{code: fault.ProviderDown, detail: wording(chunk.Groq.Error), passing: true}
	}
	if usage := cmp.Or(chunk.Usage, chunk.Groq.Usage); usage != nil {
		d.tokens = usage.tokens()
	}
	if len(chunk.Choices) == 0 {
		return nil
	}
	choice := chunk.Choices[0]
	d.delta(choice.Delta)
	// Some streams repeat the whole message beside the deltas.
	if choice.Message != nil && len(d.blocks) == 0 && d.content.state == undecided && d.content.held == "" {
		d.delta(*choice.Message)
	}
	if present(choice.Error) {
		return reported(0, choice.Error)
	}
	d.stop(choice.FinishReason)
	return nil
}

func (d *chatDecoder) delta(delta chatDelta) {
	// Servers that fill more than one of these fill them alike.
	d.write(Reasoning, cmp.Or(delta.ReasoningContent, delta.Reasoning, d.details.add(delta.Details)))
	if delta.ReasoningContent != "" {
		d.reasonedIn = inReasoningContent
	} else if delta.Reasoning != "" {
		d.reasonedIn = inReasoning
	}
	d.content.add(delta.Content.text)
	for _, piece := range delta.Content.pieces {
		for _, thought := range piece.Thinking {
			d.write(Reasoning, thought.Text)
		}
		d.content.add(piece.Text)
	}
	if delta.Refusal != "" {
		d.write(Text, delta.Refusal)
		d.refuse("")
	}
	for _, fragment := range delta.Calls {
		d.calls.add(fragment)
	}
	for _, annotation := range delta.Annotations {
		if annotation.Citation.URL != "" {
			d.cited = append(d.cited, annotation.Citation)
		}
	}
	for _, picture := range delta.Images {
		d.fileAt(picture.Image.URL)
	}
}

func (d *chatDecoder) stop(reason string) {
	switch reason {
	case "":
		return
	case "length":
		d.truncated = true
	case "content_filter", "refusal", "sensitive":
		d.refuse("content filter")
	case "model_length", "model_context_window_exceeded":
		d.verdict = &failure{code: fault.ContextFull}
	case "error", "abort", "aborted", "network_error", "insufficient_system_resource":
		d.verdict = &failure{code: fault.StreamCut, detail: reason, passing: true}
	}
	d.finished = true
}

func (d *chatDecoder) end() {
	d.content.flush()
	if d.cited != nil {
		// OpenRouter tells what a search found, but not its query.
		d.cite(d.cited...)
		d.addSearch("").link(d.cited...)
	}
	opaque := d.details.opaque()
	if opaque == nil && d.reasonedIn != "" && d.latest(ToolCall) != nil {
		for _, b := range d.blocks {
			if b.kind == Reasoning {
				b.opaque = json.RawMessage(d.reasonedIn)
			}
		}
	}
	if opaque == nil || !d.finished || len(d.blocks) == 0 {
		return
	}
	// The details belong to the whole message, so with no visible reasoning any part can carry them.
	carrier := slices.IndexFunc(d.blocks, func(b *block) bool { return b.kind == Reasoning })
	if b := d.blocks[max(carrier, 0)]; b.kind == Text || b.kind == Reasoning {
		b.opaque = opaque
	} else {
		d.close(Reasoning, opaque)
	}
}

func (u *chatUsage) tokens() tokens {
	counted := tokens{
		input: u.Prompt, cacheRead: cmp.Or(u.Details.Read, u.CacheHits), cacheWrite: u.Details.Write,
		// xAI counts reasoning in the total only.
		output: max(u.Completion, u.Total-u.Prompt),
	}
	var cost float64
	switch {
	case u.Ticks > 0:
		counted.cost = new(u.Ticks / 1e10)
	case present(u.Cost) && json.Unmarshal(u.Cost, &cost) == nil && cost >= 0:
		if u.OwnKey {
			cost += u.Upstream.Cost
		}
		counted.cost = &cost
	}
	return counted
}
