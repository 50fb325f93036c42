// Package chat is the engine of chat agents: it shows a model the conversation and streams its reply.
package chat

import (
	"context"

	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/provider"
	"parley/internal/provider/wire"
	"parley/internal/timeline"
)

// Items that come before the reply have the places after the user's message.
const (
	leftOutSeq = iota + 1
	summarySeq
	replySeq
)

// Endpoints says where a model is served.
type Endpoints interface {
	Endpoint(ctx context.Context, owner string, model provider.Model) (wire.Endpoint, error)
}

// Engine runs chat turns.
type Engine struct {
	Endpoints Endpoints
}

// turn is one run of the engine.
type turn struct {
	engine.Job
	endpoint wire.Endpoint
	sink     engine.Sink
}

// Run implements engine.Engine.
func (e Engine) Run(ctx context.Context, job engine.Job, sink engine.Sink) error {
	endpoint, err := e.Endpoints.Endpoint(ctx, job.Owner, job.Model)
	if err != nil {
		return err
	}
	t := turn{Job: job, endpoint: endpoint, sink: sink}
	past, err := t.recall(ctx)
	if err != nil {
		return err
	}
	// No summary would make room for this message, and the context may be larger than is known.
	if estimate(job.Message)/2 > t.context() {
		_, err := t.answer(ctx, past)
		return err
	}
	room := t.room()
	// The size of a context may be unknown, and tokens are only estimated, so the server has the last word.
	for attempt := 1; ; attempt++ {
		if err = t.fit(ctx, past, room); err == nil {
			var reply wire.Reply
			if reply, err = t.answer(ctx, past); len(reply.Parts) > 0 {
				return err
			}
		}
		if !fault.Is(err, fault.ContextFull) || attempt == maxFitAttempts || len(past.turns) == 0 {
			return err
		}
		room = min(room, past.tokens()) / 2
	}
}

func (t turn) answer(ctx context.Context, past *past) (wire.Reply, error) {
	reply, err := wire.Stream(ctx, t.endpoint, wire.Request{
		Model:    t.Model,
		System:   past.system(t.Agent.Instructions),
		Messages: append(past.messages(), userMessage(t.Message)),
		Depth:    t.Turn.Depth,
		CacheKey: t.Conversation,
	}, replySink{t.sink})
	t.sink.Spend(reply.Usage)
	for i, part := range reply.Parts {
		if kind, ok := itemKinds[part.Kind]; ok && part.Opaque != nil {
			t.sink.Put(timeline.Item{Seq: replySeq + i, Kind: kind, Text: part.Text, Opaque: part.Opaque, Producer: part.Producer})
		}
	}
	if reply.Truncated {
		t.sink.Put(timeline.Item{Seq: replySeq + len(reply.Parts), Kind: timeline.Notice, Notice: timeline.OutputLimit})
	} else if err == nil && textOf(reply) == "" {
		err = emptyReply(t.endpoint)
	}
	return reply, err
}

var itemKinds = map[wire.PartKind]timeline.Kind{wire.Text: timeline.Assistant, wire.Reasoning: timeline.Reasoning}

type replySink struct{ engine.Sink }

func (s replySink) Delta(part int, kind wire.PartKind, text string) {
	s.Append(replySeq+part, itemKinds[kind], text)
}

func (s replySink) Retrying(activity timeline.Activity) { s.Show(&activity) }

// quietSink is for requests whose text is not part of the reply.
type quietSink struct{}

func (quietSink) Delta(int, wire.PartKind, string) {}
func (quietSink) Retrying(timeline.Activity)       {}

func userMessage(text string) wire.Message {
	return wire.Message{Role: wire.User, Parts: []wire.Part{{Kind: wire.Text, Text: text}}}
}

func textOf(reply wire.Reply) (text string) {
	for _, part := range reply.Parts {
		if part.Kind == wire.Text {
			text += part.Text
		}
	}
	return text
}

func emptyReply(endpoint wire.Endpoint) error {
	return fault.New(fault.EmptyReply, "%s ended the reply without an answer. Retry, or choose another model.", endpoint.Name).
		With("provider", endpoint.Name)
}
