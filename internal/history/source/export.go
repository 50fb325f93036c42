package source

import (
	"context"

	"parley/internal/fault"
	"parley/internal/history"
)

// The exports have no usual place, and so no Scan.
var (
	ChatGPT  = history.Source{ID: "chatgpt", Name: "ChatGPT"}
	ClaudeAI = history.Source{ID: "claude-ai", Name: "Claude.ai"}
)

// ScanExport reports the conversations of a ChatGPT or Claude.ai export. Their Reads need the file and scratchDir to stay.
func ScanExport(_ context.Context, _, _ string, _ func(history.Source, history.Found)) error {
	return fault.Unsupported()
}
