package source

import (
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/require"
)

// packed has a zstd frame for each line.
func packed(t testing.TB, text string) string {
	encoder, err := zstd.NewWriter(nil)
	require.NoError(t, err)
	var frames []byte
	for line := range strings.Lines(text) {
		frames = encoder.EncodeAll([]byte(line), frames)
	}
	return string(frames)
}

const codexFixture = `{"timestamp":"2026-01-01T00:00:00Z","type":"session_meta","payload":{"id":"one","cwd":"/work"}}
{"type":"response_item","payload":{"type":"message","role":"user","content":[{"type":"input_text","text":"Unlabelled context"}]}}
{"type":"turn_context","payload":{"model":"gpt"}}
{"type":"event_msg","payload":{"type":"user_message","message":"# Context from my IDE setup:\n## My request for Codex:\nFix it","images":["data:"]}}
{"type":"event_msg","payload":{"type":"agent_reasoning","text":"Hm"}}
{"type":"response_item","payload":{"type":"reasoning","summary":[{"type":"summary_text","text":"Hm"}]}}
{"type":"response_item","payload":{"type":"function_call","name":"update_plan","call_id":"p","arguments":"{\"plan\":[{\"step\":\"One\",\"status\":\"completed\"}]}"}}
{"type":"response_item","payload":{"type":"function_call","name":"shell","call_id":"a","arguments":"{}"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"a","output":"{\"output\":\"No\",\"metadata\":{\"exit_code\":1}}"}}
{"type":"response_item","payload":{"type":"custom_tool_call","name":"apply_patch","call_id":"b","input":"patch"}}
{"type":"response_item","payload":{"type":"custom_tool_call_output","call_id":"b","output":"Exit code: 0\nOutput:\nExit code: 1"}}
{"type":"response_item","payload":{"type":"function_call","name":"spawn_agent","call_id":"c","arguments":"{}"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"c","output":"{\"agent_id\":\"child\"}"}}
{"type":"event_msg","payload":{"type":"agent_message","message":"Fixed"}}
{"type":"response_item","payload":{"type":"message","role":"assistant","content":[{"type":"output_text","text":"Fixed<oai-mem-citation>x</oai-mem-citation>"}]}}
{"type":"compacted","payload":{"replacement_history":[{"type":"message","role":"user","content":[{"text":"Fix it"}]}]}}
{"type":"event_msg","payload":{"type":"user_message","message":"Undone"}}
{"type":"event_msg","payload":{"type":"thread_rolled_back","num_turns":1}}
{"type":"event_msg","payload":{"type":"entered_review_mode"}}
{"type":"event_msg","payload":{"type":"user_message","message":"Review the current code changes"}}
{"type":"event_msg","payload":{"type":"exited_review_mode"}}
{"type":"session_meta","payload":{"id":"another"}}
`

func TestCodex(t *testing.T) {
	expect(t, "codex", homeWith(t, map[string]string{
		".codex/sessions/2026/01/01/rollout-one.jsonl":     codexFixture,
		".codex/sessions/2026/01/01/rollout-one.jsonl.zst": "being written",
		".codex/session_index.jsonl":                       `{"id":"one","thread_name":"Named"}`,
		".codex/archived_sessions/rollout-guard.jsonl": `{"type":"session_meta","payload":{"id":"guard","source":{"subagent":{"other":"guardian"}}}}
			{"type":"event_msg","payload":{"type":"user_message","message":"Assess this"}}`,
	}), `
		# one "Named" folder=/work messages=3
		model: gpt
		user: Fix it\n[Image]
		reasoning: Hm
		plan: [completed] One
		tool: shell {} failed No
		tool: apply_patch patch done Exit code: 0\nOutput:\nExit code: 1
		tool: spawn_agent {} done {"agent_id":"child"} child=child
		assistant: Fixed
		user: /review`)
}

func TestCodexWithoutEvents(t *testing.T) {
	expect(t, "codex", homeWith(t, map[string]string{
		".codex/sessions/rollout-a.json": `{"session":{"id":"a"},"items":[{"role":"user","content":[{"text":"First"}]},{"type":"message","role":"assistant","content":[{"text":"Yes"}]}]}`,
		".codex/sessions/rollout-b.jsonl": `{"id":"b","timestamp":"2025-06-01T00:00:00Z","instructions":"x"}
			{"record_type":"state"}
			{"type":"message","role":"user","content":[{"text":"<environment_context>x</environment_context>"},{"text":"# AGENTS.md instructions for /x"}]}
			{"type":"message","role":"developer","content":[{"text":"Rules"}]}
			{"type":"message","role":"user","content":[{"text":"Added"},{"text":"Bare"}],"internal_chat_message_metadata_passthrough":{"content_item_kinds":["apps","user.text"]}}
			{"type":"message","role":"assistant","content":[{"text":"Yes"}]}`,
	}), `
		# b "Bare" messages=2
		user: Bare
		assistant: Yes
		# rollout-a "First" messages=2
		user: First
		assistant: Yes`)
}

func TestCodexLineage(t *testing.T) {
	const thread, revert = "01900000-0005-7000-8000-000000000001", "01900000-0009-7000-8000-000000000002"
	said := func(ordinal, text string) string {
		return `{"ordinal":` + ordinal + `,"type":"event_msg","payload":{"type":"item_completed","item":{"type":"UserMessage","content":[{"type":"text","text":"` + text + `"}]}}}` + "\n"
	}
	meta := func(day, fields string) string {
		return `{"timestamp":"2026-01-0` + day + `T00:00:00Z","type":"session_meta","payload":{` + fields + "}}\n"
	}
	turn := func(id string) string {
		return `{"type":"event_msg","payload":{"type":"task_started","turn_id":"` + id + `"}}` + "\n"
	}
	base := `"history_base":{"thread_id":"` + thread + `","end_ordinal_exclusive":2}`
	whole := packed(t, meta("1", `"id":"`+thread+`"`)+said("1", "Kept")+said("2", "Reverted")+said("3", "Torn"))
	expect(t, "codex", homeWith(t, map[string]string{
		".codex/sessions/2026/01/01/rollout-1-" + thread + ".jsonl.zst":            whole[:len(whole)-9],
		".codex/sessions/2026/01/02/rollout-2-" + thread + "_" + revert + ".jsonl": meta("2", `"id":"`+thread+`",`+base) + said("3", "Instead"),
		".codex/sessions/2026/01/02/rollout-fork.jsonl":                            meta("2", `"id":"fork",`+base) + said("3", "Forked"),
		".codex/sessions/2026/01/02/rollout-paged.jsonl":                           meta("2", `"id":"paged","parent_thread_id":"fork","subagent_history_start_ordinal":2`) + said("1", "Kept") + said("2", "Task"),
		".codex/sessions/2026/01/02/rollout-copied.jsonl": meta("2", `"id":"`+revert+`","forked_from_id":"fork","source":{"subagent":{"thread_spawn":{"parent_thread_id":"fork"}}}`) +
			turn(thread) + said("1", "Kept") + turn(revert) + said("2", "Task"),
	}), `
		# `+thread+` "Kept" messages=2
		user: Kept
		user: Instead
		# `+revert+` "Task" parent=fork messages=1
		user: Task
		# fork "Kept" messages=2
		user: Kept
		user: Forked
		# paged "Task" parent=fork messages=1
		user: Task`)
}
