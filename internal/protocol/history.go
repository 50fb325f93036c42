package protocol

import (
	"parley/internal/fault"
	"parley/internal/timeline"
)

// HistoryVariables are those of the environment that say where other agents keep their history.
var HistoryVariables = []string{
	"HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
	"CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "CODEBUDDY_CONFIG_DIR", "KIMI_CODE_HOME", "KIMI_SHARE_DIR",
	"PI_CODING_AGENT_DIR", "PI_CODING_AGENT_SESSION_DIR", "GROK_HOME", "DSH_HOME", "DEEPSEEK_ACP_SESSIONS_ROOT",
	"OPENCODE_DB", "CLINE_DIR", "CLINE_DATA_DIR", "CLINE_SESSION_DATA_DIR", "HERMES_HOME", "CURSOR_CONFIG_DIR", "GEMINI_HOME",
	"ZCODE_SESSION_DB_PATH", "ZCODE_SESSION_DB", "ZCODE_STORAGE_DIR", "ZCODE_DATA_BASE_DIR",
}

// HistorySource is a program whose history can be imported.
type HistorySource struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// HistoryScan says where to look.
type HistoryScan struct {
	// Source is the id of the only one to look at.
	Source string `json:"source,omitempty"`
	// Env is the client's own HistoryVariables. Without it the runtime's count.
	Env map[string]string `json:"env,omitempty"`
	// Upload is the id of an export that was put at /files/histories/ID, to look at in place of the machine.
	Upload string `json:"upload,omitempty"`
}

// Outcome is how a conversation of another program stands in Parley.
type Outcome string

// A scan gives the first three and ImportFailed; an import the last four.
const (
	ImportNew     Outcome = "new"
	ImportGrown   Outcome = "grown"
	ImportThere   Outcome = "there"
	ImportDone    Outcome = "imported"
	ImportMissing Outcome = "missing"
	ImportFailed  Outcome = "failed"
)

// Finding is a conversation of another program, with its sub-agents. One with no Key is a whole store that cannot be read.
type Finding struct {
	Key    string `json:"key"`
	Source string `json:"source"`
	Title  string `json:"title"`
	Folder string `json:"folder,omitempty"`
	Path   string `json:"path,omitempty"`
	// Project is the id of the one that has Folder, if there is one yet.
	Project   string        `json:"project,omitempty"`
	UpdatedAt timeline.Time `json:"updatedAt"`
	Messages  int           `json:"messages"`
	Outcome   Outcome       `json:"outcome"`
	// Cause says why it is there already, missing or failed.
	Cause *fault.Error `json:"cause,omitempty"`
	// Conversation is its id in Parley, if it is there.
	Conversation string `json:"conversation,omitempty"`
}

// Findings are those of one scan, newest first.
type Findings struct {
	Scan     string    `json:"scan"`
	Findings []Finding `json:"findings"`
}

// HistoryImport picks from a scan.
type HistoryImport struct {
	Scan string   `json:"scan"`
	Keys []string `json:"keys"`
}

// ImportCounts count conversations by outcome. Skipped ones were there already.
type ImportCounts struct {
	Imported int `json:"imported"`
	Skipped  int `json:"skipped"`
	Missing  int `json:"missing"`
	Failed   int `json:"failed"`
}

// ImportProgress is how the latest import stands.
type ImportProgress struct {
	Running   bool         `json:"running"`
	Cancelled bool         `json:"cancelled"`
	Total     int          `json:"total"`
	Counts    ImportCounts `json:"counts"`
	// Results come once it has ended.
	Results []Finding `json:"results"`
}
