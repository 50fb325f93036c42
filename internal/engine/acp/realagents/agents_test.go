//go:build realagents

package realagents

import "path/filepath"

// realAgent is how to run one against the scripted model, whose address replaces URL.
type realAgent struct {
	name string
	// command starts with a pattern for a file among the installed modules.
	command []string
	env     []string
	// files are put in its home folder.
	files map[string]string
	write func(path, text string) *call
	shell func(line string) *call
	// question is nil for an agent with no forms.
	question *call
	// delegate is its name for the lent tool.
	delegate             string
	goals, steers, forks bool
	// forgets is for one that may fail to load a session which it has just made.
	forgets bool
}

func writeWith(tool, pathKey string) func(path, text string) *call {
	return func(path, text string) *call { return &call{tool, object{pathKey: path, "content": text + "\n"}} }
}

func shellWith(tool string) func(line string) *call {
	return func(line string) *call { return &call{tool, object{"command": line, "description": "A test"}} }
}

func questionWith(tool string) *call {
	options := []object{{"label": "Crimson", "description": "Warm"}, {"label": "Azure", "description": "Cool"}}
	return &call{tool, object{"questions": []object{{"question": "Which colour?", "header": "Colour", "multiSelect": false, "options": options}}}}
}

func openCode(permission string) realAgent {
	return realAgent{
		name: "opencode", command: []string{"opencode-linux-*/bin/opencode", "acp"},
		env: []string{
			"OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1",
			"OPENCODE_DISABLE_SHARE=1", "OPENCODE_DISABLE_CLAUDE_CODE=1", "OPENCODE_PURE=1", "npm_config_offline=true",
		},
		files: map[string]string{".config/opencode/opencode.json": `{"model": "mock/m1", "small_model": "mock/m1", "permission": ` + permission + `, "provider": {"mock": {
			"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "URL/v1", "apiKey": "none"}, "models": {"m1": {"modalities": {"input": ["text", "image"], "output": ["text"]}, "limit": {"context": 100000, "output": 1000}}}}}}`},
		write: writeWith("write", "filePath"), shell: shellWith("bash"), delegate: "parley_delegate", forks: true,
	}
}

var agents = []realAgent{
	openCode("{}"),
	{
		name: "claude", command: []string{"@agentclientprotocol/claude-agent-acp/dist/index.js"},
		env:   []string{"ANTHROPIC_BASE_URL=URL", "ANTHROPIC_API_KEY=not-a-key", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1"},
		write: writeWith("Write", "file_path"), shell: shellWith("Bash"), question: questionWith("AskUserQuestion"),
		delegate: "mcp__parley__delegate", goals: true, steers: true, forks: true,
	},
	{
		name: "codex", command: []string{"@agentclientprotocol/codex-acp/dist/index.js"},
		env: []string{"NO_BROWSER=1", "MOCK_KEY=not-a-key"},
		files: map[string]string{".codex/config.toml": `model = "gpt-5.5"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
model_providers.mock = { name = "mock", base_url = "URL/v1", env_key = "MOCK_KEY", wire_api = "responses" }`},
		write: func(path, text string) *call {
			return &call{"apply_patch", "*** Begin Patch\n*** Add File: " + filepath.Base(path) + "\n+" + text + "\n*** End Patch"}
		},
		shell: func(line string) *call {
			return &call{"exec_command", object{"cmd": line, "sandbox_permissions": "require_escalated", "justification": "A test"}}
		},
		delegate: "mcp__parley.delegate", goals: true, steers: true, forks: true,
	},
	{
		name: "gemini", command: []string{"@google/gemini-cli/bundle/gemini.js", "--acp", "-m", "gemini-2.5-flash"},
		env: []string{"GOOGLE_GEMINI_BASE_URL=URL", "GEMINI_API_KEY=not-a-key", "GEMINI_CLI_TRUST_WORKSPACE=true"},
		files: map[string]string{".gemini/settings.json": `{"security": {"auth": {"selectedType": "gemini-api-key"}},
			"general": {"enableAutoUpdate": false}, "privacy": {"usageStatisticsEnabled": false}}`},
		write: writeWith("write_file", "file_path"), shell: shellWith("run_shell_command"), delegate: "mcp_parley_delegate", forgets: true,
	},
	{
		name: "qwen", command: []string{"@qwen-code/qwen-code/cli-entry.js", "--acp"},
		env: []string{"OPENAI_BASE_URL=URL/v1", "OPENAI_MODEL=m1", "OPENAI_API_KEY=not-a-key", "QWEN_CODE_DISABLE_PRECONNECT=1"},
		files: map[string]string{".qwen/settings.json": `{"security": {"auth": {"selectedType": "openai"}},
			"model": {"generationConfig": {"modalities": {"image": true}}},
			"general": {"enableAutoUpdate": false}, "privacy": {"usageStatisticsEnabled": false}}`},
		write: writeWith("write_file", "file_path"), shell: shellWith("run_shell_command"), question: questionWith("ask_user_question"),
		delegate: "mcp__parley__delegate",
	},
}
