package acp

import (
	"cmp"
	"context"
	"maps"

	"github.com/tidwall/gjson"

	"parley/internal/clip"
	"parley/internal/engine/acp/rpc"
	"parley/internal/timeline"
	"parley/internal/workspace/confine"
)

// question waits for the user, with no lock held, and returns the result for the agent. Nil says that it was cancelled.
type question func(ctx context.Context) any

// serve answers a request that needs the user. Its items get their places now, and the agent's messages go on meanwhile.
func (s *session) serve(m rpc.Message, cancelled any, pose func(*turn, loose) question) {
	reply := func(result any) {
		if result == nil {
			result = cancelled
		}
		if refusal, ok := result.(*rpc.Error); ok {
			s.conn.Refuse(m, refusal.Code, refusal.Message)
		} else {
			s.conn.Reply(m, result)
		}
	}
	if m.ID == nil {
		return
	}
	if !s.inSomeTurn(true, func(t *turn) {
		id := string(m.ID)
		if t.requests[id] != nil {
			s.end(rpc.ErrGarbled)
			return
		} else if len(t.requests) >= s.engine.limits.cards {
			s.end(errFlooded)
			return
		}
		ctx, withdraw := context.WithCancel(t.ctx)
		t.requests[id] = withdraw
		ask := pose(t, gjson.ParseBytes(m.Params))
		t.asking.Go(func() {
			defer withdraw()
			result := ask(ctx)
			t.with(func() { delete(t.requests, id) })
			reply(result)
		})
	}) {
		reply(nil)
	}
}

func (t *turn) withdraw(request string) {
	if withdraw := t.requests[request]; withdraw != nil {
		withdraw()
	}
}

func (t *turn) permit(params loose) question {
	option := func(kind string) string { return params.Get(`options.#(kind=="` + kind + `").optionId`).Str }
	allow, reject := option("allow_once"), option("reject_once")
	c := t.merge(params.Get("toolCall"))
	if questions := params.Get("toolCall._meta.qwenQuestions"); questions.IsArray() {
		t.show(c)
		return t.askQwen(questions, allow, reject)
	}
	why := params.Get("_meta.jetbrains.air.permission.description").Str
	c.effect.Reason = clip.Head(cmp.Or(c.input.Get("reason").Str, c.input.Get("justification").Str, why, c.input.Get("description").Str, c.note), maxShown)
	if c.effect.Guarded = allow == "" || c.guarded(t.session.folder); allow == "" {
		allow, c.effect.Lasting = option("allow_always"), true
	}
	decide := t.approval(c)
	return func(ctx context.Context) any {
		switch decide(ctx) {
		case timeline.Allowed:
			return selected(allow)
		case timeline.Denied, timeline.Expired:
			return selected(reject)
		default:
			return nil
		}
	}
}

func selected(option string) object {
	if option == "" {
		return object{"outcome": object{"outcome": "cancelled"}}
	}
	return object{"outcome": object{"outcome": "selected", "optionId": option}}
}

// approval returns what decides whether a call may run. Until it has, the call's item does not change.
func (t *turn) approval(c *call) func(context.Context) timeline.Answer {
	c.cards++
	item, paths := c.item(), maps.Clone(c.paths)
	card := timeline.Item{Kind: timeline.Approval, Seq: t.next(), Card: &timeline.Card{Call: c.seq}}
	return func(ctx context.Context) timeline.Answer {
		answer := t.decide(ctx, item, card)
		t.mu.Lock()
		defer t.mu.Unlock()
		c.cards--
		switch answer {
		case timeline.Allowed:
			for name := range paths {
				if relative, err := confine.Resolve(t.session.folder, name); err == nil && item.Call.Effect.Kind == timeline.Edits {
					t.writable[relative] = c
				}
			}
		case timeline.Denied:
			c.state, t.denied = timeline.CallDenied, true
		default:
			// An agent that went ahead without an answer has run it.
			if c.status != "completed" {
				c.state = timeline.CallCancelled
			}
		}
		t.show(c)
		return answer
	}
}

func (t *turn) decide(ctx context.Context, item, card timeline.Item) timeline.Answer {
	if !item.Call.Effect.Guarded {
		if allowed, err := t.job.History.Allowed(ctx, *item.Call); err == nil && allowed {
			if ctx.Err() != nil || t.sink.Commit(item.In(timeline.CallRunning)) != nil {
				return timeline.Withdrawn
			}
			return timeline.Allowed
		}
	}
	answered, err := t.sink.Ask(ctx, item.In(timeline.CallWaiting), card)
	if err != nil || t.ctx.Err() != nil {
		return timeline.Withdrawn
	}
	return answered.Card.Answer
}
