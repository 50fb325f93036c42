package acp

import (
	"cmp"
	"context"
	"errors"
	"time"

	sdk "github.com/coder/acp-go-sdk"
	"github.com/tidwall/gjson"

	"parley/internal/engine"
	"parley/internal/engine/acp/rpc"
	"parley/internal/fault"
	"parley/internal/timeline"
)

// Run implements engine.Engine.
func (e *Engine) Run(ctx context.Context, job engine.Job, sink engine.Sink) error {
	if job.Unprompted {
		return e.follow(ctx, job, sink)
	}
	l, err := e.launchFor(ctx, job.Seat)
	if err != nil {
		return err
	}
	s := e.hold(job.Seat, l, func(old *session) bool { return job.Previous != "" && old.state().Turn == job.Previous })
	t := s.begin(ctx, job, sink)
	defer t.finish()
	if err = t.connect(); err == nil {
		err = t.prompt()
	}
	if err != nil {
		s.end(nil)
		return err
	}
	if err = t.watch(); fault.Is(err, fault.AgentSignIn) {
		s.end(nil)
	}
	return err
}

// follow runs a turn that the agent began itself.
func (e *Engine) follow(ctx context.Context, job engine.Job, sink engine.Sink) error {
	s := e.heldBy(job.Conversation)
	if s == nil {
		return nil
	}
	s.hear()
	t := s.begin(ctx, job, sink)
	defer t.finish()
	if err := t.start(false); err != nil {
		s.end(nil)
		return err
	}
	return t.watch()
}

// connect gives the turn a session, set as the user chose.
func (t *turn) connect() error {
	s := t.session
	var earlier kept
	fresh := s.state().Turn == ""
	if fresh {
		t.sink.Show(&timeline.Activity{Kind: timeline.Connecting})
		defer t.sink.Show(nil)
		var err error
		if earlier, err = s.engine.keptFor(t.ctx, t.job.Conversation); err != nil {
			return err
		}
	}
	return s.prepare(t.ctx, func() error {
		earlier, err := s.claim(earlier, t.job.Agent.Agent.Coding.Known)
		if err != nil {
			return err
		}
		if fresh && earlier.identity == s.identity && earlier.Turn != "" && earlier.Turn == t.job.Previous && s.resume(earlier) {
			t.note(engine.Notice(timeline.Resumed, nil))
		} else if err := s.open(); err != nil {
			return err
		} else if earlier.Goal != nil {
			t.note(goalItem(cleared(earlier.Goal)))
		}
		if _, leftOut := s.mcpServers(); fresh {
			for _, name := range leftOut {
				t.note(engine.Notice(timeline.ToolLeftOut, map[string]string{"name": name, "code": string(fault.BadServer)}))
			}
		}
		refused, err := s.configure(t.job.Choices.Settings)
		t.note(refused...)
		return err
	})
}

// start records that the agent sees this turn, before it does.
func (t *turn) start(briefs bool) error {
	s := t.session
	position := t.job.Turn.Position
	s.change(func() {
		s.kept.Turn, s.kept.Since, s.kept.Briefed, s.hearing = t.job.Turn.ID, cmp.Or(s.kept.Since, position), s.kept.Briefed || briefs, listening
		if briefs || s.kept.Told == position-1 {
			s.kept.Told = position
		}
	})
	t.with(func() { t.begun = true })
	t.sink.Describe(s.modelName(), nil)
	return s.save()
}

func (t *turn) prompt() error {
	blocks, briefs, err := t.compose()
	if err == nil {
		err = errors.Join(t.ctx.Err(), t.start(briefs))
	}
	if err != nil {
		return err
	}
	t.send(blocks)
	return nil
}

func (t *turn) send(blocks []sdk.ContentBlock) {
	s := t.session
	s.hear()
	s.conn.Request(sdk.AgentMethodSessionPrompt, object{"sessionId": s.state().ID, "prompt": blocks}, func(response rpc.Message) {
		t.with(func() { t.rest(t.outcome(response)) })
	})
}

func (t *turn) outcome(response rpc.Message) error {
	if response.Error != nil {
		return t.session.explain(response.Error)
	}
	result := gjson.ParseBytes(response.Result)
	t.spendInAll(result)
	switch result.Get("stopReason").Str {
	case "max_tokens":
		t.add(engine.Notice(timeline.OutputLimit, nil))
	case "max_turn_requests":
		t.add(engine.Notice(timeline.RoundLimit, nil))
	case "refusal":
		return fault.New(fault.Refused, "%s refused to answer. Reword the message.", t.session.name).With("provider", t.session.name)
	case "cancelled":
		// Some agents say so of a turn that a denial ended.
		if !t.denied {
			return engine.ErrStopped
		}
	}
	return nil
}

// watch waits for the turn's end.
func (t *turn) watch() error {
	s, limits := t.session, t.session.engine.limits
	tick := time.NewTicker(min(limits.lull, limits.silence) / 4)
	defer tick.Stop()
	for stop := t.ctx.Done(); ; {
		select {
		case <-t.concluded:
			if t.ctx.Err() != nil {
				return context.Cause(t.ctx)
			}
			return t.result
		case <-s.done:
			t.with(func() { t.conclude(s.fault) })
			if t.ctx.Err() != nil {
				return fault.From(s.fault).Because(context.Cause(t.ctx))
			}
			return t.result
		case <-stop:
			stop = nil
			defer time.AfterFunc(limits.cancel, func() { s.end(errSilent) }).Stop() //nolint:gocritic // This case is taken once.
			s.cancel()
			t.with(func() {
				if !t.working {
					t.conclude(nil)
				}
			})
		case <-t.job.Steered:
			t.steer()
		case <-t.nudged:
			t.followOn()
			t.steer()
		case <-tick.C:
			t.with(t.checkSilence)
		}
	}
}

func (t *turn) checkSilence() {
	s, limits := t.session, t.session.engine.limits
	if t.occupied() && t.ctx.Err() == nil {
		s.hear()
	} else if t.working && !t.prompted && s.quiet() > limits.lull && !s.working() {
		t.rest(nil)
	} else if s.quiet() > limits.silence || !t.working && s.quiet() > limits.answer {
		s.end(errSilent)
	}
}

// cancel pauses an active goal as well, which would otherwise begin the next turn at once.
func (s *session) cancel() {
	s.change(func() { s.hearing = stopped })
	state := s.state()
	s.conn.Notify(sdk.AgentMethodSessionCancel, object{"sessionId": state.ID})
	if state.pursuesGoal() && declares(state.Goal, timeline.PauseGoal) {
		s.conn.Request(state.GoalMethod, object{"sessionId": state.ID, "action": timeline.PauseGoal}, func(rpc.Message) {})
	}
}
