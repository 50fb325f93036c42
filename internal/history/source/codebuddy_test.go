package source

import "testing"

const codeBuddyFixture = `{"type":"message","id":"1","role":"user","cwd":"/work","content":[{"text":"<system-reminder data-role=\"x\">y</system-reminder>"},{"text":"Build"}]}
{"type":"topic","topic":"Topic"}
{"type":"ai-title","aiTitle":"(No content)"}
{"type":"reasoning","id":"2","parentId":"1","rawContent":[{"type":"reasoning_text","text":"Hm"}],"providerData":{"model":"glm"}}
{"type":"function_call","id":"2","parentId":"1","callId":"a","name":"DeferExecuteTool","arguments":"{\"toolName\":\"mcp__x\",\"params\":{}}"}
{"type":"function_call_result","id":"3","parentId":"2","callId":"a","status":"completed","output":{"type":"text","text":"No"},"providerData":{"toolResult":{"error":"No","subAgent":{"sessionId":"agent-x"}}}}
{"type":"message","id":"4","parentId":"3","role":"user","content":"Edited away"}
{"type":"resend-fork-notice","id":"5","parentId":"3"}
{"type":"message","id":"6","parentId":"5","role":"user","content":"Again"}
{"type":"message","id":"7","parentId":"6","role":"assistant","content":"Offline","providerData":{"skipRun":true,"error":{}}}
{"type":"message","id":"8","parentId":"7","role":"user","content":"Summarise","providerData":{"agent":"compact"}}
{"type":"message","id":"9","parentId":"8","role":"assistant","content":[{"type":"output_text","text":"Built"}],"providerData":{"isMeta":false}}
`

func TestCodeBuddy(t *testing.T) {
	expect(t, "codebuddy", homeWith(t, map[string]string{
		".codebuddy/projects/work/s.jsonl":                   codeBuddyFixture,
		".codebuddy/projects/work/s/subagents/agent-x.jsonl": `{"type":"message","role":"user","content":"Task"}`,
	}), `
		# s "Topic" folder=/work messages=3
		model: glm
		user: Build
		reasoning: Hm
		tool: mcp__x {} failed No child=s/agent-x
		user: Again
		assistant: Built
		# s/agent-x "Task" parent=s messages=1
		user: Task`)
}

func TestCodeBuddyEditor(t *testing.T) {
	for system, root := range map[string]string{"linux": ".local/share", "darwin": "Library/Application Support", "windows": "AppData/Local"} {
		dir := root + "/CodeBuddyExtension/Data/me/CodeBuddyIDE/me/history/md5/"
		home := homeWith(t, map[string]string{
			dir + "index.json":        `{"conversations":[{"id":"c","name":"Named"}]}`,
			dir + "c/index.json":      `{"messages":[{"id":"1"},{"id":"gone"},{"id":"../outside"},{"id":"2"},{"id":"3"}]}`,
			dir + "c/outside.json":    `{"role":"user","message":{"content":"Outside"}}`,
			dir + "c/messages/1.json": `{"role":"user","message":"{\"content\":[{\"type\":\"text\",\"text\":\"<user_info>Workspace Folder: /work</user_info><user_query>Hi</user_query>\"}]}"}`,
			dir + "c/messages/2.json": `{"role":"assistant","extra":"{\"modelId\":\"glm\"}","message":{"content":[{"type":"tool-call","toolCallId":"t","toolName":"run","args":{}}]}}`,
			dir + "c/messages/3.json": `{"role":"tool","message":{"content":[{"type":"tool-result","toolCallId":"t","result":{"result":{"stdout":"ok"}}}]}}`,
		})
		home.OS = system
		expect(t, "codebuddy", home, `
			# c "Named" folder=/work messages=1
			model: glm
			user: Hi
			tool: run {} done ok`)
	}
}
