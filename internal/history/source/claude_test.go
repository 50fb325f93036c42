package source

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/history"
	"parley/internal/timeline"
)

const claudeFixture = `{"type":"summary","summary":"Of another file","leafUuid":"elsewhere"}
{"parentUuid":null,"type":"user","isMeta":true,"message":{"content":"Injected"},"uuid":"m","cwd":"C:\\work"}
{"parentUuid":"m","type":"user","message":{"content":"<command-name>/model</command-name>\n<command-message>model</command-message>\n<command-args>opus</command-args>"},"uuid":"c"}
{"parentUuid":"c","type":"user","message":{"content":"<local-command-stdout>Set</local-command-stdout>"},"uuid":"o"}
{"parentUuid":"o","type":"user","message":{"content":[{"type":"text","text":"<ide_selection>x</ide_selection>"},{"type":"text","text":"\u4fee \"it\" \ud83d\ude00"},{"type":"image"}]},"uuid":"u1","timestamp":"2026-01-01T00:00:00Z","cwd":"/elsewhere"}
{"parentUuid":"u1","message":{"model":"opus","content":[{"type":"thinking","thinking":"Hm"}]},"type":"assistant","uuid":"a1","timestamp":"2026-01-01T00:00:01Z"}
{"parentUuid":"a1","message":{"model":"opus","content":[{"type":"tool_use","id":"t1","name":"Read","input":{"uuid":"u1"}}]},"type":"assistant","uuid":"a2"}
{"parentUuid":"a2","message":{"model":"opus","content":[{"type":"tool_use","id":"t2","name":"Agent","input":{}}]},"type":"assistant","uuid":"a3"}
{"parentUuid":"a2","type":"user","message":{"content":[{"tool_use_id":"t1","type":"tool_result","content":"No\n\n<system-reminder>x</system-reminder>\n","is_error":true}]},"uuid":"r1"}
{"parentUuid":"a3","type":"user","message":{"content":[{"tool_use_id":"t2","type":"tool_result","content":[{"type":"text","text":"Found"}]}]},"uuid":"r2","toolUseResult":{"agentId":"x1"}}
{"parentUuid":"r2","message":{"model":"opus","content":[{"type":"text","text":"Fixed"}]},"type":"assistant","uuid":"a4"}
{"parentUuid":"a4","type":"user","message":{"content":"Rewound"},"uuid":"u2"}
{"parentUuid":"u2","message":{"model":"opus","content":[{"type":"text","text":"Rewound too"}]},"type":"assistant","uuid":"a5"}
{"parentUuid":"a4","type":"attachment","attachment":{"type":"hook_success"},"uuid":"h"}
{"parentUuid":"h","type":"user","message":{"content":"Instead"},"uuid":"u3"}
{"parentUuid":"u3","message":{"model":"opus","content":[{"type":"tool_use","id":"t3","name":"TodoWrite","input":{"todos":[{"content":"One","status":"in_progress"}]}}]},"type":"assistant","uuid":"a6"}
{"parentUuid":"a6","type":"attachment","attachment":{"type":"queued_command","prompt":"Also this","commandMode":"prompt"},"uuid":"q1"}
{"parentUuid":"q1","type":"attachment","attachment":{"type":"queued_command","prompt":"Job ended","commandMode":"task-notification"},"uuid":"q2"}
{"parentUuid":"q2","type":"user","message":{"content":[{"type":"text","text":"[Request interrupted by user]"}]},"uuid":"i"}
{"parentUuid":"i","message":{"model":"<synthetic>","content":[{"type":"text","text":"No response requested."}]},"type":"assistant","uuid":"s"}
{"parentUuid":null,"logicalParentUuid":"s","type":"system","subtype":"compact_boundary","uuid":"b"}
{"parentUuid":"b","type":"user","isCompactSummary":true,"message":{"content":"Summary"},"uuid":"cs"}
{"parentUuid":"a4","message":{"model":"opus","content":[{"type":"text","text":"Rewound too"}]},"type":"assistant","uuid":"a5"}
{"parentUuid":"cs","type":"user","origin":{"kind":"peer"},"message":{"content":"From a peer"},"uuid":"p"}
{"parentUuid":"lost","type":"user","message":{"content":"<bash-input>ls</bash-input>"},"uuid":"u4","timestamp":"2026-01-01T00:01:00Z"}
`

