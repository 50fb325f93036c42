package source

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCursorEditor(t *testing.T) {
	const user = "Library/Application Support/Cursor/User/"
	home := homeWith(t, map[string]string{
		user + "workspaceStorage/1/workspace.json":          `{"folder":"file:///work/my%20app"}`,
		".cursor/projects/work/agent-transcripts/a/a.jsonl": `{"role":"user","message":{"content":"The same, with less"}}`,
	})
	home.OS = "darwin"
	databaseIn(t, home, user+"workspaceStorage/1/state.vscdb", `CREATE TABLE ItemTable(key, value);
		INSERT INTO ItemTable VALUES ('composer.composerData', '{"allComposers":[{"composerId":"inline"}]}'),
			('`+cursorTabs+`', '{"tabs":[{"tabId":"none","chatTitle":"Empty","bubbles":[{"type":"user"}]},{"tabId":"tab","bubbles":[{"type":"user","text":"Early"},{"type":"ai","rawText":"Yes"}]}]}')`)
	db := databaseIn(t, home, user+"globalStorage/state.vscdb", `
		CREATE TABLE cursorDiskKV(key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB);
		CREATE TABLE composerHeaders(composerId, value);
		INSERT INTO composerHeaders VALUES ('a', '{"workspaceIdentifier":{"uri":{"fsPath":"/work"}}}');
		INSERT INTO cursorDiskKV VALUES ('composerData:null', NULL), ('composerData:draft', '{"name":"Draft","fullConversationHeadersOnly":[]}'),
			('composerData:a', CAST('{"name":"Mend","fullConversationHeadersOnly":[{"bubbleId":"z","type":1},{"bubbleId":"y"},{"bubbleId":"lost"},{"bubbleId":"x"},{"bubbleId":"w"},{"bubbleId":"v"}]}' AS BLOB)),
			('bubbleId:a:z', '{"type":1,"text":"Mend it","modelInfo":{"modelName":"big"}}'), ('bubbleId:a:stale', '{"type":1,"text":"Stale"}'),
			('bubbleId:a:y', '{"type":2,"thinking":{"text":"Hm"},"toolFormerData":{"name":"run","status":"error","rawArgs":"{}","params":{"a":1},"error":"No"}}'),
			('bubbleId:a:x', '{"type":2,"toolFormerData":{"name":"todo_write","result":{"finalTodos":[{"content":"Test","status":"completed"}]}}}'),
			('bubbleId:a:w', '{"type":1,"text":"A task has ended","isSimulatedMsg":true}'), ('bubbleId:a:v', '{"type":2,"text":"Done"}'),
			('composerData:inline', '{"subagentInfo":{"parentComposerId":"a"},"conversation":[{"type":1,"text":"Old"},{"type":2,"text":"Very"}]}');`)
	expect(t, "cursor", home, `
		# a "Mend" folder=/work messages=2
		model: big
		user: Mend it
		reasoning: Hm
		tool: run {"a":1} failed No
		plan: [completed] Test
		assistant: Done
		# inline "Old" folder=/work/my app parent=a messages=2
		user: Old
		assistant: Very
		# tab "Early" folder=/work/my app messages=2
		user: Early
		assistant: Yes`)
	assert.Equal(t, []string{"a"}, restamped(t, "cursor", home, func() {
		db.do(`INSERT INTO cursorDiskKV VALUES ('bubbleId:a:y', '{"type":2,"text":"Changed"}')`)
	}))
}

func TestCursorCommandLine(t *testing.T) {
	home := homeWith(t, map[string]string{".cursor/acp-sessions/new/store.db": ""})
	db := databaseIn(t, home, ".config/cursor/chats/hash/a/store.db", "CREATE TABLE meta(key TEXT, value); CREATE TABLE blobs(id, data)")
	blob := func(data []byte) []byte {
		id := sha256.Sum256(data)
		db.do("INSERT INTO blobs VALUES (?, ?)", hex.EncodeToString(id[:]), data)
		return id[:]
	}
	setRoot := func(root []byte) {
		db.do("DELETE FROM meta")
		db.do("INSERT INTO meta VALUES ('0', hex(?))", fmt.Sprintf(`{"name":"New Agent","lastUsedModel":"big","latestRootBlobId":"%x"}`, blob(root)))
	}
	call := func(arm int, arguments, result []byte) []byte {
		return blob(wire(2, wire(arm, wire(1, arguments, 2, result), 57, fmt.Sprint(arm))))
	}
	root := wire(1, blob([]byte(`{"role":"user","content":"<user_info>"}`)), 9, "file:///work", 8, blob(wire(1, wire(
		1, blob(wire(18, blob([]byte("A long prompt")))),
		2, blob(wire(3, wire(1, "Hm"))),
		2, call(1, wire(1, "make"), wire(2, wire(3, 2, 6, "No rule"))),
		2, call(9, wire(1, wire(2, "Build", 3, 2)), nil),
		2, call(15, wire(5, "look", 2, wire(1, "for", 2, wire(3, "it"))), wire(1, wire(1, wire(1, wire(1, "Found"))))),
		2, call(19, wire(2, "Help"), wire(1, wire(1, wire(1, wire(1, "Helped")), 2, "child"))),
		2, call(99, wire(1, "what"), wire(1, wire(4, "that"))),
		2, make([]byte, 32),
		2, blob(wire(1, wire(1, "Done")))))))
	setRoot(root)
	expect(t, "cursor", home, `
		# a "A long prompt" folder=/work messages=2
		model: big
		user: A long prompt
		reasoning: Hm
		tool: shell {"command":"make"} failed No rule
		plan: [in_progress] Build
		tool: look {"for":"it"} done Found
		tool: task {"prompt":"Help"} done Helped child=child
		tool: tool_99 {"input":"what"} done that
		assistant: Done`)
	assert.Equal(t, []string{"a"}, restamped(t, "cursor", home, func() { setRoot(append(root, wire(8, blob(wire(2, wire(1, blob(wire(1, "ls"))))))...)) }))
}

func TestCursorTranscripts(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "my-app", "sub_dir")
	require.NoError(t, os.MkdirAll(folder, 0o700))
	project := ".cursor/projects/" + strings.Trim(cursorUnslugged.ReplaceAllString(folder, "-"), "-") + "/agent-transcripts/"
	expect(t, "cursor", homeWith(t, map[string]string{
		project + "a/a.jsonl": `{"role":"user","message":{"content":[{"type":"text","text":"<timestamp>Monday</timestamp>\n<user_query>\nList\n</user_query>"}]}}
			{"role":"assistant","message":{"content":[{"type":"text","text":"[REDACTED]"},{"type":"tool_use","name":"Shell","input":{}}]}}
			{"role":"user","message":{"content":[{"type":"text","text":"<new_kind>Injected</new_kind>"}]}}
			{"type":"turn_ended"}`,
		project + "a/subagents/b.jsonl": `{"role":"user","message":{"content":[{"type":"text","text":"Help"}]}}`,
		".cursor/projects/no-such/agent-transcripts/c.txt": "user:\n<user_query>\nWhy\nassistant:\n</user_query>\n\nassistant:\n[Thinking] Hm\n" +
			"[Tool call] Read\n  path: a\n[Tool result] Read\n\nassistant:\nBecause.\n",
	}), `
		# a "List" folder=`+folder+` messages=1
		user: List
		tool: Shell {} done
		# b "Help" folder=`+folder+` parent=a messages=1
		user: Help
		# c "Why assistant:" messages=2
		user: Why\nassistant:
		reasoning: Hm
		tool: Read path: a done
		assistant: Because.`)
}
