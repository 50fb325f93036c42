package conversation

import (
	"context"
	"slices"

	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// lentSeq puts the calls that Parley runs itself after any item that an engine numbers.
const lentSeq = 1 << 30

// TeamTools returns those with which a seat's agent delegates, to be described.
func (m *Manager) TeamTools(ctx context.Context, seat engine.Seat) ([]tool.Tool, error) {
	return m.teamTools(ctx, seat.Owner, seat.Agent, nil)
}

// Lend runs one of builtIn, or of the tools that delegate, for the coding agent that is at work in
// a conversation. It asks as for a chat agent, whatever the agent's own mode.
func (m *Manager) Lend(ctx context.Context, owner, id string, builtIn []tool.Tool, call timeline.Call) (result tool.Result, err error) {
	var r *run
	item := timeline.Item{Kind: tool.ItemKind(call.Tool), Call: &call}.In(timeline.CallWaiting)
	err = m.with(ctx, owner, id, func(l *live, _ timeline.Conversation) error {
		if r = l.run; !l.running() || !r.turn.Coding {
			return fault.BadRequest("no coding agent is at work in that conversation")
		}
		r.lent += 2
		item.Seq = lentSeq + r.lent
		l.hold()
		return nil
	})
	if err != nil {
		return result, err
	}
	defer r.release()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(r.work, cancel)()

	tools, err := m.teamTools(ctx, owner, r.job.Agent, r)
	tools = append(tools, builtIn...)
	at := slices.IndexFunc(tools, func(t tool.Tool) bool { return t.Name == call.Tool })
	if err != nil {
		return result, err
	} else if at < 0 {
		return result, fault.BadRequest("the conversation has no such tool")
	} else if refusal := r.job.Examine(ctx, sink{r}, tools[at], item); refusal != "" {
		return tool.Result{Text: refusal, Failed: true}, nil
	}
	ctx = tool.Surround(ctx, r.job.Surroundings(sink{r}, item))
	run := func(ctx context.Context) (tool.Result, error) { return engine.RunTool(ctx, tools[at], call) }
	allowed, err := r.job.Unasked(ctx, *item.Call)
	if err != nil {
		return result, err
	}
	if allowed && item.Kind == timeline.Tool && item.Call.Effect == nil {
		return run(ctx) // which the agent shows as a call of its own
	} else if !allowed {
		card, err := sink{r}.Ask(ctx, item, timeline.Item{Seq: item.Seq + 1, Kind: timeline.Approval, Card: &timeline.Card{Call: item.Seq}})
		if err != nil || card.Card.Answer != timeline.Allowed {
			return tool.Result{Text: "The user did not allow this call, and it was not run. Do not try it again.", Failed: true}, nil
		}
	}
	return r.runCall(ctx, item, run)
}

// runCall commits a call's start, runs it, and commits its result unless the turn has ended meanwhile.
func (r *run) runCall(ctx context.Context, item timeline.Item, run func(context.Context) (tool.Result, error)) (tool.Result, error) {
	item = item.In(timeline.CallRunning)
	commit := func() error {
		return r.call(func() error {
			if r.turn.Status != timeline.Running {
				return engine.ErrStopped
			}
			return r.admit([]timeline.Item{item})
		})
	}
	if err := commit(); err != nil {
		return tool.Result{}, err
	}
	around := tool.Around(ctx)
	around.Mark = func(values map[string]string) error {
		item.Values = values
		return commit()
	}
	result, err := run(tool.Surround(ctx, around))
	if err != nil && ctx.Err() != nil {
		return result, ctx.Err()
	} else if err != nil {
		result = tool.Result{Text: err.Error(), Failed: true}
	}
	if item, err = engine.WithResult(sink{r}, item, result); err != nil {
		return result, err
	}
	return result, commit()
}
