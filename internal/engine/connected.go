package engine

import (
	"context"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/timeline"
)

// Seat is an agent in a place. Conversation is empty before the first message.
type Seat struct {
	Owner string
	// Starter is the owner's account, whose powers are the seat's.
	Starter      access.Account
	Conversation string
	Agent        agent.Offer
	// Folder is the workspace's, and empty where there is none.
	Folder  string
	Choices timeline.Choices
	// Above are the conversations that delegated it, from the top.
	Above []string
}

// Delegated reports whether the messages may be another agent's, and not the user's.
func (s Seat) Delegated() bool { return len(s.Above) > 0 }

// Connected is an Engine whose agent is a program with a life of its own.
type Connected interface {
	Engine
	// Controls starts the agent if need be, and says what it offers.
	Controls(ctx context.Context, seat Seat) (agent.Controls, error)
	// SignIn runs one of the agent's methods that needs no terminal, and returns when it is done.
	SignIn(ctx context.Context, seat Seat, method string) error
	// SteerGoal passes an action on. What comes of it arrives through the Host, or a running turn's Sink.
	SteerGoal(ctx context.Context, seat Seat, action timeline.GoalAction, objective string) error
	// Release ends what is held for a conversation that has been deleted, or has gone to another agent.
	Release(conversation string)
}

// Host hears what a Connected engine's agent does while no turn runs. Its methods must not be called from Run.
type Host interface {
	// Begin starts a turn with no message, for which Run is called with Unprompted set. It fails with fault.Busy while another runs.
	Begin(owner, conversation string) error
	// Note adds an item, such as a goal's, to the end of the last turn. It fails with fault.Busy while that runs.
	Note(owner, conversation string, item timeline.Item) error
	// ShowGoal updates a goal's figures, which is no change that needs an item. It may be called at any time.
	ShowGoal(owner, conversation string, goal timeline.Goal)
	// ControlsChanged tells clients to ask for Controls again. It may be called at any time.
	ControlsChanged(owner, conversation string)
	// Session returns what SaveSession last kept for a conversation, or nil. Both may be called at any time.
	Session(ctx context.Context, conversation string) ([]byte, error)
	// The id is the agent's own for its session.
	SaveSession(owner, conversation, id string, session []byte) error
}
