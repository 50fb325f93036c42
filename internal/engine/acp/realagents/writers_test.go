//go:build realagents

package realagents

import "slices"

// writer is how to run an agent on its own, so that it leaves a history.
type writer struct {
	realAgent
	// first and next each take a prompt after them, and begin with a pattern for a file among the modules.
	// Next goes on with the latest conversation. Setup, if any, runs once before them.
	setup, first, next []string
	// space stands between words for one that puts quotes round a prompt of several.
	space string
}

func driven(name string) realAgent {
	return agents[slices.IndexFunc(agents, func(a realAgent) bool { return a.name == name })]
}

const (
	claudeProgram    = "@anthropic-ai/claude-agent-sdk-linux-*/claude"
	codexProgram     = "@openai/codex-linux-*/vendor/*/bin/codex"
	geminiProgram    = "@google/gemini-cli/bundle/gemini.js"
	openCodeProgram  = "opencode-linux-*/bin/opencode"
	piProgram        = "@earendil-works/pi-coding-agent/dist/bundle/cli.js"
	kimiProgram      = "@moonshot-ai/kimi-code/dist/main.mjs"
	codeBuddyProgram = "@tencent-ai/codebuddy-code/bin/codebuddy"
	clineProgram     = "@cline/cli-linux-*/bin/cline"
	grokProgram      = "@xai-official/grok/bin/grok"
)

var writers = []writer{
	{
		realAgent: driven("claude"),
		first:     []string{claudeProgram, "--allowedTools=Bash", "-p"}, next: []string{claudeProgram, "--continue", "-p"},
	},
	{
		realAgent: func() realAgent {
			a := driven("codex")
			a.shell = func(line string) *call { return &call{"exec_command", object{"cmd": line}} }
			return a
		}(),
		first: []string{codexProgram, "exec", "--skip-git-repo-check", "--sandbox", "danger-full-access"},
		next:  []string{codexProgram, "exec", "--skip-git-repo-check", "resume", "--last"},
	},
	{
		realAgent: driven("gemini"),
		first:     []string{geminiProgram, "-m", "gemini-2.5-flash", "--yolo", "-p"}, next: []string{geminiProgram, "-m", "gemini-2.5-flash", "--resume", "latest", "-p"},
	},
	{realAgent: driven("opencode"), space: "-", first: []string{openCodeProgram, "run"}, next: []string{openCodeProgram, "run", "--continue"}},
	{
		realAgent: realAgent{
			name: "pi", env: []string{"PI_OFFLINE=1"}, shell: shellOnly("bash"),
			files: map[string]string{".pi/agent/models.json": `{"providers": {"mock": {
				"baseUrl": "URL/v1", "api": "openai-completions", "apiKey": "none", "models": [{"id": "m1", "reasoning": true}]}}}`},
		},
		first: []string{piProgram, "--model", "mock/m1", "-p"}, next: []string{piProgram, "--model", "mock/m1", "--continue", "-p"},
	},
	{
		realAgent: realAgent{
			name: "kimi", shell: shellOnly("Bash"),
			env: []string{"KIMI_MODEL_NAME=m1", "KIMI_MODEL_API_KEY=not-a-key", "KIMI_MODEL_BASE_URL=URL/v1", "KIMI_MODEL_PROVIDER_TYPE=openai"},
		},
		first: []string{kimiProgram, "-p"}, next: []string{kimiProgram, "--continue", "-p"},
	},
	{
		realAgent: realAgent{name: "codebuddy", env: []string{"CODEBUDDY_API_KEY=not-a-key", "CODEBUDDY_BASE_URL=URL/v1", "CODEBUDDY_MODEL=m1"}, shell: shellWith("Bash")},
		first:     []string{codeBuddyProgram, "-y", "-p"}, next: []string{codeBuddyProgram, "--continue", "-p"},
	},
	{
		realAgent: realAgent{name: "cline", shell: func(line string) *call { return &call{"run_commands", object{"commands": []string{line}}} }},
		setup:     []string{clineProgram, "auth", "-p", "openai-compatible", "-k", "not-a-key", "-m", "m1", "-b", "URL/v1"},
		first:     []string{clineProgram, "--act"},
	},
	{
		realAgent: realAgent{
			name: "grok", env: []string{"XAI_API_KEY=not-a-key"}, shell: shellWith("run_terminal_command"),
			files: map[string]string{".grok/config.toml": "[model.mock]\nmodel = \"m1\"\nbase_url = \"URL/v1\"\napi_key = \"none\"\napi_backend = \"chat_completions\"\n"},
		},
		first: []string{grokProgram, "-m", "mock", "--always-approve", "-p"}, next: []string{grokProgram, "-m", "mock", "--continue", "-p"},
	},
}

func shellOnly(tool string) func(line string) *call {
	return func(line string) *call { return &call{tool, object{"command": line}} }
}
