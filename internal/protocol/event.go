package protocol

import (
	"parley/internal/provider"
	"parley/internal/timeline"
)

// EventType says what an event means, and so which of its fields are set.
type EventType string

// Events for every subscriber of the owner.
const (
	ConversationChanged EventType = "conversation" // Conversation, Summary
	ConversationDeleted EventType = "deleted"      // Conversation
	ProvidersChanged    EventType = "providers"
	LocalSetupChanged   EventType = "local_setup" // LocalSetup
	ServersChanged      EventType = "servers"
	AgentsChanged       EventType = "agents"
	ApprovalsChanged    EventType = "approvals"
	AttachmentsChanged  EventType = "attachments" // Conversation, whose composer it is
	ControlsChanged     EventType = "controls"    // Conversation, or none before its first message
	QueueChanged        EventType = "queue"       // Conversation
	GroupsChanged       EventType = "groups"
	FoldersChanged      EventType = "folders"
	ImportChanged       EventType = "import"
	SettingsChanged     EventType = "settings"
	BackupsChanged      EventType = "backups"
	AccountsChanged     EventType = "accounts"
	SignInsChanged      EventType = "sign_ins"
	WorkflowsChanged    EventType = "workflows"
	ControlChanged      EventType = "control" // of the desktop
	ServingChanged      EventType = "serving"
	CreditsChanged      EventType = "credits"
	ShareChanged        EventType = "share" // Conversation
	// Notified tells of a turn that has ended or begun to wait while its starter looked elsewhere.
	Notified EventType = "notification" // Conversation, Notification
	// Restored says that a backup replaces all the data. The connection then ends, and clients make a new one.
	Restored EventType = "restored"
	// Missed replaces events that a slow client did not fetch. It must load everything again.
	Missed EventType = "missed"
	// Raise asks the window to come to the front, and to show Screen or Conversation if either is set.
	Raise EventType = "raise"
	// Quit is the last event of a runtime that was told to quit. Clients leave too.
	Quit EventType = "quit"
)

// Events for those who watch a conversation. Each has Conversation and Revision.
const (
	// TurnChanged makes Turn the chosen one at its position. Items, when
	// present, are all of its items.
	TurnChanged EventType = "turn"
	ItemChanged EventType = "item"  // Items, new or in place of those with their Seq
	TextAdded   EventType = "delta" // Item, Text
)

// Event is something that happened.
type Event struct {
	Type         EventType              `json:"type"`
	Conversation string                 `json:"conversation,omitempty"`
	Revision     int                    `json:"revision,omitempty"`
	Summary      *timeline.Conversation `json:"summary,omitempty"`
	Turn         *timeline.Turn         `json:"turn,omitempty"`
	Items        []timeline.Item        `json:"items,omitempty"`
	Item         string                 `json:"item,omitempty"`
	Text         string                 `json:"text,omitempty"`
	Project      string                 `json:"project,omitempty"`
	Screen       Screen                 `json:"screen,omitempty"`
	LocalSetup   *provider.LocalSetup   `json:"localSetup,omitempty"`
	Notification *Notification          `json:"notification,omitempty"`
}

// Notification is for a browser to show.
type Notification struct {
	Title string `json:"title"`
	// Bodies has the text in each language, since every browser has its own.
	Bodies map[string]string `json:"bodies"`
}
