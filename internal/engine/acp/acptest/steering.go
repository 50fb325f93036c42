package acptest

import (
	"github.com/tidwall/gjson"

	"parley/internal/engine/acp/rpc"
)

// inject gives a message to the running script, as its next steps.
func (a *agent) inject(m rpc.Message, params gjson.Result) {
	text := params.Get("prompt.@reverse.0.text").Str
	var running *script
	a.with(func() {
		if running = a.running; running != nil && !has("late-steering") && !has("failed-steering") {
			running.injected = append(running.injected, text)
		}
	})
	switch {
	case running == nil:
		a.conn.Reply(m, object{"outcome": "promptRequired"})
		return
	case has("late-steering"):
		go func() {
			<-running.ended
			a.conn.Reply(m, object{"outcome": "promptRequired"})
		}()
	case has("failed-steering"):
		a.conn.Refuse(m, rpc.Failed, "The script says to fail.")
	default:
		a.remember(text)
		a.conn.Reply(m, object{"outcome": "injected"})
	}
	select {
	case running.steered <- struct{}{}:
	default:
	}
}

// nextInjected is false once there is no more, and from then on the script takes none.
func (s *script) nextInjected() (text string, found bool) {
	s.with(func() {
		if found = len(s.injected) > 0; found {
			text, s.injected = s.injected[0], s.injected[1:]
		} else if s.running == s {
			s.running = nil
		}
	})
	return text, found
}

func (s *script) listen() {
	select {
	case <-s.steered:
	case <-s.ctx.Done():
	}
}
