package wire

import (
	"cmp"
	"encoding/json"

	"parley/internal/fault"
)

type geminiChunk struct {
	Candidates []struct {
		Content struct{ Parts []json.RawMessage }
		geminiSources
		FinishReason, FinishMessage string
	}
	PromptFeedback struct{ BlockReason string }
	UsageMetadata  *struct {
		PromptTokenCount, ToolUsePromptTokenCount, CachedContentTokenCount int
		CandidatesTokenCount, ThoughtsTokenCount                           int
	}
	Error json.RawMessage
}

type geminiPart struct {
	geminiText
	FunctionCall *struct {
		ID, Name string
		Args     json.RawMessage
	}
	InlineData             *struct{ MimeType, Data string }
	ToolCall, ToolResponse *geminiServerTool
}

type geminiDecoder struct {
	*transcript
	recognised bool
	sources    []geminiSources
}

func newGeminiDecoder(t *transcript) decoder { return &geminiDecoder{transcript: t} }

func (d *geminiDecoder) event(data []byte) error {
	var chunk geminiChunk
	if err := unmarshal(data, &chunk); err != nil {
		return err
	}
	if present(chunk.Error) {
		return reported(0, data)
	}
	if usage := chunk.UsageMetadata; usage != nil {
		d.tokens = tokens{
			input:     usage.PromptTokenCount + usage.ToolUsePromptTokenCount,
			cacheRead: usage.CachedContentTokenCount,
			output:    usage.CandidatesTokenCount + usage.ThoughtsTokenCount,
		}
	}
	if reason := chunk.PromptFeedback.BlockReason; reason != "" {
		d.recognised = true
		d.refuse(reason)
	}
	if len(chunk.Candidates) > 0 {
		d.recognised = true
		candidate := chunk.Candidates[0]
		for _, part := range candidate.Content.Parts {
			d.part(part)
		}
		d.sources = append(d.sources, candidate.geminiSources)
		d.stop(candidate.FinishReason, candidate.FinishMessage)
	}
	return nil
}

// whole takes one chunk, or the array of them that a server sends when it ignores alt=sse.
func (d *geminiDecoder) whole(body []byte) error {
	var chunks []json.RawMessage
	if json.Unmarshal(body, &chunks) != nil {
		chunks = []json.RawMessage{body}
	}
	for _, chunk := range chunks {
		if err := d.event(chunk); err != nil {
			return err
		}
	}
	if !d.recognised {
		return &failure{code: fault.WrongAddress}
	}
	return nil
}

func (d *geminiDecoder) part(raw json.RawMessage) {
	var part geminiPart
	_ = unmarshal(raw, &part)
	kind := Text
	switch {
	case part.ToolCall != nil || part.ToolResponse != nil:
		d.serverTool(part, raw)
		return
	case part.InlineData != nil:
		// Pictures among the thoughts are drafts.
		if !part.Thought {
			d.file(part.InlineData.MimeType, part.InlineData.Data)
		}
		return
	case part.FunctionCall != nil:
		kind = ToolCall
		call := d.add(ToolCall)
		call.id, call.name = part.FunctionCall.ID, part.FunctionCall.Name
		call.text.Write(part.FunctionCall.Args)
	case part.Thought:
		kind = Reasoning
	}
	if kind != ToolCall {
		d.write(kind, part.Text)
	}
	// A signature may come with any chunk of a part, so it does not end the part.
	if part.Signature != "" {
		d.open(kind).opaque = marshal(part.geminiMarks)
	}
}

func (d *geminiDecoder) stop(reason, message string) {
	switch reason {
	case "", "FINISH_REASON_UNSPECIFIED":
		return
	case "STOP":
	case "MAX_TOKENS", "CONTINUATION":
		d.truncated = true
	case "SAFETY", "RECITATION", "LANGUAGE", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "MODEL_ARMOR", "ESCALATION",
		"IMAGE_SAFETY", "IMAGE_PROHIBITED_CONTENT", "IMAGE_RECITATION", "PUP_LIMITED_DISABLED":
		d.refuse(cmp.Or(message, reason))
	default:
		d.verdict = &failure{code: fault.StreamCut, detail: cmp.Or(message, reason), passing: true}
	}
	d.finished = true
}
