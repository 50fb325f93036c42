// Package engine is the seam between a conversation and whatever answers in it.
package engine

import (
	"context"

	"parley/internal/agent"
	"parley/internal/provider"
	"parley/internal/timeline"
)

// Engine turns a message into items.
type Engine interface {
	// Run returns nil when the turn is complete. It returns soon after ctx
	// ends, and does not use sink afterwards.
	Run(ctx context.Context, job Job, sink Sink) error
}

// Titler is an Engine that can name a conversation from its first message.
type Titler interface {
	Title(ctx context.Context, job Job) (string, error)
}

// Job is one turn to run.
type Job struct {
	Owner        string
	Conversation string
	Agent        agent.Agent
	Model        provider.Model
	Turn         timeline.Turn
	Message      string
	History      History
}

// History reads the chosen turns of the job's conversation.
type History interface {
	Before(ctx context.Context, at timeline.Cursor) (timeline.Page, error)
	Summary(ctx context.Context) (timeline.Summary, error)
}

// Sink receives a turn's output. The engine picks each item's Seq, from 1, and
// may leave gaps that it fills later.
type Sink interface {
	// Append streams text into an item, which its first call creates.
	Append(seq int, kind timeline.Kind, text string)
	// Put adds a whole item or replaces a notice. For an item that was streamed, it keeps the text and
	// sets the provider's opaque fields.
	Put(item timeline.Item)
	// Show says what the turn is doing; nil, or any text, ends that.
	Show(activity *timeline.Activity)
	// Spend adds to the turn's usage.
	Spend(usage timeline.Usage)
	// Summarise stores a summary for later turns, and returns once it is durable.
	Summarise(summary timeline.Summary) error
}
