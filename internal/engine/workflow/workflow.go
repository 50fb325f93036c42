// Package workflow is the engine that runs a workflow as a turn.
//
// Each step is an item. A run that goes on after a card or a restart walks its
// program from the top, and takes the output of each finished step from its
// item. A step's result is committed together with the start of the next, so a
// step costs one commit.
package workflow

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/provider"
	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/workflow"
)

// maxSteps is how many one run may take, counting each time round a loop.
const maxSteps = 10_000

// Engine runs workflows.
type Engine struct {
	Asker interface {
		Answer(ctx context.Context, job engine.Job, sink engine.Sink, seq int, instructions, question string) (string, error)
	}
	Models interface {
		Resolve(ctx context.Context, owner, ref string) (provider.Model, error)
	}
	Toolbox interface {
		Open(ctx context.Context, starter access.Account, a agent.Agent, search bool) ([]tool.Tool, map[string]fault.Code)
		InFolder(starter access.Account, a agent.Agent, folder string) []tool.Tool
	}
	Servers interface {
		Servers(ctx context.Context, owner string) ([]tool.Server, error)
	}
}

// run is one walk through a program.
type run struct {
	Engine
	engine.Job
	*journal
	variables workflow.Variables
	tools     map[string]tool.Tool
	// last is the output of the latest step.
	last any
}

// errReplied unwinds the steps around a reply, which ends the run.
var errReplied = errors.New("replied")

// Run implements engine.Engine.
func (e Engine) Run(ctx context.Context, job engine.Job, sink engine.Sink) error {
	program, mistakes := workflow.Parse(job.Flow.Source, workflow.Known{})
	if len(mistakes) > 0 {
		return workflow.Refuse(mistakes)
	}
	items := sink.Items()
	variables, err := program.Begin(items[0].Text, !job.Agent.IsWorkflow())
	if err != nil {
		return err
	}
	r := &run{Engine: e, Job: job, journal: openJournal(sink, items), variables: variables, tools: map[string]tool.Tool{}}
	if err = r.walk(ctx, program.Steps); err == nil {
		var text string
		if text, err = workflow.Text(r.last); err == nil {
			r.reply(0, text)
		}
	} else if errors.Is(err, errReplied) {
		err = nil
	}
	return cmp.Or(r.commit(), err)
}

func (r *run) walk(ctx context.Context, steps []workflow.Step) error {
	for _, step := range steps {
		if ctx.Err() != nil {
			return ctx.Err()
		} else if r.taken >= maxSteps {
			return failure(step, errors.New("a run takes at most 10,000 steps; give it less to do at a time"))
		}
		output, err := r.take(ctx, step)
		if err != nil {
			return failure(step, err)
		}
		if r.last = output; step.As != "" {
			r.variables[step.As] = output
		}
	}
	return nil
}

// failure names the line of a step that went wrong.
func failure(step workflow.Step, err error) error {
	for _, ending := range []error{errReplied, engine.ErrWaiting, engine.ErrStopped, context.Canceled} {
		if errors.Is(err, ending) {
			return err
		}
	}
	if _, known := errors.AsType[*fault.Error](err); known {
		return err
	}
	detail := err.Error()
	if runes := []rune(detail); len(runes) > 300 {
		detail = string(runes[:300]) + "…"
	}
	return fault.New(fault.StepFailed, "The workflow stopped at line %d: %s\nThe steps before it are done, and a retry begins again at the first.", step.Line, detail).
		With("line", strconv.Itoa(step.Line)).With("detail", detail)
}

func (r *run) take(ctx context.Context, step workflow.Step) (any, error) {
	switch step.Kind {
	case workflow.If:
		return r.branch(ctx, step)
	case workflow.For:
		return r.repeat(ctx, step)
	case workflow.Reply:
		text, err := step.Text.Text(r.variables)
		if err != nil {
			return nil, err
		}
		r.reply(step.Line, text)
		return nil, errReplied
	}
	return r.act(ctx, step)
}

func (r *run) reply(line int, text string) {
	if item, recorded := r.next(line); !recorded {
		item.Kind, item.Text = timeline.Assistant, text
		r.hold(item)
	}
}

// decide evaluates a step's expression once, since it may depend on the time.
func (r *run) decide(step workflow.Step, name string, arguments map[string]string) (any, error) {
	item, recorded := r.next(step.Line)
	if !recorded {
		value, err := step.Test.Of(r.variables)
		if err != nil {
			return nil, err
		}
		text, err := workflow.Encode(value)
		if err != nil {
			return nil, err
		}
		if expression, is := step.Test.(workflow.Expression); is {
			arguments["expression"] = expression.Source
		}
		item.Call = &timeline.Call{ID: timeline.NewID(), Tool: name}
		item.Call.Arguments, _ = workflow.Encode(arguments)
		if item, err = engine.WithResult(r.sink, item, tool.Result{Text: text}); err != nil {
			return nil, err
		}
		r.hold(item)
	}
	text, err := r.outputOf(item)
	if err != nil {
		return nil, err
	}
	return workflow.Decode(text)
}

func (r *run) outputOf(item timeline.Item) (string, error) {
	if item.Call.Whole == nil {
		return item.Text, nil
	}
	whole, err := r.History.ReadFile(item.Call.Whole.ID)
	return string(whole), err
}

func (r *run) branch(ctx context.Context, step workflow.Step) (any, error) {
	value, err := r.decide(step, tool.StepIf, map[string]string{})
	if holds, is := value.(bool); err == nil && !is {
		err = errors.New("the condition is neither true nor false")
	} else if err == nil && holds {
		err = r.walk(ctx, step.Then)
	} else if err == nil {
		err = r.walk(ctx, step.Else)
	}
	return r.last, err
}

// repeat gives the last output of each time round.
func (r *run) repeat(ctx context.Context, step workflow.Step) (any, error) {
	value, err := r.decide(step, tool.StepFor, map[string]string{"for": step.Each})
	entries, isList := value.([]any)
	if err == nil && !isList {
		err = errors.New("what follows `in` is not a list")
	}
	outputs := []any{}
	for i := 0; err == nil && i < len(entries); i++ {
		r.variables[step.Each] = entries[i]
		err = r.walk(ctx, step.Then)
		outputs = append(outputs, r.last)
	}
	return outputs, err
}
