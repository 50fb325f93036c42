package source

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
)

// chatGPTMarker matches what the site draws as a citation or a card: a kind and its values between characters of the private use area.
var chatGPTMarker = regexp.MustCompile(`\x{E200}[^\x{E200}\x{E201}]*\x{E201}|[\x{E200}-\x{E206}]|【[\d:]+†[^】]*】`)

func readChatGPT(conversation gjson.Result, into *history.Transcript) {
	into.Model(conversation.Get("default_model_slug").Str)
	branch := chatGPTBranch(conversation)
	waiting := ""
	for n, node := range branch {
		message := node.Get("message")
		content, meta := message.Get("content"), message.Get("metadata")
		at, kind, text := history.TimeOf(message.Get("create_time")), content.Get("content_type").Str, chatGPTText(content)
		id := cmp.Or(node.Get("id").Str, "call")
		hidden := meta.Get("is_visually_hidden_from_conversation").Bool() || meta.Get("is_user_system_message").Bool() || strings.HasSuffix(kind, "_editable_context")
		switch role, recipient := message.Get("author.role").Str, message.Get("recipient").Str; {
		case role == "tool":
			// A tool may speak unasked, or more than once.
			if waiting == "" && text != "" && !hidden {
				waiting = id
				into.Call(at, id, message.Get("author.name").Str, "")
			}
			if waiting != "" {
				into.Result(at, waiting, text, kind == "system_error")
			}
			waiting = ""
		case hidden:
		case role == "user":
			waiting = ""
			into.User(at, cmp.Or(text, fileMarks(meta.Get("attachments.#.name"))))
		case role == "assistant":
			into.Model(meta.Get("model_slug").Str)
			if kind == "thoughts" {
				into.Reasoning(at, textOf(content.Get("thoughts.#.content")))
			} else if recipient != "all" && (recipient != "" || kind == "code") {
				if waiting = id; recipient == "" && n+1 < len(branch) {
					recipient = branch[n+1].Get("message.author.name").Str
				}
				into.Call(at, id, cmp.Or(recipient, kind), text)
			} else if kind != "reasoning_recap" {
				into.Answer(at, chatGPTMarker.ReplaceAllStringFunc(text, chatGPTWords))
			}
		}
	}
}

// chatGPTBranch returns the nodes that lead to the one which was last shown. The others are edits and regenerations.
func chatGPTBranch(conversation gjson.Result) (branch []gjson.Result) {
	nodes, parents := map[string]gjson.Result{}, map[string]bool{}
	var ids []string
	for id, node := range conversation.Get("mapping").ForEach {
		nodes[id.Str], parents[node.Get("parent").Str], ids = node, true, append(ids, id.Str)
	}
	id := conversation.Get("current_node").Str
	if !nodes[id].Exists() {
		newest := -1.0
		for _, leaf := range ids {
			if at := nodes[leaf].Get("message.create_time").Float(); !parents[leaf] && at >= newest {
				id, newest = leaf, at
			}
		}
	}
	for node := nodes[id]; node.Exists(); node = nodes[id] {
		delete(nodes, id)
		branch, id = append(branch, node), node.Get("parent").Str
	}
	slices.Reverse(branch)
	return branch
}

func chatGPTText(content gjson.Result) string {
	var parts []string
	for _, part := range content.Get("parts").Array() {
		if part.Get("content_type").Str == "image_asset_pointer" && part.IsObject() {
			parts = append(parts, imageMark)
		} else {
			parts = append(parts, blockText(part))
		}
	}
	return cmp.Or(joined(parts...), content.Get("text").Str, content.Get("result").Str)
}

// chatGPTWords returns the words of the sentence that a marker stands for. A citation has none.
func chatGPTWords(marker string) string {
	kind, values, _ := strings.Cut(strings.Trim(marker, "\uE200\uE201"), "\uE202")
	switch first, _, _ := strings.Cut(values, "\uE202"); kind {
	case "entity", "product_entity":
		return gjson.Get(first, "1").Str
	case "url", "link_title":
		return first
	}
	return ""
}

// fileMarks stands for the files of a message that has no words, since they are not imported.
func fileMarks(names gjson.Result) string {
	var marks []string
	for _, name := range names.Array() {
		marks = append(marks, "["+name.Str+"]")
	}
	return joined(marks...)
}
