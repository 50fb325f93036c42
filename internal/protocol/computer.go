package protocol

// DesktopControl says whether an agent controls the desktop.
type DesktopControl struct {
	Active bool `json:"active"`
	// Conversation is empty when it is someone else's.
	Conversation string `json:"conversation,omitempty"`
}
