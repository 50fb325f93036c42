package chat

import (
	"context"

	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/provider/wire"
	"parley/internal/timeline"
)

// Answer puts one question to the job's model, with no tools and no past, and shows the words in the call at seq as they come.
func (e Engine) Answer(ctx context.Context, job engine.Job, sink engine.Sink, seq int, instructions, question string) (string, error) {
	endpoint, err := e.endpointFor(ctx, job)
	if err != nil {
		return "", err
	}
	reply, err := wire.Stream(ctx, endpoint, wire.Request{
		Model: job.Model, System: instructions, Messages: []wire.Message{userMessage(question)},
		Depth: job.Turn.Depth, PromptTokens: estimate(instructions) + estimate(question),
	}, callSink{replySink{sink, seq}})
	if sink.Spend(reply.Usage); err == nil && reply.Truncated {
		err = fault.New(fault.EmptyReply, "%s reached its output limit before the answer was whole. Ask for less in one step.", endpoint.Name).With("provider", endpoint.Name)
	}
	return textOf(reply, ""), err
}

type callSink struct{ replySink }

func (s callSink) Delta(_ int, kind wire.PartKind, text string) {
	if kind == wire.Text {
		s.Append(s.first, timeline.Tool, text)
	}
}
