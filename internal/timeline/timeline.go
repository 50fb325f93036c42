// Package timeline holds conversations, turns and items: their types and rules, with no I/O.
//
// A timeline is a list of positions. Each position has one or more versions of
// a turn, exactly one of them chosen. Only the last position gains versions or
// changes its choice, and a finished turn's text never changes.
package timeline

import (
	"cmp"
	"encoding/json"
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
	Path    string `json:"path,omitempty"`
	Before  string `json:"before,omitempty"`
	After   string `json:"after,omitempty"`
	Changed int    `json:"changed,omitempty"`
	// Restores are those that the user made after it.
	Restores []Restoring `json:"restores,omitempty"`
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

// Kind is the sort of an item.
type Kind string

// The kinds of item.
const (
	User      Kind = "user"
	Assistant Kind = "assistant"
	Reasoning Kind = "reasoning"
	Tool      Kind = "tool"
	Approval  Kind = "approval"
	Notice    Kind = "notice"
	Plan      Kind = "plan"
	// FormItem has a Card with a Form.
	FormItem Kind = "form"
	// GoalItem has the Goal as it became.
	GoalItem Kind = "goal"
)

// NoticeCode names what a notice says, so that it shows in the reader's language.
type NoticeCode string

// The notices.
const (
	// Summarised has the summary as its text, and the value "turns".
	Summarised NoticeCode = "summarised"
	// LeftOut has the value "turns": so many of the oldest did not reach the summary.
	LeftOut NoticeCode = "left_out"
	// OutputLimit follows an answer that the model's output limit ended.
	OutputLimit NoticeCode = "output_limit"
	// ToolLeftOut has the values "name" and "code", the fault that kept that server or tool out of the turn.
	ToolLeftOut NoticeCode = "tool_left_out"
	// SkillsUsed has the value "names": the skills that the message put in.
	SkillsUsed NoticeCode = "skills_used"
	// FilesInPart has the value "names": attachments of which the model got only a part, and a tool for the rest.
	FilesInPart NoticeCode = "files_in_part"
	// PicturesUnseen has the value "names": attachments whose pictures the model did not get.
	PicturesUnseen NoticeCode = "pictures_unseen"
	// PDFAsText has the value "names": PDFs that the provider refused, and then got as text.
	PDFAsText NoticeCode = "pdf_as_text"
	// FilesMissing has the value "names": attachments that are no longer on the disk.
	FilesMissing NoticeCode = "files_missing"
	// Resumed says that a coding agent was started again, and has its own session back.
	Resumed NoticeCode = "resumed"
	// Retold says that it has a new session, and Parley's transcript. The value "turns" counts the oldest that were left out.
	Retold NoticeCode = "retold"
	// SettingChanged has the values "name" and "value": the agent changed one of its settings, such as its mode, by itself.
	SettingChanged NoticeCode = "setting_changed"
	// SettingRefused has the same: the agent would not take what the user had picked.
	SettingRefused NoticeCode = "setting_refused"
	// AgentSays has a coding agent's own remark as the value "text".
	AgentSays NoticeCode = "agent_says"
	// HandedOver has the values "from" and "to", the agents' names.
	HandedOver NoticeCode = "handed_over"
	// NoCheckpoint has the value "detail": the turn's changes cannot be undone.
	NoCheckpoint NoticeCode = "no_checkpoint"
	// NoAnswer has the values "calls" and "names": tools ran, and no word was written.
	NoAnswer NoticeCode = "no_answer"
	// UnknownTools has the value "names", and ends a reply that kept calling them.
	UnknownTools NoticeCode = "unknown_tools"
	// UnknownToolsForEditor has the same, with "near" and "tools", a line each, and the count of "more" tools.
	UnknownToolsForEditor NoticeCode = "unknown_tools_editor"
)

// Item is one entry in a timeline.
type Item struct {
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
	Text string `json:"text"`
	Turn string `json:"turn"`
	// Seq orders the items of a turn, from 0.
	Seq       int               `json:"seq"`
	Notice    NoticeCode        `json:"notice,omitempty"`
	Values    map[string]string `json:"values,omitempty"`
	CreatedAt Time              `json:"createdAt"`
	// Round is the model's answer, from 1, that the item is part of.
	Round int    `json:"round,omitempty"`
	Call  *Call  `json:"call,omitempty"`
	Card  *Card  `json:"card,omitempty"`
	Files []File `json:"files,omitempty"`
	Links []Link `json:"links,omitempty"`
	Steps []Step `json:"steps,omitempty"`
	Goal  *Goal  `json:"goal,omitempty"`
	// Attachments are those of a user's message.
	Attachments []Attachment `json:"attachments,omitempty"`
	// Opaque is for Producer alone, and never reaches a client.
	Opaque   json.RawMessage `json:"-"`
	Producer string          `json:"-"`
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
