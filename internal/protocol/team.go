package protocol

import "parley/internal/timeline"

// Fork copies a conversation up to a turn, by default its last that is not running.
type Fork struct {
	Conversation string `json:"conversation"`
	Position     int    `json:"position,omitempty"`
	// Version is by default the chosen one.
	Version int `json:"version,omitempty"`
	// Worktree gives the fork a new one, with the files as that turn left them.
	Worktree bool `json:"worktree,omitempty"`
}

// Compare sends one message to several rivals, each in a fork of the conversation or in a new one.
type Compare struct {
	Send   Send    `json:"send"`
	Rivals []Rival `json:"rivals"`
}

// Rival is an agent, and optionally its model.
type Rival struct {
	Agent string `json:"agent"`
	Model string `json:"model,omitempty"`
}

// Group holds conversations that are seen together.
type Group struct {
	ID      string   `json:"id"`
	Name    string   `json:"name"`
	Members []string `json:"members"`
	// Folder is the id of the sidebar folder that it is in, if any.
	Folder string `json:"folder,omitempty"`
	// Split shows the members side by side, as wide as their Sizes in proportion.
	Split bool               `json:"split,omitempty"`
	Sizes map[string]float64 `json:"sizes,omitempty"`
	// Compared is set for the group of a Compare, whose members have a workspace each.
	Compared bool `json:"compared,omitempty"`
}

// Groups are all of them, in order, and their members with all that those have delegated.
type Groups struct {
	Groups  []Group                 `json:"groups"`
	Members []timeline.Conversation `json:"members"`
}

// Switch turns something on or off.
type Switch struct {
	ID string `json:"id"`
	On bool   `json:"on"`
}

// Overview is what a conversation's latest turns have gathered.
type Overview struct {
	// Plan is the last one, and Files what tools and models returned, newest first.
	Plan        []timeline.Step       `json:"plan,omitempty"`
	Files       []timeline.File       `json:"files,omitempty"`
	Attachments []timeline.Attachment `json:"attachments,omitempty"`
}
