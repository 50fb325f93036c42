package acp

import (
	"log/slog"

	sdk "github.com/coder/acp-go-sdk"
	"github.com/tidwall/gjson"

	"parley/internal/engine"
	"parley/internal/engine/acp/rpc"
)

// Steers implements engine.Steerer, by what the agent last declared.
func (e *Engine) Steers(seat engine.Seat) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.steers[seat.Agent.Agent.ID]
}

func (h hello) steers() bool { return h.Meta.Get("steering.supported").Bool() }

// steer passes on the next message for the turn, if the agent has those before it. It takes the lock itself.
func (t *turn) steer() {
	var err error
	s := t.session
	var message string
	var heard bool
	t.with(func() {
		if !s.hello.steers() || t.owed != nil || t.ctx.Err() != nil {
			return
		}
		// First, so that the next prompt makes up for a message that a Stop or a crash keeps from the agent.
		if err = s.doubt(t.job.Turn.Position); err != nil {
			return
		}
		item, found, hearErr := t.sink.Hear(t.last+1, 0)
		if message, heard, err = item.Text, found, hearErr; heard {
			t.next()
			t.steering = true
		}
	})
	if err != nil {
		slog.Warn("steer an agent", "error", err) // The message stays in the queue.
	}
	if !heard {
		return
	}
	blocks := append(mentions(s.folder, message), t.words(message)...)
	t.with(func() { t.owed = blocks })
	params := object{"sessionId": s.state().ID, "prompt": blocks, "_meta": object{"steering": object{"idleBehavior": "promptRequired"}}}
	s.conn.Request("_session/steering", params, func(response rpc.Message) {
		t.with(func() {
			// An agent that does not know idleBehavior begins a turn with a late message.
			if outcome := gjson.GetBytes(response.Result, "outcome").Str; outcome == "injected" || outcome == "startedNewTurn" {
				t.owed = nil
			}
			t.steering = false
			t.proceed()
		})
	})
}

// doubt records that the agent may lack something of the turn at a position.
func (s *session) doubt(position int) error {
	if s.state().Told < position {
		return nil
	}
	s.change(func() { s.kept.Told = position - 1 })
	return s.save()
}

// proceed ends a turn whose agent rests and has every message, and otherwise has watch go on.
func (t *turn) proceed() {
	if !t.working && !t.steering && t.owed == nil {
		t.conclude(nil)
		return
	}
	select {
	case t.nudged <- struct{}{}:
	default:
	}
}

// followOn sends as a prompt the message that a resting agent did not take. It takes the lock itself.
func (t *turn) followOn() {
	var blocks []sdk.ContentBlock
	t.with(func() {
		if !t.working && !t.steering && t.owed != nil && t.ctx.Err() == nil {
			blocks, t.owed = t.owed, nil
			t.working, t.prompted, t.stream, t.spent, t.denied = true, true, stream{}, false, false
		}
	})
	if blocks != nil {
		t.send(blocks)
	}
}
