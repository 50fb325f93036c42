package source

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"parley/internal/history"
)

const deepSeekFixture = `{"type":"session","version":4,"id":"s","createdAt":1767225600000,"cwd":"/work"}
{"type":"user/message","data":{"content":[{"text":"Policy"}],"source":{"kind":"plugin"}},"surfaceOp":"append"}
{"type":"user/message","data":{"content":[{"text":"Go"}],"source":{"kind":"user"}},"surfaceOp":"append"}
{"type":"text-chunks","data":{"texts":["Go","ing"]}}
{"type":"assistant/message","data":{"message":{"content":[{"type":"reasoning","text":"Hm"},{"type":"text","text":"Going"},{"type":"tool-call","id":"a","name":"run","arguments":"{}"},{"type":"tool-call","id":"b","name":"read","arguments":"{}"}],"source":{"model":"v4"}}}}
{"type":"tool/call","data":{"callId":"a","name":"run"}}
{"type":"tool/result","data":{"message":{"toolCallId":"a","content":[{"type":"text","text":"ok"}]}}}
{"type":"tool/result","data":{"message":{"content":[{"type":"tool-result","toolCallId":"b","content":[{"text":"No"}],"isError":true}]}}}
{"type":"tool/result","data":{"message":{"toolCallId":"a","content":[{"text":"Pruned"}]}},"surfaceOp":{"op":"replace"}}
{"type":"session/title","data":{"title":"Named"}}
{"type":"assistant/chunk","data":{"chunk":{"type":"text-delta","text":"Cut "}}}
{"type":"text-chunks","data":{"texts":["o","ff"]}}
`

func TestDeepSeek(t *testing.T) {
	said := func(seq, text string) string {
		return `{"type":"user/message","seq":` + seq + `,"data":{"content":[{"text":"` + text + `"}],"source":{"kind":"user"}}}` + "\n"
	}
	whole := packed(t, deepSeekFixture+said("9", "Torn"))
	expect(t, "deepseek-harness", homeWith(t, map[string]string{
		".dsh/sessions/p/s/session.v10.jsonl.zstd":     whole[:len(whole)-20],
		".dsh/sessions/p/s/session.v2.jsonl":           said("0", "Stale"),
		".dsh/sessions/p/s/session.v11.jsonl.zstd.tmp": "",
		".dsh/sessions/p/a/session.jsonl":              `{"type":"session","id":"a","delegationDepth":1,"parentSession":"s","seedLength":1}` + "\n" + said("0", "Go") + said("1", "Task"),
		".dsh/sessions/p/b/session.v4.jsonl": `{"type":"session","id":"b","origin":"subagent","parentSession":"s","isSeeded":true}` + "\n" + said("0", "Go") +
			`{"type":"session/end-seed","data":{"inherited":true}}` + "\n" + said("2", "Task"),
		".dsh/sessions/p/damaged/session.jsonl.zstd": "this is not zstd",
	}), `
		# a "Task" parent=s messages=1
		user: Task
		# b "Task" parent=s messages=1
		user: Task
		# damaged "session.jsonl.zstd" problem
		# s "Named" folder=/work messages=3
		model: v4
		user: Go
		reasoning: Hm
		assistant: Going
		tool: run {} done ok
		tool: read {} failed No
		assistant: Cut off`)
}

func TestDeepSeekReportsItsDatabase(t *testing.T) {
	home, count := homeWith(t, map[string]string{".dsh/sessions/.segments/sessions.sqlite": "", ".dsh/sessions/p/s/session.jsonl": deepSeekFixture}), 0
	assert.ErrorIs(t, deepSeekHarness.Scan(t.Context(), home, func(history.Found) { count++ }), errDeepSeekDatabase)
	assert.Equal(t, 1, count)
}
