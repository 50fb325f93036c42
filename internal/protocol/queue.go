package protocol

import (
	"parley/internal/fault"
	"parley/internal/timeline"
)

// Queued is a message that waits. Its ID becomes that of its turn, or of its item if it steers one.
type Queued struct {
	ID          string                `json:"id"`
	Text        string                `json:"text"`
	Attachments []timeline.Attachment `json:"attachments,omitempty"`
	// At is when it is to go. It is Due once that has come, or Missed if Parley was closed then and for an hour after.
	At     timeline.Time `json:"at,omitempty"`
	Due    bool          `json:"due,omitempty"`
	Missed bool          `json:"missed,omitempty"`
	// Via is set while it is on its way into the running turn, or past it.
	Via timeline.Via `json:"via,omitempty"`
	// Steerable is true when the present turn can take it.
	Steerable bool `json:"steerable,omitempty"`
	// Fault is why it could not be sent.
	Fault *fault.Error `json:"fault,omitempty"`
}

// QueueAction is something that the user does to a queue.
type QueueAction string

// The actions on one message.
const (
	// SendNow interrupts the turn, if there is one.
	SendNow QueueAction = "now"
	// Steer is SendNow where the turn cannot take the message.
	Steer        QueueAction = "steer"
	EditQueued   QueueAction = "edit" // Text, At
	MoveQueued   QueueAction = "move" // By
	DeleteQueued QueueAction = "delete"
)

// The actions on all of them.
const (
	ResumeQueue QueueAction = "resume"
	ClearQueue  QueueAction = "clear"
)

// QueueChange is one of those.
type QueueChange struct {
	Conversation string        `json:"conversation"`
	Action       QueueAction   `json:"action"`
	ID           string        `json:"id,omitempty"`
	Text         string        `json:"text,omitempty"`
	At           timeline.Time `json:"at,omitempty"`
	By           int           `json:"by,omitempty"`
}
