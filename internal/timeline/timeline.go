// Package timeline holds conversations, turns and items: their types and rules, with no I/O.
//
// A timeline is a list of positions. Each position has one or more versions of
// a turn, exactly one of them chosen. Only the last position gains versions or
// changes its choice, and a finished turn's text never changes.
package timeline

import (
	"cmp"
	"time"

	"github.com/rs/xid"

	"parley/internal/fault"
)

// NewID returns an id that sorts by creation time, which keeps indexes compact.
func NewID() string { return xid.New().String() }

// Time is milliseconds since the Unix epoch.
type Time int64

// Now returns the current Time.
func Now() Time { return Time(time.Now().UnixMilli()) }

// Conversation is the summary of one timeline.
type Conversation struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// AutoTitle is true while the title comes from the first message, and not from the user.
	AutoTitle bool `json:"autoTitle,omitempty"`
	// Status is that of the chosen last turn.
	Status Status `json:"status"`
	// Parent is the conversation that delegated this one, if any.
	Parent        string    `json:"parent"`
	Agent         string    `json:"agent"`
	Starred       bool      `json:"starred"`
	Archived      bool      `json:"archived"`
	Unread        int       `json:"unread"`
	CreatedAt     Time      `json:"createdAt"`
	LastMessageAt Time      `json:"lastMessageAt"`
	Workspace     Workspace `json:"workspace"`
	// Folder is the id of the sidebar folder that the user put it in, if any.
	Folder string `json:"folder,omitempty"`
	// Choices are those of its last turn.
	Choices Choices `json:"choices"`
	Goal    *Goal   `json:"goal,omitempty"`
	Pace
	Delegation *Delegation `json:"delegation,omitempty"`
	// ForkOf is the id of the conversation that it was copied from.
	ForkOf string `json:"forkOf,omitempty"`
	// Source is the id of the program that it was imported from, and ImportedAt when it last took turns from there.
	Source     string `json:"source,omitempty"`
	ImportedAt Time   `json:"importedAt,omitempty"`
	// PlacedAt is when the user last took it out of the archive, moved it, or took its star away.
	PlacedAt Time `json:"placedAt,omitempty"`
}

// ImportedAgent begins the agent's id of an imported conversation whose own agent the user does not have.
const ImportedAgent = "import:"

// IdleSince reports whether nothing has happened in it since a time, nothing is to come, and it has no star.
func (c Conversation) IdleSince(since Time) bool {
	return !c.Starred && c.Status.Ended() && c.Queued == 0 && c.ContinueAt == 0 && max(c.LastMessageAt, c.ImportedAt, c.PlacedAt) < since
}

// NewestFirst orders conversations by their latest message.
func NewestFirst(a, b Conversation) int {
	return cmp.Or(cmp.Compare(b.LastMessageAt, a.LastMessageAt), cmp.Compare(b.ID, a.ID))
}

// Status is the state of a turn.
type Status string

// A turn runs or waits, and then ends in one of the other states.
const (
	Running     Status = "running"
	Waiting     Status = "waiting"
	Completed   Status = "completed"
	Stopped     Status = "stopped"
	Failed      Status = "failed"
	Interrupted Status = "interrupted"
	Superseded  Status = "superseded"
	// Queued is of a message that has no turn yet, and of a conversation that has only such.
	Queued Status = "queued"
)

// Ended reports whether the turn is over.
func (s Status) Ended() bool { return s != Running && s != Waiting }

// Depth is how hard a model is asked to think.
type Depth string

// The depths.
const (
	Fast Depth = "fast"
	Deep Depth = "deep"
)

