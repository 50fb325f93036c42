package source

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestClineSessions(t *testing.T) {
	expect(t, "cline", homeWith(t, map[string]string{
		".cline/data/sessions/a/a.json": `{"cwd":"/work","messages_path":"/elsewhere","metadata":{"title":"<user_input mode=\"act\">Cut sho"}}`,
		".cline/data/sessions/a/a.messages.json": `{"origin":{"mode":"user"},"system_prompt":"Rules {","messages":[
			{"role":"user","content":[{"type":"text","text":"<user_input mode=\"act\"><mode_notice>Switched</mode_notice>Read <task>this</task></user_input>"}]},
			{"role":"assistant","metadata":{"displayOnly":true},"content":[{"type":"text","text":"No such model"}]},
			{"role":"assistant","modelInfo":{"id":"big"},"content":[{"type":"thinking","thinking":"Hm"},{"type":"tool_use","id":"1","name":"read","input":{ "a": 1 }}]},
			{"role":"user","content":[{"type":"tool_result","tool_use_id":"1","content":[{"error":"No file","success":false}]}]},
			{"role":"assistant","content":[{"type":"tool_use","id":"2","name":"spawn_agent","input":{"task":"Help"}}]},
			{"role":"user","content":[{"type":"tool_result","tool_use_id":"2","content":"{\"text\":\"Helped\"}"}]},
			{"role":"user","content":[{"type":"text","text":"[SYSTEM] Go on"}]},
			{"role":"assistant","content":[{"type":"text","text":"None."}]},
			{"role":"user","content":[{"type":"te`,
		".cline/data/sessions/a/helper.messages.json": `{"agent":"subagent","messages":[{"role":"user","content":[{"type":"text","text":"Help"}]}]}`,
		".cline/data/sessions/b/b.messages.json":      `{"messages":[]}`,
	}), `
		# a "Cut sho" folder=/work messages=2
		model: big
		user: Read <task>this</task>
		reasoning: Hm
		tool: read {"a":1} failed No file
		tool: spawn_agent {"task":"Help"} done Helped child=a__helper
		assistant: None.
		# a__helper "Help" folder=/work parent=a messages=1
		user: Help`)
}

func TestClineExtension(t *testing.T) {
	const root = "AppData/Roaming/VSCodium/User/globalStorage/saoudrizwan.claude-dev/"
	home := homeWith(t, map[string]string{
		root + "state/taskHistory.json": `[{"id":"1750000000000","cwdOnTaskInitialization":"/work","modelId":"old"}]`,
		root + "tasks/1750000000000/" + clineModelFile: `[
			{"role":"user","content":[{"text":"<task>\nMend 'a.go' (see below for file content)\n</task>\n<file_content>x</file_content>"},{"text":"<environment_details>\nTabs\n</environment_details>"},{"text":"# task_progress RECOMMENDED"}]},
			{"role":"assistant","content":"<thinking>Hm</thinking>Reading.\n<read_file>\n<path>a.go</path>\n</read_file><task_progress>\n- [x] Read\n- [ ] Mend\n</task_progress>"},
			{"role":"user","content":[{"text":"[read_file for 'a.go'] Result:"},{"text":"<answer>42</answer><feedback>In a file</feedback>"}]},
			{"role":"assistant","content":"<ask_followup_question><question>How?</question></ask_followup_question>"},
			{"role":"user","content":[{"text":"[ask_followup_question for 'How?'] Result:\n<answer>\nGently\n</answer>"}]},
			{"role":"user","content":[{"text":"[ERROR] You did not use a tool in your previous response!"}]},
			{"role":"assistant","content":[{"type":"tool_use","id":"1","name":"attempt_completion","input":{"result":"Mended."}}]},
			{"role":"user","content":[{"type":"tool_result","tool_use_id":"1","content":"The user has provided feedback on the results.\n<feedback>\nAgain\n</feedback>"}]},
			{"role":"user","content":[{"text":"[TASK RESUMPTION] Interrupted.\n\nNew instructions for task continuation:\n<user_message>\nGo on\n</user_message>"}]}]`,
		root + "tasks/1750000000000/" + clineViewFile: `[{"ts":1750000050000,"conversationHistoryIndex":3,"say":"user_feedback","text":"Gently"}]`,
		root + "tasks/1760000000000/" + clineViewFile: `[{"say":"text","text":"Build"},{"say":"api_req_started","text":"{\"request\":\"All\"}"},
			{"ask":"command","text":"makeREQ_APP"},{"say":"command_output","text":"Built"},{"say":"completion_result","text":"Done"},{"say":"user_feedback","text":"Thanks"}]`,
	})
	home.OS = "windows"
	expect(t, "cline", home, `
		# 1750000000000 "Mend @a.go" folder=/work messages=7
		model: old
		user: Mend @a.go
		reasoning: Hm
		assistant: Reading.
		tool: read_file {"path":"a.go"} done <answer>42</answer><feedback>In a file</feedback>
		plan: [completed] Read [pending] Mend
		assistant: How?
		user: Gently
		assistant: Mended.
		user: Again
		user: Go on
		# 1760000000000 "Build" messages=3
		user: Build
		tool: execute_command {"command":"make"} done Built
		assistant: Done
		user: Thanks`)
	turns := turnsOf(t, scanAll(t, "cline", home)[0])
	assert.EqualValues(t, 1750000000000, turns[0].StartedAt)
	assert.EqualValues(t, 1750000050000, turns[1].StartedAt)
}
