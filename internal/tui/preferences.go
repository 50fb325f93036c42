package tui

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"parley/internal/paths"
	"parley/internal/timeline"
)

// preferences are what was last picked in a terminal on this machine.
type preferences struct {
	Agent string         `json:"agent"`
	Depth timeline.Depth `json:"depth"`
	// Models are by agent.
	Models map[string]string `json:"models"`
}

func preferencesFile(folders paths.Paths) string {
	return filepath.Join(folders.Config, "terminal.json")
}

func readPreferences(folders paths.Paths) (p preferences) {
	content, _ := os.ReadFile(preferencesFile(folders))
	_ = json.Unmarshal(content, &p) // a file that cannot be read picks nothing
	if p.Models == nil {
		p.Models = map[string]string{}
	}
	if p.Depth != timeline.Deep {
		p.Depth = timeline.Fast
	}
	return p
}

// prefer leaves alone what another terminal has saved meanwhile.
func (m *model) prefer(change func(*preferences)) {
	stored := readPreferences(m.Paths)
	change(&stored)
	change(&m.preferences)
	content, _ := json.Marshal(stored)
	_ = atomic.WriteFile(preferencesFile(m.Paths), bytes.NewReader(content)) // or it holds for this time only
}
