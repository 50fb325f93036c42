// Package engine is the seam between a conversation and whatever answers in it.
package engine

import (
	"context"
	"errors"

	"parley/internal/agent"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// Ways for a run to end, besides completing or failing.
var (
	// ErrWaiting leaves the turn to its cards. An answer runs the engine again, with the stored items.
	ErrWaiting = errors.New("waiting for the user")
	ErrStopped = errors.New("stopped by the user")
)

// Engine turns a message into items.
type Engine interface {
	// Run goes on from the items that the turn has, and returns nil when it is
	// complete. It returns soon after ctx ends, and does not use sink afterwards.
	Run(ctx context.Context, job Job, sink Sink) error
}

// Titler is an Engine that can name a conversation from its first message.
type Titler interface {
	Title(ctx context.Context, job Job) (string, error)
}

// Steerer is an Engine whose running turn may take a message, with Sink.Hear.
type Steerer interface {
	// Steers does not wait, nor use a Sink.
	Steers(seat Seat) bool
}

// Point is a conversation's seat, and the id of one of its turns.
type Point struct {
	Seat Seat
	Turn string
}

// Forker is an Engine whose agent may be able to copy its own session for a fork, whose last turn is then to.
type Forker interface {
	Fork(ctx context.Context, from, to Point) error
}

// Forecaster is an Engine that can say beforehand what a model gets of a message's attachments.
type Forecaster interface {
	Forecast(who agent.Offer, model provider.Model, attachments []timeline.Attachment) []timeline.Delivery
	Inspect(model provider.Model, attachment timeline.Attachment, delivery timeline.Delivery) (protocol.Inspection, error)
}

// Job is one turn to run.
type Job struct {
	Seat
	// Model is zero for a coding agent.
	Model       provider.Model
	Turn        timeline.Turn
	Message     string
	Attachments []timeline.Attachment
	// Previous is the id of the chosen turn before this one, if any. Turns that the user delegated do not count.
	Previous string
	// Unprompted is set for a turn that the agent began itself, which has no Message.
	Unprompted bool
	History    History
	// Answered gets a value when one of the turn's cards is answered during the run.
	Answered <-chan struct{}
	// Steered gets a value when the Sink may have a message to Hear.
	Steered <-chan struct{}
	// Overspent reports whether a budget of cost that the turn counts against is used up.
	Overspent func() bool
	// Meter returns what must stand around each request to a model, which server serves.
	Meter func(server provider.Provider, model provider.Model) provider.Meter
	// Team has the tools with which the agent delegates, or runs a workflow.
	Team []tool.Tool
	// Flow is set when a workflow answers.
	Flow *Flow
}

// Flow is the workflow of a job.
type Flow struct {
	// Source is its file, as it was when the turn began.
	Source string
	// AskAgent delegates, and is called as a tool would be.
	AskAgent func(ctx context.Context, name, task string) (tool.Result, error)
}

// History reads what is stored of the job's conversation.
type History interface {
	// Before reads the chosen turns.
	Before(ctx context.Context, at timeline.Cursor) (timeline.Page, error)
	// Summary is the job's model's own, so that a small model never costs a large one its memory.
	Summary(ctx context.Context) (timeline.Summary, error)
	// Allowed reports whether the user has, as of now, allowed such a call for this agent or this conversation.
	// That does not hold for one that was running at a crash, in that turn, its other versions or the next.
	Allowed(ctx context.Context, call timeline.Call) (bool, error)
	// Attachments returns those of the chosen turns up to a position, oldest first.
	Attachments(ctx context.Context, through int) ([]timeline.Attachment, error)
	ReadFile(id string) ([]byte, error)
}

// Sink receives a turn's output. The engine picks each item's Seq, from 1, and
// may leave gaps that it fills later.
type Sink interface {
	// Items returns the turn's items as they are now, from the user's message.
	Items() []timeline.Item
	// Append streams text into an item, which its first call creates. A call's item gets its output so.
	Append(seq int, kind timeline.Kind, text string)
	// Put adds or replaces an item. Streamed words keep their text, and any other item does unless it brings one. It is cheap: many in a row are published and saved as one.
	Put(item timeline.Item)
	// Commit is Put for items that must be durable before anyone hears of them,
	// or anything is done about them. After a Stop it refuses, with ErrStopped,
	// a call that is to run and a card.
	Commit(items ...timeline.Item) error
	// Ask commits items, the last of them a card or a form, and returns that one once it is answered, withdrawn or
	// expired. Meanwhile the turn shows as waiting, and keeps running. It may be called from several goroutines, and
	// ends with ctx. An allowed call's item is then CallRunning, and a refused one's CallDenied or CallCancelled.
	Ask(ctx context.Context, items ...timeline.Item) (timeline.Item, error)
	// Hear takes the next message that is to steer the turn out of the queue, and commits it as the item at seq,
	// after that round. The engine must then pass it on. One that is never heard begins the next turn.
	Hear(seq, round int) (item timeline.Item, heard bool, err error)
	// Describe records which model runs the turn, and how full its context is. An empty name or a nil fill changes nothing.
	Describe(modelName string, fill *timeline.Fill)
	// Keep stores a file with the conversation.
	Keep(file tool.File) (timeline.File, error)
	// Show says what the turn is doing; nil, or any text, ends that.
	Show(activity *timeline.Activity)
	// Spend adds to the turn's usage. For a coding agent, whose requests Parley does not see, it feeds the meter too.
	Spend(usage timeline.Usage)
	// Summarise stores a summary for later turns, and returns once it is durable.
	Summarise(summary timeline.Summary) error
}

// Notice returns the item that tells the user of something, in words that clients have for its code.
func Notice(code timeline.NoticeCode, values map[string]string) timeline.Item {
	return timeline.Item{Kind: timeline.Notice, Notice: code, Values: values}
}
