package source

import (
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"

	"parley/internal/history"
)

const openCodeTables = `
	CREATE TABLE session(id PRIMARY KEY, parent_id, directory, title, revert, time_created, time_updated);
	CREATE TABLE message(id PRIMARY KEY, session_id, time_created, time_updated, data);
	CREATE TABLE part(id PRIMARY KEY, message_id, session_id, time_updated, data);`

func TestOpenCodeOne(t *testing.T) {
	home := homeWith(t, map[string]string{
		".local/share/opencode/storage/session/p/a.json":   `{"id":"a","title":"Moved to the database"}`,
		".local/share/opencode/storage/session/p/old.json": `{"id":"old","directory":"/old","title":"New session - 2025-08-01T00:00:00Z"}`,
		".local/share/opencode/storage/message/old/1.json": `{"id":"m2","role":"assistant","modelID":"early","time":{"created":1750000002000}}`,
		".local/share/opencode/storage/message/old/2.json": `{"id":"m1","role":"user","time":{"created":1750000001000}}`,
		".local/share/opencode/storage/message/old/3.json": `{"id":"m3","ro`,
		".local/share/opencode/storage/part/m1/1.json":     `{"type":"text","text":"From the files"}`,
		".local/share/opencode/storage/part/m2/1.json":     `{"type":"text","text":"Read."}`,
	})
	db := databaseIn(t, home, ".local/share/opencode/opencode.db", openCodeTables+`
		CREATE TABLE session_message(id, session_id, type, seq, time_created, data);
		INSERT INTO session_message VALUES ('e', 'a', 'model-switched', 0, 1780000009000, '{}');
		INSERT INTO session VALUES ('a', NULL, '/work', 'Tidy', '{"messageID":"m5"}', 1780000000000, 1780000000000),
			('b', 'a', '/work', 'Child session - 2026-01-01', NULL, 1780000000000, 0), ('empty', NULL, '/', 'Nothing', NULL, 0, 0);
		INSERT INTO message VALUES ('m1', 'a', 1780000001000, 0, '{"role":"user","summary":{"diffs":[]}}'),
			('m2', 'a', 1780000002000, 0, '{"role":"assistant","modelID":"big"}'), ('m3', 'a', 1780000003000, 0, '{"role":"user"}'),
			('m4', 'a', 1780000004000, 0, '{"role":"assistant","summary":true}'), ('m5', 'a', 1780000005000, 0, '{"role":"user"}'),
			('m6', 'b', 1780000002000, 0, '{"role":"user"}');
		INSERT INTO part VALUES ('p1', 'm1', 'a', 0, '{"type":"text","text":"Tidy up"}'),
			('p2', 'm1', 'a', 0, '{"type":"text","text":"Called the Read tool","synthetic":true}'), ('p3', 'm1', 'a', 0, 'torn'),
			('p4', 'm2', 'a', 0, '{"type":"reasoning","text":"Hm"}'),
			('p5', 'm2', 'a', 0, '{"type":"tool","tool":"todowrite","callID":"1","state":{"status":"completed","input":{"todos":[{"content":"Sweep","status":"in_progress"}]}}}'),
			('p6', 'm2', 'a', 0, '{"type":"tool","tool":"task","callID":"2","state":{"status":"completed","input":{},"output":"<task><task_result>Swept</task_result></task>","metadata":{"sessionId":"b"}}}'),
			('p7', 'm2', 'a', 0, '{"type":"tool","tool":"bash","callID":"3","state":{"status":"error","input":{},"error":"No"}}'),
			('p8', 'm3', 'a', 0, '{"type":"compaction"}'), ('p9', 'm4', 'a', 0, '{"type":"text","text":"Summary"}'),
			('pa', 'm5', 'a', 0, '{"type":"text","text":"Undone"}'), ('pb', 'm6', 'b', 0, '{"type":"text","text":"Sweep it"}');`)
	expect(t, "opencode", home, `
		# a "Tidy" folder=/work messages=5
		model: big
		user: Tidy up
		reasoning: Hm
		plan: [in_progress] Sweep
		tool: task {} done Swept child=b
		tool: bash {} failed No
		# b "Sweep it" folder=/work parent=a messages=1
		user: Sweep it
		# old "From the files" folder=/old messages=2
		model: early
		user: From the files
		assistant: Read.`)
	assert.Equal(t, []string{"b"}, restamped(t, "opencode", home, func() {
		db.do(`UPDATE part SET data = '{"type":"text","text":"Sweep up"}', time_updated = 1780000009001 WHERE id = 'pb'`)
	}))

	found := scanAll(t, "opencode", home)[0]
	assert.EqualValues(t, 1780000001000, turnsOf(t, found)[0].StartedAt)
	db.do("DELETE FROM session")
	assert.ErrorIs(t, found.Read(t.Context(), &history.Transcript{}), fs.ErrNotExist)
}

