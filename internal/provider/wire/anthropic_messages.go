package wire

import (
	"encoding/json"
	"slices"

	"parley/internal/tool"
)

type anthropicMessage struct {
	Role Role `json:"role"`
	// Content holds objects, and opaque blocks as they came.
	Content []any `json:"content"`
}

// anthropicMessages puts the results of calls at the start of the user's next message.
func anthropicMessages(history []Message, cached bool) []anthropicMessage {
	var (
		messages []anthropicMessage
		markable object
	)
	add := func(role Role, block any) {
		if len(messages) == 0 || messages[len(messages)-1].Role != role {
			messages = append(messages, anthropicMessage{Role: role})
		}
		last := &messages[len(messages)-1]
		last.Content = append(last.Content, block)
		if written, isOurs := block.(object); isOurs {
			markable = written
		}
	}
	for _, message := range history {
		for _, part := range message.Parts {
			switch part.Kind {
			case Text:
				add(message.Role, object{"type": "text", "text": part.Text})
			case File:
				add(User, anthropicFile(*part.File))
			case Reasoning:
				add(Assistant, part.Opaque)
			case ProviderTool:
				for _, block := range opaqueList(part.Opaque) {
					add(Assistant, block)
				}
			}
		}
		// Text after a call would stand between it and its result.
		calls := message.calls()
		for _, part := range calls {
			add(Assistant, object{"type": "tool_use", "id": part.Call.ID, "name": part.Call.Name, "input": json.RawMessage(part.Call.Arguments)})
		}
		for _, part := range calls {
			add(User, anthropicResult(part))
		}
	}
	if cached && markable != nil {
		markable["cache_control"] = object{"type": "ephemeral"}
	}
	return messages
}

func anthropicResult(part Part) object {
	// A result that is marked as an error may hold only text.
	failed, text := part.Result.Failed && len(part.Result.Files) == 0, part.Result.Text
	if !failed {
		text = outcome(part.Result)
	}
	content := []object{{"type": "text", "text": text}}
	for _, file := range part.Result.Files {
		content = append(content, anthropicFile(file))
	}
	return object{"type": "tool_result", "tool_use_id": part.Call.ID, "content": content, "is_error": failed}
}

func anthropicFile(file tool.File) object {
	block := object{"type": "image", "source": object{"type": "base64", "media_type": file.MIME, "data": file.Data}}
	if file.MIME == PDF {
		block["type"] = "document"
	}
	return block
}

// anthropicTools returns the declarations, and whether calls are forbidden. The
// tools of earlier calls must be declared even then.
func anthropicTools(c *call, history []Message) (tools []object, forbidden bool) {
	offered := c.offer()
	searched := holds(history, ProviderTool)
	if c.ToolsOff && !searched && !holds(history, ToolCall) {
		return nil, false
	}
	search := offered.search || searched
	for _, spec := range offered.functions {
		if !search || spec.Name != tool.WebSearch {
			tools = append(tools, object{"name": spec.Name, "description": spec.Description, "input_schema": spec.Schema})
		}
	}
	if search {
		tools = append(tools, object{"type": "web_search_20250305", "name": tool.WebSearch})
	}
	if tools != nil {
		return tools, c.ToolsOff
	}
	for _, message := range history {
		if calls := message.calls(); calls != nil {
			return []object{{"name": calls[0].Call.Name, "input_schema": object{"type": "object"}}}, true
		}
	}
	return nil, false
}

// serverToolHalves says whether a part holds a server tool's call, its result, or both.
func serverToolHalves(part Part) (id string, called, answered bool) {
	for _, raw := range opaqueList(part.Opaque) {
		var block anthropicBlock
		_ = unmarshal(raw, &block)
		if block.Type == "server_tool_use" {
			id, called = block.ID, true
		} else {
			id, answered = block.ToolUseID, true
		}
	}
	return id, called, answered
}

// unpairedServerTools returns the ids of server tools of which only one half
// can be sent. A call may stay open in the last message, for Anthropic to run.
func (c *call) unpairedServerTools() map[string]bool {
	unpaired, open := map[string]bool{}, map[string]int{}
	for i, message := range c.Messages {
		for _, part := range message.Parts {
			if part.Kind != ProviderTool || part.Producer != c.producer {
				continue
			}
			id, called, answered := serverToolHalves(part)
			if called {
				open[id] = i
			}
			if _, isOpen := open[id]; answered && !isOpen {
				unpaired[id] = true
			}
			if answered {
				delete(open, id)
			}
		}
	}
	for id, at := range open {
		if at != len(c.Messages)-1 || c.ToolsOff {
			unpaired[id] = true
		}
	}
	return unpaired
}

// turnInProgress returns the messages since the user last wrote other than after a result.
func turnInProgress(history []Message) []Message {
	for i, message := range slices.Backward(history) {
		if message.Role == User && (i == 0 || !history[i-1].holds(ToolCall)) {
			return history[i+1:]
		}
	}
	return history
}

// fitThinkingFirst applies the rule of thinking on a budget: a turn, and any
// message that has thinking, must start with it. It reports whether the model may think.
func fitThinkingFirst(history []Message) bool {
	strip := func(message *Message) {
		message.Parts = slices.DeleteFunc(message.Parts, func(part Part) bool { return part.Kind == Reasoning })
	}
	for i := range history {
		if history[i].Parts[0].Kind != Reasoning {
			strip(&history[i])
		}
	}
	turn := turnInProgress(history)
	if len(turn) == 0 || turn[0].Parts[0].Kind == Reasoning {
		return true
	}
	for i := range turn {
		strip(&turn[i])
	}
	return false
}
