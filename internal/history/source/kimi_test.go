package source

import (
	"crypto/md5"
	"fmt"
	"testing"
)

const kimiFixture = `{"type":"metadata","protocol_version":"1.5"}
{"type":"context.append_message","message":{"role":"user","content":[{"type":"text","text":"Migrated"}]},"time":1767225600000}
{"type":"context.append_message","message":{"role":"assistant","content":[{"type":"text","text":"Then"}],"toolCalls":[{"id":"m","function":{"name":"Shell","arguments":"{}"}}]}}
{"type":"context.append_message","message":{"role":"tool","toolCallId":"m","content":[{"type":"text","text":"ok"}]}}
{"type":"turn.prompt","input":[{"type":"text","text":"Go"}],"origin":{"kind":"user"}}
{"type":"context.append_message","message":{"role":"user","content":[{"type":"text","text":"Go"}],"origin":{"kind":"user"}}}
{"type":"context.append_message","message":{"role":"user","content":[{"type":"text","text":"Reminder"}],"origin":{"kind":"injection"}}}
{"type":"context.append_loop_event","event":{"type":"content.part","part":{"type":"think","think":"Hm"}}}
{"type":"context.append_loop_event","event":{"type":"tool.call","toolCallId":"t","name":"Agent","args":{}}}
{"type":"context.append_loop_event","event":{"type":"tool.result","toolCallId":"t","result":{"output":"agent_id: agent-0\nDone"}}}
{"type":"context.append_loop_event","event":{"type":"content.part","part":{"type":"text","text":"Go"}}}
{"type":"context.append_loop_event","event":{"type":"content.part","part":{"type":"text","text":"ne"}}}
{"type":"turn.ended","replyModel":{"model":"k2"}}
{"type":"turn.prompt","input":[{"type":"text","text":"Undone"}],"origin":{"kind":"user"}}
{"type":"turn.prompt","input":[{"type":"text","text":"A timer"}],"origin":{"kind":"cron_job"}}
{"type":"context.undo","count":1}
{"type":"turn.prompt","input":[{"type":"text","text":"Expanded"}],"origin":{"kind":"skill_activation","trigger":"user-slash","skillName":"pdf","skillArgs":"a"}}
`

func TestKimi(t *testing.T) {
	old := fmt.Sprintf(".kimi/sessions/%x/", md5.Sum([]byte("/old")))
	expect(t, "kimi-code", homeWith(t, map[string]string{
		".kimi-code/session_index.jsonl":                         `{"sessionId":"ses_a","workDir":"/work"}`,
		".kimi-code/sessions/wd/ses_a/state.json":                `{"version":2,"title":"New Session"}`,
		".kimi-code/sessions/wd/ses_a/agents/main/wire.jsonl":    kimiFixture,
		".kimi-code/sessions/wd/ses_a/agents/agent-0/wire.jsonl": `{"type":"turn.prompt","input":[{"text":"<git-context>x</git-context>\nTask"}],"origin":{"kind":"system_trigger","name":"subagent"}}`,
		".kimi/kimi.json":       `{"work_dirs":[{"path":"/old"}]}`,
		old + "a/wire.jsonl":    `{"timestamp":1767225000.5,"message":{"type":"TurnBegin","payload":{"user_input":"Migrated"}}}`,
		old + "b/context.jsonl": `{"role":"user","content":"Repeated"}`,
		old + "b/wire.jsonl": `{"message":{"type":"TurnBegin","payload":{"user_input":[{"type":"text","text":"Hi"}]}}}
			{"message":{"type":"ToolCall","payload":{"id":"t","function":{"name":"Shell","arguments":"{}"}}}}
			{"message":{"type":"SubagentEvent","payload":{"event":{"type":"ContentPart","payload":{"text":"Echo"}}}}}
			{"message":{"type":"ToolResult","payload":{"tool_call_id":"t","return_value":{"is_error":true,"message":"No"}}}}`,
		old + "c/context.jsonl": `{"role":"user","content":"<system>CHECKPOINT 0</system>"}
			{"role":"user","content":"Oldest"}
			{"role":"assistant","content":"Yes"}`,
	}), `
		# ses_a "Migrated" folder=/work messages=5
		user: Migrated
		assistant: Then
		tool: Shell {} done ok
		model: k2
		user: Go
		reasoning: Hm
		tool: Agent {} done agent_id: agent-0\nDone child=ses_a/agent-0
		assistant: Gone
		user: /skill:pdf a
		# ses_a/agent-0 "Task" folder=/work parent=ses_a messages=1
		user: Task
		# ses_b "Hi" folder=/old messages=1
		user: Hi
		tool: Shell {} failed No
		# ses_c "Oldest" folder=/old messages=2
		user: Oldest
		assistant: Yes`)
}
