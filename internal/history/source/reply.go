package source

import (
	"cmp"

	"github.com/tidwall/gjson"

	"parley/internal/history"
	"parley/internal/timeline"
)

// addBlocks adds a reply's text, reasoning and calls, in the spellings of the agents that store them as one list.
func addBlocks(into *history.Transcript, at timeline.Time, content gjson.Result) {
	for _, block := range content.Array() {
		switch block.Get("type").Str {
		case "thinking", "think", "reasoning":
			into.Reasoning(at, cmp.Or(block.Get("thinking").Str, block.Get("think").Str, block.Get("text").Str))
		case "toolCall", "tool-call":
			addCall(into, at, block)
		default:
			into.Answer(at, blockText(block))
		}
	}
}

// addCall adds a call that names its id, tool and arguments in one of the usual ways.
func addCall(into *history.Transcript, at timeline.Time, call gjson.Result) {
	id := cmp.Or(call.Get("toolCallId").Str, call.Get("id").Str)
	if function := call.Get("function"); function.IsObject() {
		call = function
	}
	callOrPlan(into, at, id, cmp.Or(call.Get("name").Str, call.Get("toolName").Str), cmp.Or(jsonOf(call.Get("arguments")), jsonOf(call.Get("args"))))
}
