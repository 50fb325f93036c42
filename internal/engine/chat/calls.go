package chat

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"parley/internal/engine"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// surroundings are those of one running call.
type surroundings struct {
	*turn
	call   timeline.Item
	show   func(text string)
	events atomic.Int64
}

func (s *surroundings) output(text string) {
	s.events.Add(1)
	s.show(text)
}

func (s *surroundings) ask(ctx context.Context, form timeline.Form) (timeline.Form, bool, error) {
	return engine.AskForm(ctx, s.sink, timeline.Item{Seq: s.reserve(), Round: s.call.Round}, form)
}

func (s *surroundings) mark(values map[string]string) error {
	s.call.Values = values
	return s.sink.Commit(s.call)
}

type outcome struct {
	item timeline.Item
	// ended is true when the run's end cut the call short, so that it has no result.
	ended bool
	err   error
}

// runCalls runs the calls that may run, side by side, and those that the user
// allows meanwhile. It returns ErrWaiting if cards are left.
func (t *turn) runCalls(ctx context.Context) (err error) {
	outcomes, running := make(chan outcome), 0
	begin := func(calls []timeline.Item) {
		for _, item := range calls {
			running++
			go func() { outcomes <- t.runCall(ctx, item) }()
		}
	}
	begin(t.admitted)
	t.admitted = nil
	for {
		items := t.sink.Items()
		var allowed []timeline.Item
		for _, item := range items {
			if item.Is(timeline.CallAllowed) && err == nil {
				allowed = append(allowed, item.In(timeline.CallRunning))
			}
			if item.Round == t.round && item.Kind == timeline.Approval && (item.Card.Answer == timeline.Allowed || item.Card.Answer == timeline.Denied) {
				t.rounds = 0
			}
		}
		if len(allowed) > 0 {
			// A Stop withdraws these, and the calls that are running still get their reply.
			if refused := t.sink.Commit(allowed...); refused == nil {
				begin(allowed)
			} else if !errors.Is(refused, engine.ErrStopped) {
				err = refused
			}
		}
		if running == 0 {
			if err = cmp.Or(err, ctx.Err()); err == nil && slices.ContainsFunc(items, timeline.Item.Waits) {
				return engine.ErrWaiting
			}
			return err
		}
		select {
		case done := <-outcomes:
			if running--; !done.ended {
				err = cmp.Or(err, done.err, t.sink.Commit(done.item))
			}
		case <-t.Answered:
		}
	}
}

func (t *turn) runCall(ctx context.Context, item timeline.Item) outcome {
	around := &surroundings{turn: t, call: item, show: engine.ShowOutput(t.sink, item.Seq)}
	whole := t.Surroundings(t.sink, item)
	whole.Output, whole.Ask, whole.Mark = around.output, around.ask, around.mark
	result, err := t.call(tool.Surround(ctx, whole), *item.Call)
	if err != nil && ctx.Err() != nil {
		return outcome{ended: true}
	} else if err != nil {
		result = tool.Result{Text: err.Error(), Failed: true}
	}
	if item, err = engine.WithResult(t.sink, around.call, result); item.Call.Effect != nil {
		item.Call.Effect = new(*item.Call.Effect)
		item.Call.Effect.Exit, item.Call.Effect.Events = result.Exit, int(around.events.Load())
	}
	return outcome{item: item, err: err}
}

func (t *turn) call(ctx context.Context, call timeline.Call) (tool.Result, error) {
	called, exists := t.toolNamed(call.Tool)
	if !exists {
		return tool.Result{}, errors.New("the tool was not run, because it is no longer available")
	}
	return engine.RunTool(ctx, called, call)
}
