// Package source reads the history of each agent that Parley can import.
package source

import "parley/internal/history"

// All are the sources that lie at a usual place.
var All = []history.Source{
	claudeCode, codex, geminiCLI, codeBuddy, kimiCode, pi, grok, deepSeekHarness,
	openCode, cline, hermes, cursor, zCode, antigravity,
}
