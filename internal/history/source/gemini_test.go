package source

import (
	"crypto/sha256"
	"fmt"
	"testing"
)

const geminiFixture = `{"sessionId":"s","startTime":"2026-01-01T00:00:00Z"}
{"$set":{"messages":[{"id":"c","type":"user","content":[{"text":"<session_context>x</session_context>"}]},{"id":"1","type":"user","content":"Only here"}]}}
{"id":"2","type":"gemini","content":"Grow"}
{"id":"i","type":"info","content":"A notice"}
{"id":"2","type":"gemini","model":"flash","content":"Grown","thoughts":[{"subject":"Plan","description":"Hm"}],"toolCalls":[{"id":"t","name":"ls","args":{},"status":"success","agentId":"child"}]}
{"id":"3","type":"user","content":[{"functionResponse":{"id":"t","response":{"output":"Repeated"}}}]}
{"id":"4","type":"user","content":"Rewound"}
{"id":"5","type":"gemini","content":"Rewound too"}
{"$rewindTo":"4"}
{"id":"6","type":"user","content":[{"text":"Expanded"}],"displayContent":[{"text":"Read @a"}]}
{"id":"7","type":"user","content":"Removed"}
{"id":"8","type":"user","content":[{"text":"And @b"},{"text":"\n--- Content from referenced files ---"},{"text":"b"}]}
{"$patch":{"updates":[{"id":"2","toolCalls":[{"id":"t","result":[{"functionResponse":{"id":"other","response":{"output":"No"}}},{"functionResponse":{"id":"t","response":{"output":"a b"}}}]}]}],"removeIds":["7"],"orderIds":["8","6"]}}
{"$set":{"summary":"Summed"}}
`

func TestGemini(t *testing.T) {
	hashed := fmt.Sprintf(".gemini/tmp/%x/chats/", sha256.Sum256([]byte("/old")))
	expect(t, "gemini-cli", homeWith(t, map[string]string{
		".gemini/projects.json":                   `{"projects":{"/old":"old"}}`,
		".gemini/tmp/work/.project_root":          "/work\n",
		".gemini/tmp/work/chats/session-1.jsonl":  geminiFixture,
		".gemini/tmp/work/chats/session-1.json":   `{"sessionId":"s","startTime":"2026-01-01T00:00:00Z","messages":[{"id":"1","type":"user","content":"Stale"}]}`,
		".gemini/tmp/work/chats/s/child.jsonl":    `{"sessionId":"child","kind":"subagent"}` + "\n" + `{"id":"1","type":"user","content":"Task"}`,
		".gemini/tmp/work/chats/session-bad.json": `<html>`,
		hashed + "session-2.json":                 `{"sessionId":"old","messages":[{"type":"user","content":"Hi"},{"type":"model","content":[{"text":"Hm","thought":true},{"text":"Hel"},{"text":"lo"}]}]}`,
	}), `
		# child "Task" folder=/work parent=s messages=1
		user: Task
		# old "Hi" folder=/old messages=2
		user: Hi
		reasoning: Hm
		assistant: Hello
		# s "Summed" folder=/work messages=4
		model: flash
		user: Only here
		reasoning: **Plan**\nHm
		assistant: Grown
		tool: ls {} done a b child=child
		user: And @b
		user: Read @a
		# session-bad "session-bad.json" folder=/work problem`)
}

func TestGeminiKeepsWhatResumingAndSummarisingRewrite(t *testing.T) {
	const context = `{"id":"c","type":"user","content":"<session_context>x</session_context>"}`
	expect(t, "gemini-cli", homeWith(t, map[string]string{".gemini/tmp/p/chats/session-1.jsonl": `{"sessionId":"s"}
		{"id":"1","timestamp":"2026-01-01T00:00:00Z","type":"user","content":"Hi"}
		{"id":"2","timestamp":"2026-01-01T00:00:00Z","type":"gemini","model":"pro","content":"Hello"}
		{"$set":{"messages":[` + context + `]}}
		{"$set":{"messages":[` + context + `,{"id":"1","type":"user","content":"Hi"},{"id":"2","timestamp":"2026-02-02T00:00:00Z","type":"gemini","content":"Hello"}]}}
		{"$set":{"messages":[{"id":"x","type":"user","content":"<state_snapshot>x</state_snapshot>"},{"id":"y","type":"gemini","content":"Hello"}]}}
		{"id":"3","type":"user","content":"More"}`}), `
		# s "Hi" messages=3
		model: pro
		user: Hi
		assistant: Hello
		user: More`)
}
