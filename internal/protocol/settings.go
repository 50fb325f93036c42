package protocol

import (
	"parley/internal/timeline"
	"parley/internal/tool"
)

// Settings are the runtime's settings.
type Settings struct {
	// Proxy is an http, https or socks5 address. Empty follows the system.
	Proxy string `json:"proxy"`
	// ModelTitles lets the model shorten a long first message into a title.
	ModelTitles   bool          `json:"modelTitles"`
	Notifications Notifications `json:"notifications"`
	// ApprovalHours is how long a card waits before it expires.
	ApprovalHours float64       `json:"approvalHours"`
	Tools         tool.Settings `json:"tools"`
	Tasks         Tasks         `json:"tasks"`
	DailyBackup   bool          `json:"dailyBackup"`
	// SkillFolders hold skills, beside Parley's own folder.
	SkillFolders []string `json:"skillFolders"`
	// Editor and Terminal are commands. Empty finds one.
	Editor   string   `json:"editor"`
	Terminal string   `json:"terminal"`
	Prompts  []Prompt `json:"prompts"`
}

// Tasks has what a new task starts with, and how often in a row any goes on by itself.
type Tasks struct {
	Budget        timeline.Budget `json:"budget"`
	AutoContinue  bool            `json:"autoContinue"`
	MostContinues int             `json:"mostContinues"`
}

// Notifications say which ends of a turn the desktop is told of.
type Notifications struct {
	Finished bool `json:"finished"`
	Failed   bool `json:"failed"`
	Waiting  bool `json:"waiting"`
}

// Prompt is saved text that the composer offers after a slash.
type Prompt struct {
	Name string `json:"name"`
	Text string `json:"text"`
}
