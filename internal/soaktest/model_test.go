//go:build linux && soak

package soaktest

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"parley/internal/provider/providertest"
	"parley/internal/tool"
)

// The first word of a message says what the model does with it.
const (
	chatting   = "chat"
	posting    = "post"
	commanding = "command"
	delegating = "delegate"
	flowing    = "flow"
)

var order = regexp.MustCompile(`(?s).*(chat|post|command|delegate|flow) (zq[0-9a-f]{16}(?:below)?)`)

// model is the scripted provider.
type model struct {
	*jobs
	tally *tally
	// pause comes after each piece of a reply.
	pause time.Duration
	// stalled, while it is set, holds each request at some point until it is closed.
	stalled atomic.Pointer[chan struct{}]
}

func replyTo(name string) string {
	return fmt.Sprintf("## About %[1]s\n\n這是回覆, with **bold**, `code` and $x^2$.\n\n```go\nfunc %[1]s(n int) string {\n\treturn fmt.Sprint(n + 1)\n}\n```\n\n"+
		"| one | two |\n|---|---|\n| 1 | 2 |\n\n- a point\n- and the end of %[1]s.", name)
}

func (m *model) answer(e *providertest.Exchange) {
	last := e.Request.Messages[len(e.Request.Messages)-1]
	verb, name := chatting, "that"
	// A message that got no answer comes joined to the next.
	if found := order.FindStringSubmatch(last.Content); found != nil && last.Role == "user" && len(e.Request.Tools) > 0 {
		verb, name = found[1], found[2]
	}
	if rand.IntN(3) == 0 && !m.stall(e, "before the headers") {
		return
	}
	// Each answer names a new job, so that only Parley can double one.
	switch job := m.next(); verb {
	case posting:
		e.Call(job, "post__send", fmt.Sprintf(`{"job":%q}`, job))
	case commanding:
		line := fmt.Sprintf("ulimit -S -f unlimited; echo %s >> %s; echo %s > made.txt; (trap '' TERM; exec sleep 600 >&- 2>&-) & timeout 900 sleep 600 >&- 2>&- & sleep 0.1", job, m.file, name)
		e.Call(job, tool.RunCommand, fmt.Sprintf(`{"command":%q}`, line))
	case delegating:
		e.Call(job, tool.Delegate, fmt.Sprintf(`{"agent":"Helper","task":"%s %sbelow"}`, posting, name))
	case flowing:
		e.Call(job, "own-errand", fmt.Sprintf(`{"first":%q,"second":%q}`, job, m.next()))
	default:
		m.stream(e, replyTo(name))
		return
	}
	if m.stall(e, "in a tool call") {
		e.Finish()
	}
}

func (m *model) stream(e *providertest.Exchange, reply string) {
	e.Reasoning("Thinking.")
	for i, piece := range strings.SplitAfter(reply, " ") {
		if i == 10 && !m.stall(e, "in a reply") {
			return
		}
		e.Text(piece)
		time.Sleep(m.pause)
	}
	e.Finish()
}

// stall reports whether Parley is still listening afterwards.
func (m *model) stall(e *providertest.Exchange, where string) bool {
	over := m.stalled.Load()
	if over == nil {
		return true
	}
	m.tally.add("stalled " + where)
	select {
	case <-*over:
		return true
	case <-e.Done():
		m.tally.add("hung up " + where)
		return false
	}
}
