package timeline

import (
	"slices"

	"parley/internal/fault"
)

// Budget is how far a task goes on one message.
type Budget struct {
	// Rounds is for each turn.
	Rounds int `json:"rounds"`
	// Cost is in US dollars, for a turn, those that continue it, and all that they delegate.
	Cost float64 `json:"cost"`
}

// Check refuses a budget within which nothing can be done.
func (b Budget) Check() error {
	if b.Rounds < 2 || b.Rounds > 1000 || b.Cost <= 0 {
		return fault.BadRequest("a budget needs 2 to 1,000 rounds, and a cost above 0")
	}
	return nil
}

// Pace is how a conversation goes on by itself.
type Pace struct {
	Task         bool   `json:"task,omitempty"`
	Budget       Budget `json:"budget"`
	AutoContinue bool   `json:"autoContinue,omitempty"`
	// Continued and Spent count from the user's last message.
	Continued int     `json:"continued,omitempty"`
	Spent     float64 `json:"spent,omitempty"`
	// ContinueAt is the end of a countdown.
	ContinueAt Time `json:"continueAt,omitempty"`
	// Limited is set when its last turn fell short at a limit.
	Limited bool `json:"limited,omitempty"`
	// Leads is set once it has delegated.
	Leads bool `json:"leads,omitempty"`
	// Queued counts the messages in its queue. They wait for the user while it is Paused, and unless scheduled while it is Manual.
	Queued int  `json:"queued,omitempty"`
	Manual bool `json:"manual,omitempty"`
	Paused bool `json:"paused,omitempty"`
	// PausedAt is when. A message that is scheduled for a later time still goes.
	PausedAt Time `json:"pausedAt,omitempty"`
}

// Via is how a message arrived, if not by being sent to a conversation at rest.
type Via string

// The ways.
const (
	// Steering is inside a turn that was running.
	Steering     Via = "steered"
	Interruption Via = "interrupted"
	// Continuation has no text.
	Continuation Via = "continued"
)

// Pause holds the queue.
func (p *Pace) Pause() { p.Paused, p.PausedAt = true, Now() }

// Cost is what a turn is known to have cost, with all that it delegated.
func (t Turn) Cost() float64 {
	if t.Usage.Cost == nil {
		return t.CostBelow
	}
	return *t.Usage.Cost + t.CostBelow
}

// FellShort reports whether a turn ended on a limit, with its plan not done.
func FellShort(items []Item) bool {
	limited := false
	for _, item := range items {
		limited = limited || item.Notice == RoundLimit || item.Notice == OutputLimit || item.Notice == CostLimit
		if len(item.Steps) > 0 && !slices.ContainsFunc(item.Steps, func(s Step) bool { return s.State != StepDone }) {
			return false
		}
	}
	return limited
}

// DelegationState is how a delegated task stands. Whether it is at work is its conversation's status.
type DelegationState string

// An open task takes follow-ups. The other states are final.
const (
	Open      DelegationState = "open"
	Accepted  DelegationState = "accepted"
	Cancelled DelegationState = "cancelled"
)

// Delegation is what a conversation has that another one began.
type Delegation struct {
	State DelegationState `json:"state"`
	// Line is the conversations above it, from the root to its parent.
	Line []string `json:"line"`
	// Intent is what it is for, which a follow-up must name.
	Intent string `json:"intent"`
	// Barred are the tools and servers that are switched off above it.
	Barred []string `json:"barred,omitempty"`
	// Ran is set once its agent has answered or acted.
	Ran bool `json:"ran,omitempty"`
}

// ChildValue is the value of a delegation's item that has the id of its conversation.
const ChildValue = "child"

// Root returns the id of the conversation at the top of its tree.
func (c Conversation) Root() string {
	if c.Delegation == nil {
		return c.ID
	}
	return c.Delegation.Line[0]
}

// Below reports whether it was delegated by a conversation, at any depth.
func (c Conversation) Below(id string) bool {
	return c.Delegation != nil && slices.Contains(c.Delegation.Line, id)
}
