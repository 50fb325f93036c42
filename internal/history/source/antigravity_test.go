package source

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAntigravity(t *testing.T) {
	const cli, logs = ".gemini/antigravity-cli/", "/.system_generated/logs/"
	home := homeWith(t, map[string]string{
		cli + "brain/a" + logs + "transcript.jsonl": `{"source":"USER_EXPLICIT","type":"USER_INPUT","content":"Cut"}`,
		cli + "brain/a" + logs + "transcript_full.jsonl": `{"source":"USER_EXPLICIT","type":"USER_INPUT","content":"<USER_REQUEST>\nList\n</USER_REQUEST>\n<ADDITIONAL_METADATA>\nNow\n</ADDITIONAL_METADATA>"}
			{"source":"MODEL","type":"PLANNER_RESPONSE","tool_calls":[{"name":"never","args":{}}]}
			{"source":"MODEL","type":"PLANNER_RESPONSE","thinking":"Hm","tool_calls":[{"name":"ls","args":{}},{"name":"cat","args":{}}]}
			{"source":"SYSTEM","type":"USER_INPUT","content":"Injected"}
			{"source":"MODEL","type":"GENERIC","content":"a.txt"}
			{"source":"MODEL","type":"VIEW_FILE","status":"ERROR","content":"No"}`,
		cli + "brain/b" + logs + "transcript.jsonl":    `{"source":"MODEL","type":"PLANNER_RESPONSE","content":"Helping","tool_calls":[{"name":"ls","args":{"dir":"\"/a\"","n":"2"}}]}`,
		cli + "annotations/a.pbtxt":                    `title:"\345\210\227 it\'s"`,
		cli + "conversations/a.pb":                     "encrypted",
		cli + "conversations/b.db":                     "",
		".gemini/antigravity/conversations/old.pb":     "encrypted",
		".gemini/antigravity-acp/conversations/c.meta": `{"cwd":"/acp"}`,
	})
	databaseIn(t, home, cli+"conversation_summaries.db", `CREATE TABLE conversation_summaries(conversation_id, title, workspace_uris, parent_conversation_id);
		INSERT INTO conversation_summaries VALUES ('b', 'Helper', '["file:///work"]', 'a')`)
	db := databaseIn(t, home, ".gemini/antigravity-acp/conversations/c.db", "CREATE TABLE steps(idx INTEGER PRIMARY KEY, step_payload)")
	add := func(step []byte) { db.do("INSERT INTO steps(step_payload) VALUES (?)", step) }
	call := wire(1, "1", 2, "run", 3, "{}")
	add(wire(5, wire(1, wire(1, 1780000000, 2, 5_000_000)), 19, wire(3, wire(1, "Build"))))
	add(wire(5, wire(24, wire(8, "big")), 20, wire(1, "Running.", 3, "Hm", 7, call)))
	add([]byte{0xff, 0xff})
	add(wire(114, wire(1, "Injected")))
	add(wire(5, wire(4, call), 140, wire(2, wire(1, "Built"))))
	expect(t, "antigravity", home, `
		# a "列 it's" messages=1
		user: List
		tool: never {} unknown
		reasoning: Hm
		tool: ls {} done a.txt
		tool: cat {} failed No
		# b "Helper" folder=/work parent=a messages=1
		user:
		assistant: Helping
		tool: ls {"dir":"/a","n":2} unknown
		# c "Build" folder=/acp messages=2
		model: big
		user: Build
		reasoning: Hm
		assistant: Running.
		tool: run {} done Built
		# old "old.pb" problem`)
	assert.EqualValues(t, 1780000000005, scanAll(t, "antigravity", home)[2].StartedAt)
	assert.Equal(t, []string{"c"}, restamped(t, "antigravity", home, func() { add(wire(20, wire(1, "Done."))) }))
}
