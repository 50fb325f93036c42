package source

import (
	"cmp"
	"context"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
	"parley/internal/timeline"
)

func grokKind(line []byte) string {
	return cmp.Or(wordAt(line, "params", "update", "sessionUpdate"), wordAt(line, "update", "sessionUpdate"))
}

// grokParams unwraps a record. The oldest have no envelope.
func grokParams(record gjson.Result) gjson.Result {
	if params := record.Get("params"); params.Exists() {
		return params
	}
	return record
}

func readGrokUpdates(ctx context.Context, path string, into *history.Transcript) error {
	var log undoing
	// A rewind counts runs of the user's chunks. Once they are numbered, one with no number is an aside.
	var numbered, inRun bool
	var run string
	learn := func(line []byte) {
		kind, was := grokKind(line), inRun
		switch inRun = false; kind {
		case "user_message_chunk":
			meta := grokParams(recordOf(line)).Get("update._meta")
			index := meta.Get("promptIndex").Raw
			numbered, inRun = numbered || index != "", !meta.Get("hostTurn").Bool()
			if inRun && (!was || index != run) && (index != "" || !numbered) {
				log.begin()
			}
			run = index
		case "rewind_marker":
			if target := grokParams(recordOf(line)).Get("update.target_prompt_index"); target.Exists() {
				log.keep(int(target.Int()))
			}
		}
		log.line++
	}
	r := grokRead{chunks: chunks{into: into}, outputs: map[string]string{}}
	defer r.end()
	return twice(ctx, path, ifWhole(learn), log.standing, r.update)
}

type grokRead struct {
	chunks
	// prompt has the blocks of the one with that index so far, and began its time.
	prompt []string
	index  string
	began  timeline.Time
	// outputs has the latest of each call that has not ended.
	outputs map[string]string
}

func (r *grokRead) end() {
	r.flush()
	r.endPrompt()
}

func (r *grokRead) endPrompt() {
	r.into.User(r.began, grokWords(strings.Join(r.prompt, "")))
	r.prompt, r.began = nil, 0
}

func (r *grokRead) update(line []byte) {
	kind := grokKind(line)
	if r.into.Brief && kind == "tool_call_update" {
		return
	}
	record := recordOf(line)
	params := grokParams(record)
	update, at := params.Get("update"), cmp.Or(history.TimeOf(params.Get("_meta.agentTimestampMs")), history.TimeOf(record.Get("timestamp")))
	switch kind {
	case "user_message_chunk":
		r.user(at, update)
	case "agent_message_chunk":
		r.endPrompt()
		r.add(at, timeline.Assistant, grokPiece(update.Get("content")))
	case "agent_thought_chunk":
		r.endPrompt()
		r.add(at, timeline.Reasoning, grokPiece(update.Get("content")))
	case "tool_call":
		r.end()
		tool := cmp.Or(update.Get(`_meta.x\.ai/tool.name`).Str, update.Get("title").Str)
		callOrPlan(r.into, at, update.Get("toolCallId").Str, tool, jsonOf(update.Get("rawInput")))
		r.progress(at, update)
	case "tool_call_update":
		r.progress(at, update)
	case "plan":
		r.end()
		r.into.Plan(at, stepsOf(update.Get("entries").Raw))
	case "turn_completed":
		r.end()
	}
}

// grokPiece is textOf for a piece of a stream, in which space counts.
func grokPiece(content gjson.Result) (piece string) {
	for _, block := range content.Array() {
		text := cmp.Or(block.Get("_meta.displayText").Str, blockText(block))
		if command := block.Get("_meta.bash_command").Str; command != "" {
			text = "!" + command
		} else if text == imageMark {
			text = "\n" + imageMark + "\n"
		}
		piece += text
	}
	return piece
}

func (r *grokRead) user(at timeline.Time, update gjson.Result) {
	r.flush()
	meta := update.Get("_meta")
	if index := meta.Get("promptIndex").Raw; index != r.index {
		r.endPrompt()
		r.index = index
	}
	if r.into.Model(meta.Get("modelId").Str); !meta.Get("hideFromScrollback").Bool() {
		r.prompt, r.began = append(r.prompt, grokPiece(update.Get("content"))), cmp.Or(r.began, at)
	}
}

func (r *grokRead) progress(at timeline.Time, update gjson.Result) {
	id, raw := update.Get("toolCallId").Str, update.Get("rawOutput")
	r.outputs[id] = cmp.Or(textOf(update.Get("content.#.content")), raw.Get("output_for_prompt").Str, r.outputs[id])
	r.into.Arguments(id, jsonOf(update.Get("rawInput")))
	if status := strings.ToLower(update.Get("status").Str); status == "completed" || status == "failed" {
		r.into.Result(at, id, cmp.Or(r.outputs[id], jsonOf(raw)), status == "failed")
		r.into.Delegated(id, raw.Get("subagent_id").Str)
		delete(r.outputs, id)
	}
}