func TestOpenCodeTwo(t *testing.T) {
	home := homeWith(t, nil)
	home.Env["OPENCODE_DB"] = "mine.db"
	db := databaseIn(t, home, ".local/share/opencode/mine.db", `
		CREATE TABLE session_v2(id, directory, title);
		CREATE TABLE session_message(id, session_id, type, seq, time_created, data);
		INSERT INTO session_v2 VALUES ('a', '/work', ' ');
		INSERT INTO session_message VALUES ('m2', 'a', 'assistant', 2, 0, '{"model":{"id":"next"},"content":[{"type":"text","text":"Yes"}]}'),
			('m0', 'a', 'synthetic', 0, 0, '{"text":"Injected"}'), ('m1', 'a', 'user', 1, 0, '{"text":"Ready?","skills":[{"text":"A skill"}]}');`)
	const heading = "# a \"Ready?\" folder=/work messages=2\nmodel: next\nuser: Ready?\n"
	expect(t, "opencode", home, heading+"assistant: Yes")
	db.do(`CREATE TABLE session_part(message_id, session_id, ordinal, data);
		INSERT INTO session_part VALUES ('m2', 'a', 1, '{"type":"text","text":"Yes"}'),
			('m2', 'a', 0, '{"type":"tool","id":"1","name":"ls","state":{"status":"completed","input":{},"content":[{"type":"text","text":"a"}]}}');`)
	expect(t, "opencode", home, heading+"tool: ls {} done a\nassistant: Yes")
}

func TestZCode(t *testing.T) {
	home := homeWith(t, nil)
	db := databaseIn(t, home, ".zcode/cli/db/db.sqlite", `
		CREATE TABLE session(id, parent_id, title, title_source, task_type, revert, time_deleted);
		CREATE TABLE message(id, session_id, sequence, data);
		CREATE TABLE part(id, message_id, session_id, data);
		INSERT INTO session VALUES ('a', NULL, 'New', 'default', 'interactive', '{"targetMessageID":"w","keptMessageIDs":["z","y","x"],"branchCutAfterMessageID":"w"}', NULL),
			('child', 'a', 'Help', '', 'subagent_child', NULL, NULL), ('fork', 'a', 'Fork', '', 'fork', NULL, NULL), ('gone', NULL, 'Gone', '', '', NULL, 5);
		INSERT INTO message VALUES ('z', 'a', 0, '{"role":"user","semantics":{"origin":"agent_runtime","kind":"todo_reminder"}}'),
			('y', 'a', 1, '{"role":"user","semantics":{"origin":"real_user"}}'), ('x', 'a', 2, '{"role":"assistant","modelID":"glm"}'),
			('w', 'a', 3, '{"role":"user"}'), ('v', 'a', 4, '{"role":"user","visibility":"model-only"}'), ('u', 'a', NULL, '{"role":"user"}'),
			('t', 'a', 5, '{"role":"assistant","semantics":{"kind":"timeline_event"}}'),
			('c', 'child', 0, '{"role":"user"}'), ('f', 'fork', 0, '{"role":"user"}'), ('g', 'gone', 0, '{"role":"user"}');
		INSERT INTO part SELECT id, id, session_id, json_object('type', 'text', 'text', 'Text ' || id, 'blockIndex', 1) FROM message;
		INSERT INTO part VALUES ('xx', 'x', 'a', '{"type":"reasoning","text":"First","blockIndex":0}');`)
	const others = `
		# child "Help" parent=a messages=1
		user: Text c
		# fork "Fork" messages=1
		user: Text f`
	const live = `# a "Text y" messages=3
		model: glm
		user: Text y
		reasoning: First
		assistant: Text x
		user: Text u`
	expect(t, "zcode", home, live+others)
	db.do(`UPDATE session SET revert = '{"targetMessageID":"w","createdMessageID":"u"}' WHERE id = 'a'`)
	expect(t, "zcode", home, live+others)
}
