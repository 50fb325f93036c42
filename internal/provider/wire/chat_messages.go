package wire

import (
	"encoding/json"
	"strings"

	"parley/internal/provider"
	"parley/internal/tool"
)

// chatMessage is written here, since the SDK's type is slow to encode and lacks what other services add.
type chatMessage struct {
	Role string `json:"role"`
	// Content is a string, a list of parts, or nil.
	Content          any             `json:"content"`
	Calls            []chatCall      `json:"tool_calls,omitempty"`
	CallID           string          `json:"tool_call_id,omitempty"`
	Details          json.RawMessage `json:"reasoning_details,omitempty"`
	Reasoning        string          `json:"reasoning,omitempty"`
	ReasoningContent string          `json:"reasoning_content,omitempty"`
}

type chatCall struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
	Extra json.RawMessage `json:"extra_content,omitempty"`
}

// The opaque side of plain reasoning that led to calls is the field in which it came, and goes back.
const (
	inReasoning        = `"reasoning"`
	inReasoningContent = `"reasoning_content"`
)

func chatMessages(c *call, history []Message) []chatMessage {
	var messages []chatMessage
	add := func(message chatMessage) {
		if message.Role == "user" && c.isMistral() && len(messages) > 0 && messages[len(messages)-1].Role == "tool" {
			// Mistral takes no user's message straight after a result.
			messages = append(messages, chatMessage{Role: "assistant", Content: "Noted."})
		}
		messages = append(messages, message)
	}
	if c.System != "" {
		add(chatMessage{Role: "system", Content: c.System})
	}
	for _, message := range history {
		if message.Role == User {
			add(chatMessage{Role: "user", Content: message.content(chatText, chatFile)})
			continue
		}
		add(chatAssistant(c, message))
		var pictures []object
		for _, part := range message.calls() {
			add(chatMessage{Role: "tool", CallID: part.Call.ID, Content: outcome(part.Result)})
			for _, file := range part.Result.Files {
				pictures = append(pictures, chatText(pictureCaption(part.Call)), chatFile(file))
			}
		}
		if pictures != nil {
			add(chatMessage{Role: "user", Content: pictures})
		}
	}
	// Claude caches only up to a mark, which OpenRouter passes on.
	if c.cacheKey() != "" && c.endpoint.Preset == provider.PresetOpenRouter && strings.Contains(c.Model.ID, "anthropic/") {
		if c.System != "" {
			messages[0].markForCache()
		}
		messages[len(messages)-1].markForCache()
	}
	return messages
}

func chatText(text string) object { return object{"type": "text", "text": text} }

func chatFile(file tool.File) object {
	if file.MIME == PDF {
		return object{"type": "file", "file": object{"filename": pdfName(file), "file_data": dataURL(file)}}
	}
	return object{"type": "image_url", "image_url": object{"url": dataURL(file)}}
}

// markForCache marks the message's last text, since nothing else takes a mark.
func (m *chatMessage) markForCache() {
	if text, isText := m.Content.(string); isText {
		m.Content = []object{chatText(text)}
	}
	if list, _ := m.Content.([]object); len(list) > 0 && list[len(list)-1]["type"] == "text" {
		list[len(list)-1]["cache_control"] = object{"type": "ephemeral"}
	}
}

func chatAssistant(c *call, message Message) chatMessage {
	sent := chatMessage{Role: "assistant"}
	// Beside calls, null is taken more widely than an empty string.
	if text := message.text(); text != "" {
		sent.Content = text
	}
	for _, part := range message.Parts {
		switch {
		case part.Kind == ToolCall:
			call := chatCall{ID: part.Call.ID, Type: "function", Extra: part.Opaque}
			call.Function.Name, call.Function.Arguments = part.Call.Name, part.Call.Arguments
			if call.Extra == nil && sent.Calls == nil && c.modelIs("gemini") && !c.earlyGemini() && c.endpoint.Preset != provider.PresetOpenRouter {
				call.Extra = marshal(object{"google": object{"thought_signature": unsignedCall}})
			}
			sent.Calls = append(sent.Calls, call)
		case string(part.Opaque) == inReasoning:
			sent.Reasoning += part.Text
		case string(part.Opaque) == inReasoningContent:
			sent.ReasoningContent += part.Text
		case sent.Details == nil:
			sent.Details = part.Opaque
		}
	}
	// While it thinks and has tools, DeepSeek wants the field in every message, whoever wrote that.
	wanted := c.endpoint.Preset == provider.PresetDeepSeek && (sent.Calls != nil || (c.deep() && len(c.Tools) > 0))
	if sent.ReasoningContent == "" && (wanted || c.concedes(blankReasoning)) {
		sent.ReasoningContent = " "
	}
	return sent
}

// chatTools returns nil where the request is valid without tools and needs none.
func chatTools(c *call, history []Message) (tools []object) {
	// Behind a router, Claude wants the tools of earlier calls declared.
	routed := c.endpoint.Preset == provider.PresetOpenRouter || c.modelIs("claude")
	if c.ToolsOff && (!routed || !holds(history, ToolCall)) {
		return nil
	}
	offered := c.offer()
	for _, spec := range offered.functions {
		tools = append(tools, object{"type": "function", "function": function{spec.Name, spec.Description, spec.Schema}})
	}
	if offered.search && !c.ToolsOff && c.endpoint.Preset == provider.PresetOpenRouter {
		tools = append(tools, object{"type": "openrouter:web_search"})
	}
	return tools
}
