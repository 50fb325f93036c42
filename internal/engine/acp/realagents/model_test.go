//go:build realagents

package realagents

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tidwall/gjson"

	"parley/internal/tool"
)

const (
	answer  = "Scripted answer."
	thought = "Scripted thought."
)

type object = map[string]any

// call is a model's use of one of an agent's tools. Its input is a string for a free-form tool.
type call struct {
	name  string
	input any
}

// mark is in a request that offers the tool. Some agents name an MCP server's tools only in their prompt.
func (c *call) mark() string {
	if strings.HasSuffix(c.name, tool.Delegate) {
		return ""
	}
	return `"` + c.name + `"`
}

// model speaks four wire formats. It makes the planned call once, and otherwise gives the answer.
type model struct {
	mu      sync.Mutex
	message string
	planned *call
	// thinks puts the thought before each answer and call.
	thinks atomic.Bool
	// bodies are the requests that held the message.
	bodies []string
}

func (m *model) plan(message string, planned *call) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.message, m.planned, m.bodies = message, planned, nil
}

func (m *model) seen() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return strings.Join(m.bodies, "\n")
}

func (m *model) take(body string) (due *call) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !strings.Contains(body, m.message) {
		return nil
	}
	m.bodies = append(m.bodies, body)
	if m.planned != nil && gjson.Get(body, "tools.0").Exists() && strings.Contains(body, m.planned.mark()) {
		due, m.planned = m.planned, nil
	}
	return due
}

func encode(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	formats := map[string]func(*call) []object{"/chat/completions": completions, "/messages": messages, "/responses": responses, ":streamGenerateContent": gemini}
	for suffix, format := range formats {
		if !strings.HasSuffix(r.URL.Path, suffix) {
			continue
		}
		w.Header().Set("Content-Type", "text/event-stream")
		events := format(m.take(string(body)))
		if m.thinks.Load() {
			events = withThought(suffix, events)
		}
		for _, event := range events {
			if name, named := event["type"]; named {
				fmt.Fprintf(w, "event: %s\n", name)
			}
			fmt.Fprintf(w, "data: %s\n\n", encode(event))
		}
		if suffix == "/chat/completions" {
			fmt.Fprint(w, "data: [DONE]\n\n")
		}
		return
	}
	http.NotFound(w, r)
}

func withThought(format string, events []object) []object {
	switch format {
	case "/chat/completions":
		return slices.Insert(events, 0, object{"id": "1", "object": "chat.completion.chunk", "created": 1, "model": "m1", "choices": []object{{"index": 0, "delta": object{"role": "assistant", "reasoning_content": thought}}}})
	case "/messages":
		for _, event := range events {
			if _, inBlock := event["index"]; inBlock {
				event["index"] = 1
			}
		}
		return slices.Insert(events, 1,
			object{"type": "content_block_start", "index": 0, "content_block": object{"type": "thinking", "thinking": "", "signature": ""}},
			object{"type": "content_block_delta", "index": 0, "delta": object{"type": "thinking_delta", "thinking": thought}},
			object{"type": "content_block_delta", "index": 0, "delta": object{"type": "signature_delta", "signature": "c2lnbmVk"}},
			object{"type": "content_block_stop", "index": 0})
	case "/responses":
		item := object{"type": "reasoning", "id": rand.Text(), "summary": []object{{"type": "summary_text", "text": thought}}}
		return slices.Insert(events, 1, object{"type": "response.output_item.done", "item": item})
	}
	return slices.Insert(events, 0, object{"candidates": []object{{"content": object{"role": "model", "parts": []object{{"text": thought, "thought": true}}}}}})
}

func completions(c *call) []object {
	delta, finish := object{"role": "assistant", "content": answer}, "stop"
	if c != nil {
		function := object{"name": c.name, "arguments": encode(c.input)}
		delta, finish = object{"role": "assistant", "tool_calls": []object{{"index": 0, "id": rand.Text(), "type": "function", "function": function}}}, "tool_calls"
	}
	return []object{
		{"id": "1", "object": "chat.completion.chunk", "created": 1, "model": "m1", "choices": []object{{"index": 0, "delta": delta}}},
		{"id": "1", "object": "chat.completion.chunk", "created": 1, "model": "m1", "choices": []object{{"index": 0, "delta": object{}, "finish_reason": finish}}, "usage": object{"prompt_tokens": 120, "completion_tokens": 12, "total_tokens": 132}},
	}
}

func messages(c *call) []object {
	block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": answer}, "end_turn"
	if c != nil {
		block = object{"type": "tool_use", "id": "toolu_" + rand.Text(), "name": c.name, "input": object{}}
		delta, stop = object{"type": "input_json_delta", "partial_json": encode(c.input)}, "tool_use"
	}
	return []object{
		{"type": "message_start", "message": object{
			"id": "msg_" + rand.Text(), "type": "message", "role": "assistant", "model": "claude-sonnet-4-5", "content": []object{}, "usage": object{"input_tokens": 120, "output_tokens": 1},
		}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": object{"output_tokens": 12}},
		{"type": "message_stop"},
	}
}

func responses(c *call) []object {
	id := rand.Text()
	events := []object{{"type": "response.created", "response": object{"id": id}}}
	item := object{"type": "message", "id": id, "role": "assistant", "content": []object{{"type": "output_text", "text": answer}}}
	if c == nil {
		events = append(events,
			object{"type": "response.output_item.added", "item": object{"type": "message", "id": id, "role": "assistant", "content": []object{}}},
			object{"type": "response.output_text.delta", "item_id": id, "delta": answer})
	} else if text, free := c.input.(string); free {
		item = object{"type": "custom_tool_call", "call_id": id, "name": c.name, "input": text}
	} else {
		item = object{"type": "function_call", "call_id": id, "name": c.name, "arguments": encode(c.input)}
		if namespace, name, nested := strings.Cut(c.name, "."); nested {
			item["namespace"], item["name"] = namespace, name
		}
	}
	return append(events, object{"type": "response.output_item.done", "item": item},
		object{"type": "response.completed", "response": object{"id": id, "usage": object{"input_tokens": 120, "output_tokens": 12, "total_tokens": 132}}})
}

func gemini(c *call) []object {
	part := object{"text": answer}
	if c != nil {
		part = object{"functionCall": object{"name": c.name, "args": c.input}}
	}
	return []object{{
		"candidates":    []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": 120, "candidatesTokenCount": 12, "totalTokenCount": 132},
	}}
}
