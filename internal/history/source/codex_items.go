package source

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/timeline"
)

type codexHandler func(r *codexRead, at timeline.Time, item gjson.Result)

var codexItems = map[string]codexHandler{
	"turn_context": func(r *codexRead, _ timeline.Time, item gjson.Result) { r.into.Model(item.Get("model").Str) },
	"message":      (*codexRead).message,
	"agent_message": func(r *codexRead, at timeline.Time, item gjson.Result) {
		if r.found.Parent != "" && !r.prompted {
			r.user(at, "task", textOf(item.Get("content")))
		}
	},
	"reasoning": func(r *codexRead, at timeline.Time, item gjson.Result) {
		r.into.Reasoning(at, cmp.Or(textOf(item.Get("summary")), textOf(item.Get("content"))))
	},
	"function_call": (*codexRead).call, "custom_tool_call": (*codexRead).call, "local_shell_call": (*codexRead).call,
	"tool_search_call": (*codexRead).call, "web_search_call": (*codexRead).call, "image_generation_call": (*codexRead).call,
	"function_call_output": (*codexRead).result, "custom_tool_call_output": (*codexRead).result,
	"local_shell_call_output": (*codexRead).result, "tool_search_output": (*codexRead).result,
}

var codexEvents = map[string]codexHandler{
	"user_message": (*codexRead).shownPrompt, "UserMessage": (*codexRead).shownPrompt,
	"agent_message": (*codexRead).shownAnswer, "AgentMessage": (*codexRead).shownAnswer,
	"entered_review_mode": (*codexRead).review, "EnteredReviewMode": (*codexRead).review,
	"exited_review_mode": (*codexRead).endReview, "ExitedReviewMode": (*codexRead).endReview,
	"task_complete": (*codexRead).endReview, "turn_aborted": (*codexRead).endReview,
	"collab_agent_spawn_end": func(r *codexRead, _ timeline.Time, item gjson.Result) {
		r.into.Delegated(item.Get("call_id").Str, item.Get("new_thread_id").Str)
	},
	"sub_agent_activity": (*codexRead).activity, "SubAgentActivity": (*codexRead).activity,
	"thread_name_updated": func(r *codexRead, _ timeline.Time, item gjson.Result) { r.found.Title = item.Get("thread_name").Str },
}

func (r *codexRead) user(at timeline.Time, kind, text string) {
	if text != "" && (text != r.echo || kind == r.echoKind) {
		r.into.User(at, text)
		r.echo, r.echoKind, r.prompted = text, kind, true
	}
}

func (r *codexRead) shownPrompt(at timeline.Time, item gjson.Result) {
	if kind := item.Get("kind").Str; r.reviewing || kind != "" && kind != "plain" {
		return
	}
	text := codexWords(cmp.Or(item.Get("message").Str, textOf(item.Get("content"))))
	for range item.Get("images.#").Int() + item.Get("local_images.#").Int() {
		text = joined(text, imageMark)
	}
	r.user(at, item.Get("type").Str, text)
}

func (r *codexRead) shownAnswer(at timeline.Time, item gjson.Result) {
	if !r.sendsAnswers {
		r.into.Answer(at, cmp.Or(item.Get("message").Str, textOf(item.Get("content"))))
	}
}

// review stands for the prompt that Codex then writes in the user's name.
func (r *codexRead) review(at timeline.Time, item gjson.Result) {
	r.user(at, "review", strings.TrimSpace("/review "+item.Get("target.instructions").Str))
	r.reviewing = true
}

func (r *codexRead) endReview(timeline.Time, gjson.Result) { r.reviewing = false }

func (r *codexRead) activity(_ timeline.Time, item gjson.Result) {
	if call := cmp.Or(item.Get("event_id").Str, item.Get("id").Str); call != "" && item.Get("kind").Str == "started" {
		r.into.Delegated(call, item.Get("agent_thread_id").Str)
	}
}

var codexMarkup = strings.NewReplacer("<proposed_plan>", "", "</proposed_plan>", "")

func (r *codexRead) message(at timeline.Time, item gjson.Result) {
	if item.Get("role").Str == "assistant" {
		r.echo = ""
		r.into.Answer(at, strip(codexMarkup.Replace(textOf(item.Get("content"))), "oai-mem-citation"))
	} else if !r.showsPrompts && !r.reviewing {
		r.user(at, "message", codexSent(item))
	}
}

func (r *codexRead) call(at timeline.Time, item gjson.Result) {
	kind, id := item.Get("type").Str, cmp.Or(item.Get("call_id").Str, item.Get("id").Str)
	tool := cmp.Or(item.Get("name").Str, strings.TrimSuffix(kind, "_call"))
	if namespace := item.Get("namespace").Str; strings.HasPrefix(namespace, "mcp__") {
		tool = strings.TrimSuffix(namespace, "__") + "__" + tool
	}
	arguments := cmp.Or(jsonOf(item.Get("arguments")), jsonOf(item.Get("input")), jsonOf(item.Get("action")), item.Get("revised_prompt").Str)
	if kind != "web_search_call" && kind != "image_generation_call" {
		callOrPlan(r.into, at, id, tool, arguments)
		return
	}
	// The provider ran it, so no result follows.
	r.into.Call(at, cmp.Or(id, kind), tool, arguments)
	r.into.Result(at, cmp.Or(id, kind), "", item.Get("status").Str == "failed")
}

var codexFailure = regexp.MustCompile(`(?m)^(Process exited with code|Exit code:) -?[1-9]`)

func (r *codexRead) result(at timeline.Time, item gjson.Result) {
	id, output := cmp.Or(item.Get("call_id").Str, item.Get("id").Str), item.Get("output")
	text := textOf(output)
	if strings.HasPrefix(text, "{") {
		output = gjson.Parse(text)
	}
	if output.Get("metadata").Exists() || text == "" {
		text = cmp.Or(output.Get("output").Str, output.Get("content").Str, text)
	}
	heading, _, _ := strings.Cut(text[:min(len(text), 256)], "Output:")
	r.into.Result(at, id, text, output.Get("metadata.exit_code").Int() != 0 || codexFailure.MatchString(heading))
	r.into.Delegated(id, output.Get("agent_id").Str)
}

// codexSent returns the user's own words in a message to the model.
func codexSent(item gjson.Result) string {
	if item.Get("role").Str != "user" {
		return ""
	}
	labels := item.Get("internal_chat_message_metadata_passthrough.content_item_kinds").Array()
	var parts []string
	for i, block := range item.Get("content").Array() {
		if i >= len(labels) || strings.HasPrefix(labels[i].Str, "user.") {
			parts = append(parts, codexWords(blockText(block)))
		}
	}
	return joined(parts...)
}

func codexWords(text string) string {
	if startsWith(text, "# AGENTS.md instructions", "<image>", "<image name=", "</image>", "<permissions instructions>", "Another language model started to solve this problem",
		"Warning: apply_patch was requested via", "Warning: The maximum number of unified exec") {
		return ""
	}
	if startsWith(text, "#") {
		for _, heading := range []string{"## My request for Codex:", "## My request:"} {
			if _, request, found := strings.Cut(text, heading); found {
				text = request
			}
		}
	}
	return strip(text, "environment_context", "user_instructions", "INSTRUCTIONS", "turn_aborted", "skill", "subagent_notification", "codex_internal_context",
		"goal_context", "recommended_plugins", "user_shell_command", "user_action", "hook_prompt", "in-app-browser-context")
}
