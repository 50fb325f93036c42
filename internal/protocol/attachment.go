package protocol

import (
	"crypto/sha256"
	"fmt"

	"parley/internal/fault"
	"parley/internal/timeline"
)

// NoComposer stands for the conversation of files that a command is about to send, which no composer shows.
const NoComposer = "-"

// ComposerIn stands for the conversation of a terminal's draft and files, before its first message. Each folder has its own.
func ComposerIn(folder string) string { return fmt.Sprintf("+%x", sha256.Sum256([]byte(folder))) }

// IsNewComposer reports whether a composer is that of a conversation which is yet to begin.
func IsNewComposer(conversation string) bool {
	return conversation == "" || conversation[0] == '+' && len(conversation) == len(ComposerIn(""))
}

// Attach announces files for a conversation's composer, or with no id for that of a new one.
type Attach struct {
	Conversation string        `json:"conversation"`
	Files        []OfferedFile `json:"files"`
}

// OfferedFile is a file whose bytes follow, with PUT /files/attachments/ID.
type OfferedFile struct {
	Name string `json:"name"`
	// Size is negative for one that the client cannot open.
	Size int `json:"size"`
}

// ChipState is how far a file in the composer has come.
type ChipState string

// The states of a chip.
const (
	ChipReceiving ChipState = "receiving"
	ChipReading   ChipState = "reading"
	ChipReady     ChipState = "ready"
	ChipRefused   ChipState = "refused"
)

// Chip is a file in the composer.
type Chip struct {
	Attachment timeline.Attachment `json:"attachment"`
	State      ChipState           `json:"state"`
	// Progress of the present state runs from 0 to 1, and stays at 0 where it cannot be known.
	Progress float64      `json:"progress"`
	Preview  bool         `json:"preview"`
	Error    *fault.Error `json:"error,omitempty"`
}

// IDs names several things.
type IDs struct {
	IDs []string `json:"ids"`
}

// Forecast asks what a model gets of the attachments of one message.
type Forecast struct {
	// Agent matters when it is a coding agent, which has no Model.
	Agent       string   `json:"agent,omitempty"`
	Model       string   `json:"model"`
	Attachments []string `json:"attachments"`
}

// Inspect asks for the words that a model gets for one of those attachments.
type Inspect struct {
	Forecast   Forecast `json:"forecast"`
	Attachment string   `json:"attachment"`
}

// Inspection is exactly what a model gets of an attachment.
type Inspection struct {
	Delivery timeline.Delivery  `json:"delivery"`
	Text     string             `json:"text"`
	Pictures []timeline.Picture `json:"pictures"`
}
