package source

import "testing"

const grokFixture = `{"timestamp":1767225600,"params":{"update":{"sessionUpdate":"user_message_chunk","content":{"type":"text","text":"Look"},"_meta":{"promptIndex":0,"modelId":"grok"}}}}
{"params":{"update":{"sessionUpdate":"user_message_chunk","content":{"type":"image"},"_meta":{"promptIndex":0}}}}
{"params":{"update":{"sessionUpdate":"user_message_chunk","content":{"text":"Expanded","_meta":{"displayText":"/pdf a"}},"_meta":{"promptIndex":1}}}}
{"params":{"update":{"sessionUpdate":"agent_thought_chunk","content":{"text":"Hm"}}}}
{"params":{"update":{"sessionUpdate":"tool_call","toolCallId":"t","title":"Run","_meta":{"x.ai/tool":{"name":"run"}}}}}
{"params":{"update":{"sessionUpdate":"tool_call_update","toolCallId":"t","rawInput":{"a":1},"content":[{"content":{"text":"N"}}]}}}
{"params":{"update":{"sessionUpdate":"tool_call_update","toolCallId":"t","content":[{"content":{"text":"No"}}]}}}
{"params":{"update":{"sessionUpdate":"tool_call_update","toolCallId":"t","status":"failed"}}}
{"params":{"update":{"sessionUpdate":"plan","entries":[{"content":"One","status":"pending"}]}}}
{"params":{"update":{"sessionUpdate":"user_message_chunk","content":{"text":"The user sent a message while you were working:\n<user_query>\nAside\n</user_query>"}}}}
{"params":{"update":{"sessionUpdate":"agent_message_chunk","content":{"text":"It"}}}}
{"params":{"update":{"sessionUpdate":"agent_message_chunk","content":{"text":" "}}}}
{"update":{"sessionUpdate":"agent_message_chunk","content":[{"text":"failed"}]}}
{"params":{"update":{"sessionUpdate":"user_message_chunk","content":{"text":"Hidden"},"_meta":{"promptIndex":2,"hideFromScrollback":true}}}}
{"params":{"update":{"sessionUpdate":"user_message_chunk","content":{"text":"Rewound"},"_meta":{"promptIndex":3}}}}
{"params":{"update":{"sessionUpdate":"rewind_marker","target_prompt_index":3}}}
{"params":{"update":{"sessionUpdate":"user_message_chunk","content":{"text":"Instead"},"_meta":{"promptIndex":3}}}}
`

func TestGrok(t *testing.T) {
	expect(t, "grok", homeWith(t, map[string]string{
		".grok/sessions/%2Fmy%20work/s/updates.jsonl":         grokFixture,
		".grok/sessions/%2Fmy%20work/s/chat_history.jsonl":    `{"type":"user","content":"Derived"}`,
		".grok/sessions/%2Fmy%20work/s/subagents/c/meta.json": `{}`,
		".grok/sessions/long-hash/.cwd":                       "/long",
		".grok/sessions/long-hash/c/summary.json":             `{"generated_title":"Named","session_kind":"subagent"}`,
		".grok/sessions/long-hash/c/chat_history.jsonl": `{"type":"system","content":"Rules"}
			{"type":"user","content":[{"text":"<user_info>x</user_info>"}]}
			{"type":"user","content":"Made up","synthetic_reason":"auto_continue"}
			{"type":"user","content":"<user_query>Task</user_query>"}
			{"role":"assistant","content":"Yes","tool_calls":[{"id":"t","name":"run","arguments":"{}"}]}
			{"type":"tool_result","tool_call_id":"t","content":"ok"}
			{"type":"user","content":"Aside","synthetic_reason":"interjection"}`,
	}), `
		# c "Named" folder=/long parent=s messages=3
		user: Task
		assistant: Yes
		tool: run {} done ok
		user: Aside
		# s "Look" folder=/my work messages=5
		user: Look\n[Image]
		model: grok
		user: /pdf a
		reasoning: Hm
		tool: run {"a":1} failed No
		plan: [pending] One
		user: Aside
		assistant: It failed
		user: Instead`)
}
