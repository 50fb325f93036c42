package workflow

import (
	"context"
	"errors"
	"maps"
	"strings"

	"parley/internal/engine"
	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/tool/schema"
	"parley/internal/workflow"
)

// act takes a step that does something, from wherever its item has got to.
func (r *run) act(ctx context.Context, step workflow.Step) (_ any, err error) {
	item, recorded := r.next(step.Line)
	switch {
	case !recorded:
		if item, err = r.prepare(ctx, step, item); err == nil {
			item, err = r.admit(ctx, step, item)
		}
	case item.Is(timeline.CallUnknown) && step.Kind == workflow.Call && !engine.Harmless(*item.Call):
		// It may have done its work before the restart.
		item = item.In(timeline.CallWaiting)
		item.Call.Effect = new(*orNone(item.Call.Effect))
		item.Call.Effect.Guarded, item.Call.Effect.Doubtful = true, true
		err = r.wait(item)
	case item.Is(timeline.CallCancelled):
		// The restart came between its yes and its start.
		item = item.In(timeline.CallWaiting)
		err = r.wait(item)
	case item.Is(timeline.CallUnknown), item.Is(timeline.CallAllowed):
		item, err = r.perform(ctx, step, item)
	}
	if err != nil {
		return nil, err
	}
	switch item.Call.State {
	case timeline.CallWaiting:
		return nil, engine.ErrWaiting
	case timeline.CallDenied:
		if step.Kind == workflow.Approve && step.As != "" {
			return false, nil
		}
		return nil, engine.ErrStopped
	case timeline.CallFailed:
		return nil, errors.New(item.Text)
	case timeline.CallDone:
		if step.Kind == workflow.Approve {
			return true, nil
		}
		return r.outputOf(item)
	}
	return nil, errUnrecorded
}

func orNone(effect *timeline.Effect) *timeline.Effect {
	if effect == nil {
		return &timeline.Effect{}
	}
	return effect
}

// prepare gives a new item its call, whose arguments are the step's input.
func (r *run) prepare(ctx context.Context, step workflow.Step, item timeline.Item) (timeline.Item, error) {
	text, err := step.Text.Text(r.variables)
	if err != nil {
		return item, err
	}
	var arguments any
	item.Call = &timeline.Call{ID: timeline.NewID(), Tool: step.Tool}
	switch {
	case step.Kind == workflow.Call:
		arguments, err = step.With.Of(r.variables)
	case step.Kind == workflow.Approve:
		item.Call.Tool, item.Call.Effect, arguments = tool.StepApprove, &timeline.Effect{Guarded: true}, map[string]string{"question": text}
	case step.Agent != "":
		item.Kind, item.Call.Tool, arguments = timeline.DelegationItem, tool.Delegate, map[string]string{"agent": step.Agent, "task": text}
	default:
		asked := question{Question: text}
		if asked.Instructions, err = step.Instructions.Text(r.variables); err == nil {
			asked.Model, err = r.modelRef(ctx, step)
		}
		item.Call.Tool, arguments = tool.StepAsk, asked
	}
	if err == nil {
		item.Call.Arguments, err = workflow.Encode(arguments)
	}
	return item, err
}

// admit runs a new step, or leaves it to a card.
func (r *run) admit(ctx context.Context, step workflow.Step, item timeline.Item) (timeline.Item, error) {
	unasked := step.Kind == workflow.Ask
	if step.Kind == workflow.Call {
		called, err := r.toolNamed(ctx, step.Tool)
		if err != nil {
			return item, err
		}
		if refusal := r.Examine(ctx, r.sink, called, item); refusal != "" {
			item = item.In(timeline.CallFailed)
			item.Text = strings.TrimSuffix(refusal, schema.Advice)
			r.hold(item)
			return item, nil
		}
		if unasked, err = r.Unasked(ctx, *item.Call); err != nil {
			return item, err
		}
	}
	if unasked {
		return r.perform(ctx, step, item)
	}
	item = item.In(timeline.CallWaiting)
	return item, r.wait(item)
}

func (r *run) wait(item timeline.Item) error {
	return r.commit(item, timeline.Item{Seq: r.nextSeq(), Kind: timeline.Approval, Card: &timeline.Card{Call: item.Seq, Answer: timeline.Unanswered}})
}

// perform commits a step's start, does it, and holds its result.
func (r *run) perform(ctx context.Context, step workflow.Step, item timeline.Item) (timeline.Item, error) {
	if step.Kind == workflow.Approve {
		item = item.In(timeline.CallDone)
		r.hold(item)
		return item, nil
	}
	item = item.In(timeline.CallRunning)
	if item.Text = ""; step.Kind == workflow.Ask && r.Overspent() {
		return item, errors.New("the budget of cost is used up")
	} else if err := r.commit(item); err != nil {
		return item, err
	}
	around := r.Surroundings(r.sink, item)
	around.Mark = func(values map[string]string) error {
		item.Values = maps.Clone(item.Values)
		maps.Copy(item.Values, values)
		return r.sink.Commit(item)
	}
	around.Ask = func(ctx context.Context, form timeline.Form) (timeline.Form, bool, error) {
		return engine.AskForm(ctx, r.sink, timeline.Item{Seq: r.nextSeq()}, form)
	}
	around.Output = engine.ShowOutput(r.sink, item.Seq)
	result, failed := r.do(tool.Surround(ctx, around), step, item)
	if failed != nil && ctx.Err() != nil {
		return item, ctx.Err()
	} else if failed != nil && item.Call.Tool == tool.StepAsk {
		result.Failed = true // the turn's error says why, in words that are fit for its starter
	} else if failed != nil {
		result = tool.Result{Text: failed.Error(), Failed: true}
	}
	item, err := engine.WithResult(r.sink, item, result)
	if err != nil {
		return item, err
	}
	if result.Exit != nil {
		item.Call.Effect = new(*orNone(item.Call.Effect))
		item.Call.Effect.Exit = result.Exit
	}
	r.hold(item)
	return item, failed
}
