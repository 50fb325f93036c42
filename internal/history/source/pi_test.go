package source

import "testing"

const piFixture = `{"type":"session","version":3,"id":"s","timestamp":"2026-01-01T00:00:00Z","cwd":"/work"}
{"type":"message","id":"1","parentId":null,"message":{"role":"user","content":"<skill name=\"pdf\" location=\"x\">\nRules\n</skill>\n\nRead it"}}
{"type":"message","id":"2","parentId":"1","message":{"role":"assistant","model":"m","content":[{"type":"thinking","thinking":"Hm"},{"type":"toolCall","id":"t","name":"read","arguments":{}}]}}
{"type":"message","id":"3","parentId":"2","message":{"role":"toolResult","toolCallId":"t","content":[{"type":"text","text":"No"}],"isError":true}}
{"type":"message","id":"4","parentId":"3","message":{"role":"user","content":"Abandoned"}}
{"type":"branch_summary","id":"5","parentId":"3","summary":"Summary"}
{"type":"message","id":"6","parentId":"5","message":{"role":"custom","content":"Injected"}}
{"type":"message","id":"7","parentId":"6","message":{"role":"bashExecution","command":"ls","output":"a","exitCode":0}}
{"type":"session_info","id":"8","parentId":"7","name":"Named"}
`

func TestPi(t *testing.T) {
	expect(t, "pi", homeWith(t, map[string]string{
		".pi/agent/sessions/--work--/3.jsonl": piFixture,
		".pi/agent/sessions/--work--/1.jsonl": `{"type":"session","id":"linear"}
			{"type":"message","message":{"role":"user","content":[{"type":"text","text":"Hi"},{"type":"image"}]}}
			{"type":"message","message":{"role":"assistant","content":[{"type":"text","text":"Hello"}]}}`,
		".pi/agent/sessions/2.jsonl": `{"type":"session","id":"cycle"}
			{"type":"message","id":"a","parentId":"b","message":{"role":"user","content":"A"}}
			{"type":"message","id":"b","parentId":"a","message":{"role":"user","content":"B"}}`,
	}), `
		# cycle "A" messages=2
		user: A
		user: B
		# linear "Hi" messages=2
		user: Hi\n[Image]
		assistant: Hello
		# s "Named" folder=/work messages=2
		model: m
		user: /skill:pdf Read it
		reasoning: Hm
		tool: read {} failed No
		user: !ls
		tool: bash {"command":"ls"} done a`)
}
