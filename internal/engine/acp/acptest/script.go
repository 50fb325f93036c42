package acptest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"parley/internal/engine/acp/rpc"
)

// pixel is a PNG.
const pixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="

// script is one prompt's.
type script struct {
	*agent
	ctx           context.Context
	history       []string
	later         []string
	stop, failure string
	// injected holds the steps still to do, under the agent's lock.
	injected       []string
	steered, ended chan struct{}
}

func (a *agent) newScript(ctx context.Context, blocks []gjson.Result) *script {
	var parts []string
	last := ""
	for _, block := range blocks {
		last = cmp.Or(block.Get("text").Str, last)
		parts = append(parts, cmp.Or(block.Get("text").Str, block.Get("resource.text").Str, "<"+block.Get("type").Str+" "+block.Get("mimeType").Str+block.Get("uri").Str+">"))
	}
	s := &script{agent: a, ctx: ctx, stop: "end_turn", injected: []string{last}, steered: make(chan struct{}, 1), ended: make(chan struct{})}
	s.history = append(a.remember(strings.Join(parts, "\n")), parts[:max(len(parts)-1, 0)]...)
	a.with(func() { a.running = s })
	return s
}

func (s *script) play(m rpc.Message) {
	defer close(s.ended)
	for text, found := s.nextInjected(); found; text, found = s.nextInjected() {
		for line := range strings.Lines(strings.ReplaceAll(text, " ;; ", "\n")) {
			if line = strings.TrimRight(line, "\r\n"); line != "" && s.ctx.Err() == nil {
				s.step(line)
			}
		}
	}
	if s.ctx.Err() != nil {
		s.stop = "cancelled"
	}
	if s.failure != "" {
		s.conn.Refuse(m, rpc.Failed, s.failure)
		return
	}
	s.conn.Reply(m, object{"stopReason": s.stop, "usage": object{"inputTokens": 120, "outputTokens": 12, "totalTokens": 132}})
	for _, line := range s.later {
		s.byItself(func() { s.step(line) })
	}
}

func (s *script) step(line string) {
	word, rest, _ := strings.Cut(line, " ")
	text := strings.ReplaceAll(rest, `\n`, "\n")
	path, content, _ := strings.Cut(text, " ")
	number, _ := strconv.Atoi(rest)
	steps := map[string]func(){
		"say":   func() { s.say(text) },
		"think": func() { s.chunk("agent_thought_chunk", text) },
		"plan":  func() { s.plan(strings.Split(text, "|")) },
		"edit":  func() { s.edit(path, content) },
		"run":   func() { s.run(rest) },
		"read":  func() { s.useFile("fs/read_text_file", path, "") },
		"write": func() { s.useFile("fs/write_text_file", path, content) },
		"form":  s.form,
		"goal":  func() { s.reportGoal("active", text) },
		"/goal": func() { s.reportGoal("active", text) },
		"later": func() { s.later = append(s.later, rest) },
		"image": func() {
			s.update("agent_message_chunk", object{"content": object{"type": "image", "mimeType": "image/png", "data": pixel}})
		},
		"usage": s.usage,
		"mode": func() {
			s.with(func() { s.settings["mode"] = text })
			s.update("current_mode_update", object{"currentModeId": text})
		},
		"burst": func() {
			for i := 0; i < number && s.ctx.Err() == nil; i++ {
				s.say(strconv.Itoa(i) + " ")
			}
		},
		"calls":    func() { s.calls(number) },
		"wait":     func() { s.wait(number) },
		"listen":   s.listen,
		"mcp":      func() { s.useServer(rest) },
		"server":   func() { s.say(s.server(rest).Raw) },
		"hang":     func() { select {} },
		"die":      func() { s.misbehave("die", text) },
		"rubbish":  func() { s.misbehave("print", `{"jsonrpc":"2.0","id":`) },
		"banner":   func() { s.misbehave("print", "Loaded cached credentials.") },
		"fail":     func() { s.failure = text },
		"stop":     func() { s.stop = text },
		"send":     func() { s.conn.Notify("session/update", s.inSession(object{"update": json.RawMessage(rest)})) },
		"history":  func() { s.say("I was told: " + strings.Join(s.history, "\n")) },
		"settings": s.tellSettings,
		"env":      func() { s.say(os.Getenv(text)) },
		"pid":      func() { s.say(strconv.Itoa(os.Getpid())) },
	}
	if do := steps[word]; do != nil {
		do()
	} else {
		s.say("You said: " + line)
	}
}

func (s *script) tellSettings() {
	var servers []string
	s.with(func() {
		for _, name := range s.servers.Get("#.name").Array() {
			servers = append(servers, name.Str)
		}
	})
	s.say(fmt.Sprintf("model=%s depth=%s mode=%s servers=%s", s.setting("model"), s.setting("depth"), s.setting("mode"), strings.Join(servers, ",")))
}

func (s *script) wait(milliseconds int) {
	select {
	case <-s.ctx.Done():
	case <-time.After(cmp.Or(time.Duration(milliseconds)*time.Millisecond, time.Hour)):
	}
}

func (s *script) usage() {
	cents := 0
	s.with(func() {
		s.cents++
		cents = s.cents
	})
	s.update("usage_update", object{"used": 25_000, "size": 100_000, "cost": object{"amount": float64(cents) / 100, "currency": "USD"}})
}

func (s *script) plan(steps []string) {
	for _, states := range [][]string{nil, {"completed", "in_progress"}} {
		var entries []object
		for i, step := range steps {
			entry := object{"content": step, "priority": "medium", "status": "pending"}
			if i < len(states) {
				entry["status"] = states[i]
			}
			entries = append(entries, entry)
		}
		s.update("plan", object{"entries": entries})
	}
}

// misbehave goes through the connection's queue, so that what was said before is written first.
func (s *script) misbehave(how, text string) {
	s.conn.Notify("_acptest/"+how, text)
	if how == "die" {
		select {}
	}
}

// Write is the agent's output, in which the messages of misbehave take effect.
func (*agent) Write(line []byte) (int, error) {
	if !bytes.HasPrefix(line, []byte(`{"jsonrpc":"2.0","method":"_acptest/`)) {
		return os.Stdout.Write(line)
	}
	text := gjson.GetBytes(line, "params").Str
	if gjson.GetBytes(line, "method").Str == "_acptest/die" {
		fmt.Fprintln(os.Stderr, cmp.Or(text, "The script said to die."))
		os.Exit(3)
	}
	return fmt.Fprintln(os.Stdout, text)
}
