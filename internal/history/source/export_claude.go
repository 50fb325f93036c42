package source

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
)

// claudeAIPlaceholder is what a message's plain text has for a block that is no text.
const claudeAIPlaceholder = "```\nThis block is not supported on your current device yet.\n```"

func readClaudeAI(conversation gjson.Result, into *history.Transcript) {
	into.Model(conversation.Get("model").Str)
	for _, message := range claudeAIBranch(conversation) {
		at, blocks := history.TimeOf(message.Get("created_at")), message.Get("content")
		plain := strings.TrimSpace(strings.ReplaceAll(message.Get("text").Str, claudeAIPlaceholder, ""))
		switch message.Get("sender").Str {
		case "human":
			// A long paste becomes an attachment without a name.
			pasted := textOf(message.Get(`attachments.#(file_name=="")#.extracted_content`))
			words := joined(pasted, cmp.Or(textOf(blocks), plain))
			into.User(at, cmp.Or(words, joined(fileMarks(message.Get("attachments.#.file_name")), fileMarks(message.Get("files.#.file_name")))))
		case "assistant":
			for _, block := range blocks.Array() {
				at := cmp.Or(history.TimeOf(block.Get("start_timestamp")), at)
				switch block.Get("type").Str {
				case "text", "voice_note":
					into.Answer(at, block.Get("text").Str)
				case "thinking":
					into.Reasoning(at, block.Get("thinking").Str)
					plain = strings.TrimSpace(strings.Replace(plain, strings.TrimSpace(block.Get("thinking").Str), "", 1))
				case "tool_use":
					into.Call(at, block.Get("id").Str, block.Get("name").Str, jsonOf(block.Get("input|@ugly")))
				case "tool_result":
					content := block.Get("content")
					into.Result(at, block.Get("tool_use_id").Str, cmp.Or(textOf(content), jsonOf(content)), block.Get("is_error").Bool())
				}
			}
			if textOf(blocks) == "" {
				into.Answer(at, plain)
			}
		}
	}
}

// claudeAIBranch returns the messages that lead to the newest. The others are edits and retries, which only newer exports tell apart.
func claudeAIBranch(conversation gjson.Result) (branch []gjson.Result) {
	messages := conversation.Get("chat_messages").Array()
	places, at := map[string]int{}, 0
	for n, message := range messages {
		places[message.Get("uuid").Str] = n
		if history.TimeOf(message.Get("created_at")) >= history.TimeOf(messages[at].Get("created_at")) {
			at = n
		}
	}
	if !conversation.Get("chat_messages.#.parent_message_uuid|0").Exists() {
		return messages
	}
	delete(places, "")
	if shown, known := places[conversation.Get("current_leaf_message_uuid").Str]; known {
		at = shown
	}
	for at >= 0 && messages[at].Exists() {
		message := messages[at]
		branch, messages[at] = append(branch, message), gjson.Result{}
		parent := message.Get("parent_message_uuid").Str
		if place, known := places[parent]; known {
			at = place
		} else if at--; strings.HasPrefix(parent, "00000000-") {
			break
		}
	}
	slices.Reverse(branch)
	return branch
}