// Turn is a user's message and all that follows from it.
type Turn struct {
	ID       string `json:"id"`
	Position int    `json:"position"`
	// Version counts from 1 to Versions, the number of turns at this position.
	Version  int    `json:"version"`
	Versions int    `json:"versions"`
	Status   Status `json:"status"`
	Agent    string `json:"agent"`
	// Model is PROVIDER/MODEL; ModelName is what it was called when it ran.
	Model     string `json:"model"`
	ModelName string `json:"modelName"`
	Depth     Depth  `json:"depth"`
	// Search is true when the model may search the web.
	Search    bool         `json:"search"`
	Usage     Usage        `json:"usage"`
	Error     *fault.Error `json:"error,omitempty"`
	StartedAt Time         `json:"startedAt"`
	EndedAt   Time         `json:"endedAt,omitempty"`
	// AgentName is what the agent was called when it ran, and Coding is true for a coding agent.
	AgentName string `json:"agentName,omitempty"`
	Coding    bool   `json:"coding,omitempty"`
	Profile   string `json:"profile,omitempty"`
	Fill      *Fill  `json:"fill,omitempty"`
	// Before and After are checkpoints of the workspace at Path, between which Changed files differ.
	Path    string  `json:"path,omitempty"`
	Before  string  `json:"before,omitempty"`
	After   string  `json:"after,omitempty"`
	Changed int     `json:"changed,omitempty"`
	Asides  []Aside `json:"asides,omitempty"`
	// Restores are those that the user made after it.
	Restores []Restoring `json:"restores,omitempty"`
	// Budget is what was left for the turn of a chat agent's task.
	Budget *Budget `json:"budget,omitempty"`
	// CostBelow is what the tasks that it delegated have cost, in US dollars.
	CostBelow float64 `json:"costBelow,omitempty"`
	// Delegates are the agents to whom the user gave the message, in place of Agent.
	Delegates []string `json:"delegates,omitempty"`
	// Workflow is the name of the one that answered, in place of Agent.
	Workflow string `json:"workflow,omitempty"`
	// Live is true for a waiting turn that goes on running meanwhile. It is not stored.
	Live bool `json:"live,omitempty"`
	// Stopping is true after a Stop that lets running tools finish. It is not stored.
	Stopping bool `json:"stopping,omitempty"`
	// Activity is set only while the turn runs, and is not stored.
	Activity *Activity `json:"activity,omitempty"`
}

// Usage is what a turn consumed.
type Usage struct {
	// Input counts every prompt token, Cached ones included.
	Input  int `json:"input"`
	Cached int `json:"cached"`
	// Output includes reasoning.
	Output int `json:"output"`
	// Cost is in US dollars, and absent when the price is unknown.
	Cost *float64 `json:"cost,omitempty"`
}

// Plus returns the sum of two usages.
func (u Usage) Plus(other Usage) Usage {
	sum := Usage{Input: u.Input + other.Input, Cached: u.Cached + other.Cached, Output: u.Output + other.Output, Cost: u.Cost}
	if other.Cost != nil {
		sum.Cost = new(*other.Cost)
		if u.Cost != nil {
			*sum.Cost += *u.Cost
		}
	}
	return sum
}

// ActivityKind says why a running turn is not writing.
type ActivityKind string

// The activities.
const (
	Retrying    ActivityKind = "retrying"
	Summarising ActivityKind = "summarising"
	// Connecting waits for MCP servers, or for a coding agent to start.
	Connecting ActivityKind = "connecting"
)

// Activity is what a running turn does before it can write.
type Activity struct {
	Kind ActivityKind `json:"kind"`
	// The rest describes a retry: attempt Attempt of Attempts starts At that time.
	Attempt  int          `json:"attempt,omitempty"`
	Attempts int          `json:"attempts,omitempty"`
	At       Time         `json:"at,omitempty"`
	Cause    *fault.Error `json:"cause,omitempty"`
}

// Cursor is an item's place in a timeline.
type Cursor struct {
	Position int `json:"position"`
	Seq      int `json:"seq"`
}

// Page is a bounded run of a timeline's items in order, with the turns that they belong to.
type Page struct {
	Turns []Turn `json:"turns"`
	Items []Item `json:"items"`
	// First and Last are where to read on from.
	First      Cursor `json:"first"`
	Last       Cursor `json:"last"`
	HasEarlier bool   `json:"hasEarlier"`
	HasLater   bool   `json:"hasLater"`
}

// Summary stands in for every turn up to and including position Through when a model reads the timeline.
type Summary struct {
	Through int
	Text    string
}
