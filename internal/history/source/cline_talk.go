package source

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
	"parley/internal/timeline"
)

var (
	clineTag = regexp.MustCompile(`<(thinking|execute_command|read_file|write_to_file|replace_in_file|apply_patch|search_files|list_files|` +
		`list_code_definition_names|browser_action|inspect_site|use_mcp_tool|access_mcp_resource|load_mcp_documentation|web_fetch|web_search|use_skill|use_subagents|` +
		`ask_followup_question|attempt_completion|plan_mode_respond|plan_mode_response|act_mode_respond|new_task|new_rule|condense|summarize_task|focus_chain|task_progress)>`)
	clineParameter = regexp.MustCompile(`<(\w+)>`)
	clineResult    = regexp.MustCompile(`^\[(\w+)[^\x00]*?\] Result:\s*`)
	// A tool's output may hold the same tag, so the sentence before it counts too.
	clineFeedback = regexp.MustCompile(`(?s)(?:The user [^\n]*|You seem to be having trouble[^\n]*)\n<feedback>\n(.*?)\n</feedback>`)
	clineMention  = regexp.MustCompile(`'([^'\n]+)' \(see below for [a-z ]+\)`)
	clineStep     = regexp.MustCompile(`(?m)^\s*- \[([ xX])\] (.+?)\s*$`)
)

// clineTalk reads messages as the model got them, in which tools, their results and the user's words are all text with tags.
type clineTalk struct {
	into *history.Transcript
	// plain says that a prompt may have no tag around it, as in the SDK.
	plain    bool
	begun    bool
	count    int
	pending  []timeline.Call
	children map[string][]string
}

func (c *clineTalk) add(at timeline.Time, message gjson.Result) {
	if meta := message.Get("metadata"); meta.Get("displayOnly").Bool() || meta.Get("displayRole").Str == "system" || meta.Get("kind").Str == "compaction_summary" {
		return
	}
	at = cmp.Or(history.TimeOf(message.Get("ts")), at)
	switch blocks := message.Get("content").Array(); message.Get("role").Str {
	case "user":
		c.hear(at, blocks)
		c.begun = true
	case "assistant":
		c.pending = nil
		c.into.Model(cmp.Or(message.Get("modelInfo.id").Str, message.Get("modelInfo.modelId").Str))
		for _, block := range blocks {
			if block.Get("type").Str == "tool_use" {
				c.use(at, block.Get("id").Str, block.Get("name").Str, jsonOf(block.Get("input|@ugly")))
			}
			c.into.Reasoning(at, block.Get("thinking").Str)
			c.say(at, textOf(block))
		}
	}
}

func (c *clineTalk) say(at timeline.Time, text string) {
	for !c.plain {
		tag := clineTag.FindStringSubmatchIndex(text)
		if tag == nil {
			break
		}
		name := text[tag[2]:tag[3]]
		body, after, closed := strings.Cut(text[tag[1]:], "</"+name+">")
		if !closed {
			break
		}
		c.into.Answer(at, strings.TrimSpace(text[:tag[0]]))
		switch text = after; name {
		case "thinking":
			c.into.Reasoning(at, strings.TrimSpace(body))
		case "task_progress":
			c.into.Plan(at, clineChecklist(body))
		default:
			c.count++
			c.use(at, fmt.Sprint("call-", c.count), name, clineArguments(body))
		}
	}
	if !startsWith(text, "[Response interrupted", "Failure: I did not provide a response") {
		c.into.Answer(at, strings.TrimSpace(text))
	}
}

func clineArguments(body string) string {
	arguments := map[string]any{}
	for {
		tag := clineParameter.FindStringSubmatchIndex(body)
		if tag == nil {
			return objectJSON(arguments)
		}
		name := body[tag[2]:tag[3]]
		value, after, _ := strings.Cut(body[tag[1]:], "</"+name+">")
		arguments[name], body = strings.TrimSpace(value), after
	}
}