func TestClaude(t *testing.T) {
	home := homeWith(t, map[string]string{
		".claude/projects/-work/s.jsonl":                        claudeFixture,
		".claude/projects/-work/s/subagents/agent-x1.meta.json": `{"description":"Look","toolUseId":"t2"}`,
		".claude/projects/-work/s/subagents/agent-x1.jsonl":     `{"parentUuid":null,"isSidechain":true,"type":"user","message":{"content":"Find it"},"uuid":"1"}`,
		".claude/projects/-work/agent-old.jsonl":                `{"isSidechain":true,"sessionId":"s","type":"user","message":{"content":"Old task"}}`,
		".claude/projects/-work/agent-warm.jsonl":               `{"isSidechain":true,"sessionId":"s","type":"user","message":{"content":"Warmup"}}`,
		".claude/projects/-work/cleared.jsonl":                  `{"type":"user","message":{"content":"<command-name>/clear</command-name>"}}`,
		".claude/projects/-work/empty.jsonl":                    ``,
	})
	expect(t, "claude-code", home, `
		# s "修 \"it\" 😀" folder=C:\work messages=9
		user: /model opus
		model: opus
		user: 修 "it" 😀\n[Image]
		reasoning: Hm
		tool: Read {"uuid":"u1"} failed No
		tool: Agent {} done Found child=s/agent-x1
		assistant: Fixed
		user: Instead
		plan: [in_progress] One
		user: Also this
		user: !ls
		# s/agent-old "Old task" parent=s messages=1
		user: Old task
		# s/agent-x1 "Look" parent=s call=t2 messages=1
		user: Find it`)
	found := scanAll(t, "claude-code", home)[0]
	const start = timeline.Time(1767225600000)
	assert.Equal(t, []timeline.Time{start, start + 60_000, start + 1000}, []timeline.Time{found.StartedAt, found.UpdatedAt, turnsOf(t, found)[1].Items[1].CreatedAt})

	require.NoError(t, os.Remove(found.Path))
	assert.ErrorIs(t, found.Read(t.Context(), &history.Transcript{}), fs.ErrNotExist)
}

func TestClaudeTitles(t *testing.T) {
	rows := `{"type":"user","message":{"content":"<command-name>/review</command-name><command-args>12</command-args>"}}
		{"type":"assistant","message":{"content":"Fine"},"uuid":"a"}
		{"type":"user","message":{"content":"Thanks"}}`
	for _, step := range [][2]string{
		{``, "/review 12"},
		{`{"type":"summary","summary":"Summed","leafUuid":"a"}`, "Summed"},
		{`{"type":"ai-title","aiTitle":"Generated"}`, "Generated"},
		{`{"type":"custom-title","customTitle":"Mine"}`, "Mine"},
		{`{"type":"ai-title","aiTitle":"Later"}`, "Mine"},
	} {
		rows += "\n" + step[0]
		home := homeWith(t, map[string]string{"moved/projects/p/s.jsonl": rows})
		home.Env["CLAUDE_CONFIG_DIR"] = filepath.Join(home.Dir, "moved")
		assert.Equal(t, step[1], scanAll(t, "claude-code", home)[0].Title)
	}
}

func TestClaudeSubAgentsWithinTheFile(t *testing.T) {
	expect(t, "claude-code", homeWith(t, map[string]string{".config/claude/projects/p/s.jsonl": `
		{"parentUuid":null,"type":"user","message":{"content":"Go"},"uuid":"1"}
		{"parentUuid":"1","type":"assistant","message":{"content":[{"type":"tool_use","id":"t","name":"Task","input":{"prompt":"Look"}}]},"uuid":"2"}
		{"parentUuid":null,"isSidechain":true,"type":"user","message":{"content":"Look"},"uuid":"3"}
		{"parentUuid":"3","isSidechain":true,"type":"assistant","message":{"content":"Seen"},"uuid":"4"}
		{"parentUuid":"2","type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"t","content":"Seen"}]},"uuid":"5"}`}), `
		# s "Go" messages=1
		user: Go
		tool: Task {"prompt":"Look"} done Seen child=s/3
		# s/3 "Look" parent=s messages=2
		user: Look
		assistant: Seen`)
}

func TestClaudeTasksAreAPlan(t *testing.T) {
	expect(t, "claude-code", homeWith(t, map[string]string{".claude/projects/p/s.jsonl": `
		{"type":"user","message":{"content":"Go"}}
		{"type":"assistant","message":{"content":[{"type":"tool_use","id":"a","name":"TaskCreate","input":{"subject":"One"}},{"type":"tool_use","id":"b","name":"TaskCreate","input":{"subject":"Two"}}]}}
		{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"b","content":"Task #8 created successfully: Two"}]}}
		{"type":"assistant","message":{"content":[{"type":"tool_use","id":"c","name":"TaskUpdate","input":{"taskId":"8","status":"completed"}}]}}`}), `
		# s "Go" messages=1
		user: Go
		plan: [pending] One [completed] Two`)
}

func TestALineTooLongIsSkipped(t *testing.T) {
	row := `{"type":"user","message":{"content":"%s"}}` + "\n"
	text := fmt.Sprintf(row+row+row, "Before", strings.Repeat("x", history.MaxRecord), "After")
	expect(t, "claude-code", homeWith(t, map[string]string{".claude/projects/p/s.jsonl": text}), `
		# s "Before" messages=2
		user: Before
		user: After`)
}
