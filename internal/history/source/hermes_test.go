package source

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHermesDatabase(t *testing.T) {
	home := homeWith(t, map[string]string{".hermes/sessions/session_a.json": `{"messages":[{"role":"user","content":"An older copy"}]}`})
	db := databaseIn(t, home, ".hermes/state.db", `
		CREATE TABLE sessions(id, model, model_config, parent_session_id, started_at, ended_at, end_reason, title);
		CREATE TABLE messages(id INTEGER PRIMARY KEY, session_id, role, content, timestamp, active DEFAULT 1, compacted DEFAULT 0,
			_compressed_summary, display_kind, tool_calls, tool_call_id, reasoning);
		INSERT INTO sessions VALUES ('a', 'big', '{"cwd":"/work"}', NULL, 1780000000.5, 1780000100, 'compression', NULL),
			('helper', NULL, NULL, 'a', 1780000050, NULL, NULL, 'Helper'), ('next', NULL, NULL, 'a', 1780000100.1, NULL, NULL, 'Next'),
			('branch', NULL, '{"_branched_from":"next"}', 'next', 1780000200, NULL, NULL, 'Branch'), ('empty', NULL, NULL, NULL, 1, NULL, NULL, 'Empty');
		INSERT INTO messages(session_id, role, content, timestamp, active, compacted) VALUES ('a', 'user', 'Look', 1780000001.25, 0, 1), ('a', 'user', 'Undone', 2, 0, 0);
		INSERT INTO messages(session_id, role, timestamp, reasoning, tool_calls) VALUES ('a', 'assistant', 1780000049, 'Hm', '[{"id":"1","function":{"name":"delegate_task","arguments":"{}"}}]');
		INSERT INTO messages(session_id, role, content, tool_call_id) VALUES ('a', 'tool', '{"error":"No"}', '1');
		INSERT INTO messages(session_id, role, content, _compressed_summary, display_kind) VALUES ('a', 'user', 'Summary', 1, NULL), ('a', 'user', 'Switched', 0, 'model_switch');
		INSERT INTO messages(session_id, role, content, timestamp) VALUES ('a', 'user', 'Look', 1780000001.25),
			('a', 'user', char(0) || 'json:[{"type":"text","text":"This"},{"type":"image_url"}]', 3), ('a', 'system', 'Rules', 3),
			('helper', 'user', 'Help', 0), ('next', 'user', 'On', 0), ('branch', 'user', 'Aside', 0);`)
	expect(t, "hermes", home, `
		# a "Look" folder=/work messages=2
		model: big
		user: Look
		reasoning: Hm
		tool: delegate_task {} failed {"error":"No"}
		user: This\n[Image]
		# branch "Branch" messages=1
		user: Aside
		# helper "Helper" parent=a call=1 messages=1
		user: Help
		# next "Next" messages=1
		user: On`)
	assert.EqualValues(t, 1780000001250, turnsOf(t, scanAll(t, "hermes", home)[0])[0].StartedAt)
	assert.Equal(t, []string{"next"}, restamped(t, "hermes", home, func() {
		db.do("INSERT INTO messages(session_id, role, content) VALUES ('next', 'assistant', 'Yes')")
	}))
}

func TestHermesFilesOnWindows(t *testing.T) {
	home := homeWith(t, map[string]string{
		"AppData/Local/hermes/sessions/session_a.json":    `{"model":"old","messages":[{"role":"user","content":"Hi"},{"role":"assistant","content":"<think>Hm</think>Hello"}]}`,
		"AppData/Local/hermes/sessions/request_dump.json": `{"messages":[{"role":"user","content":"With a key"}]}`,
		"AppData/Local/hermes/profiles/p/sessions/b.jsonl": `{"role":"session_meta"}
			{"role":"user","content":[{"type":"text","text":"Lines"}]}
			{"role":"assis`,
	})
	home.OS = "windows"
	expect(t, "hermes", home, `
		# a "Hi" messages=2
		model: old
		user: Hi
		reasoning: Hm
		assistant: Hello
		# b "Lines" messages=1
		user: Lines`)
}

func TestHermesNotesAreNotTheUsers(t *testing.T) {
	for stored, want := range map[string]string{
		"[CONTEXT COMPACTION — REFERENCE ONLY] Earlier\nturns":                                                                  "",
		"[CONTEXT COMPACTION - x]\nEarlier\n--- END OF CONTEXT SUMMARY — respond below ---\n\nMine":                             "Mine",
		"[SYSTEM: The user has invoked the \"ship\" skill.]\n\nBody\n\nAn instruction alongside the skill invocation: now":      "/ship now",
		"[IMPORTANT: Background process 1 completed.\nOutput: [a]\nmore]":                                                       "",
		"[System note: A new message has arrived.]\n\nMine\n\n[Your active task list was preserved across context compression]": "Mine",
		"[PRIOR CONTEXT — for reference]\nMine\n\n[END OF PRIOR CONTEXT — BELOW]\n[CONTEXT COMPACTION] Earlier":                 "Mine",
		"[The user attached an image. It contains:\nA cat]\n[If you need a closer look, use a tool]\n\nMine":                    "[Image]\nMine",
		"[draft] Mine": "[draft] Mine",
	} {
		assert.Equal(t, want, hermesPrompt(hermesSummary.ReplaceAllString(stored, "")), stored)
	}
}