// use adds a call, or an answer for the tools by which Cline speaks to the user.
func (c *clineTalk) use(at timeline.Time, id, tool, arguments string) {
	c.pending = append(c.pending, timeline.Call{ID: id, Tool: tool})
	given := gjson.Parse(arguments)
	c.into.Plan(at, clineChecklist(given.Get("task_progress").Str))
	if clineSpeaks(tool) {
		c.into.Answer(at, cmp.Or(given.Get("result").Str, given.Get("question").Str, given.Get("response").Str))
	} else if tool != "focus_chain" {
		callOrPlan(c.into, at, id, tool, arguments)
	}
	if task := clineTyped(given.Get("task").Str); len(c.children[task]) > 0 {
		c.into.Delegated(id, c.children[task][0])
		c.children[task] = c.children[task][1:]
	}
}

func clineSpeaks(tool string) bool {
	return tool == "attempt_completion" || tool == "ask_followup_question" || strings.Contains(tool, "_mode_respon")
}

func (c *clineTalk) hear(at timeline.Time, blocks []gjson.Result) {
	var words []string
	result := func(is func(timeline.Call) bool, text string, failed bool) {
		var call timeline.Call
		if i := slices.IndexFunc(c.pending, is); i >= 0 {
			call = c.pending[i]
			if c.pending = slices.Delete(c.pending, i, i+1); call.Tool == "spawn_agent" {
				text = cmp.Or(gjson.Get(text, "text").Str, text)
			}
			c.into.Result(at, call.ID, text, failed || startsWith(text, "The tool execution failed", "The user denied"))
		}
		if clineSpeaks(call.Tool) {
			answer, _ := inside(text, "answer")
			message, _ := inside(text, "user_message")
			words = append(words, answer, message)
		}
		if feedback := clineFeedback.FindStringSubmatch(text); feedback != nil {
			words = append(words, feedback[1])
		}
	}
	for i := 0; i < len(blocks); i++ {
		block, text := blocks[i], textOf(blocks[i])
		if block.Get("type").Str == "tool_result" {
			content := block.Get("content")
			text = cmp.Or(textOf(content), textOf(content.Get("#.result")), textOf(content.Get("#.error")), content.Get("text").Str, jsonOf(content))
			result(func(call timeline.Call) bool { return call.ID == block.Get("tool_use_id").Str },
				clineResult.ReplaceAllString(text, ""), block.Get("is_error").Bool() || content.Get("#(success==false)").Exists())
		} else if heading := clineResult.FindStringSubmatch(text); heading != nil {
			// The oldest have the heading in a block of its own.
			if text = text[len(heading[0]):]; text == "" && i+1 < len(blocks) {
				i++
				text = textOf(blocks[i])
			}
			result(func(call timeline.Call) bool { return call.Tool == heading[1] }, text, false)
		} else if text != imageMark || joined(slices.Clone(words)...) != "" || c.plain {
			words = append(words, c.prompt(text))
		}
	}
	c.into.User(at, clineMention.ReplaceAllString(joined(words...), "@$1"))
}

func (c *clineTalk) prompt(text string) string {
	text = strip(text, "environment_details", "explicit_instructions", "hook_context")
	if task, found := inside(text, "task"); found && !c.begun && (!c.plain || startsWith(text, "<task>")) {
		return task
	} else if feedback := clineFeedback.FindStringSubmatch(text); feedback != nil {
		return feedback[1]
	} else if typed, found := inside(text, "user_message"); found && startsWith(text, "[TASK RESUMPTION]", "New instructions for", "New message to respond", "<user_message>") {
		return typed
	} else if text == imageMark || c.plain && !startsWith(text, "[SYSTEM]", "[TASK RESUMPTION]", "[ERROR] You did not use a tool", "# task_progress", "# TODO LIST") {
		return clineTyped(text)
	}
	return ""
}

// clineTyped unwraps a prompt of the SDK.
func clineTyped(text string) string {
	text = strip(text, "mode_notice", "system-reminder")
	for _, tag := range []string{"user_input", "user_command"} {
		if typed, found := inside(text, tag); found {
			text = typed
		} else if startsWith(text, "<"+tag) {
			// A title is cut before its closing tag.
			_, text, _ = strings.Cut(text, ">")
		}
	}
	return text
}

func clineChecklist(text string) (steps []timeline.Step) {
	for _, line := range clineStep.FindAllStringSubmatch(text, -1) {
		step := timeline.Step{Text: line[2], State: timeline.StepDone}
		if line[1] == " " {
			step.State = timeline.StepPending
		}
		steps = append(steps, step)
	}
	return steps
}
