package acp

import (
	"cmp"
	"context"
	"slices"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"parley/internal/agent"
	"parley/internal/engine"
	"parley/internal/fault"
)

const (
	// The list of commands follows the answer to session/new. A message that may be one waits longer for it.
	commandsLimit = 5 * time.Second
	commandsGrace = 500 * time.Millisecond
	signInLimit   = 10 * time.Minute
)

// Controls implements engine.Connected. What keeps the agent from having a session is in Fault.
func (e *Engine) Controls(ctx context.Context, seat engine.Seat) (agent.Controls, error) {
	controls := agent.Controls{Settings: []agent.Setting{}, Commands: []agent.Command{}, SignIn: []agent.SignInMethod{}}
	l, err := e.launchFor(ctx, seat)
	if err != nil {
		controls.Fault = fault.From(err)
		return controls, ctx.Err()
	}
	s := e.lend(seat, l)
	err = s.prepare(ctx, s.open)
	if ctx.Err() != nil {
		return controls, ctx.Err()
	}
	controls.SignIn = s.signInMethods()
	if err != nil {
		// A sign-in in a terminal reaches only a new process.
		if !s.working() {
			s.end(nil)
		}
		controls.Fault = fault.From(err)
		return controls, nil
	}
	for _, own := range s.currentSettings() {
		if choice := seat.Choices.Settings[own.ID]; own.offers(choice) {
			own.Value = choice
		} else {
			own.Value, _ = s.unpicked(own)
		}
		controls.Settings = append(controls.Settings, own.Setting)
	}
	if s.product() == openCode {
		controls.Settings = append(controls.Settings, approvalsSetting(seat.Choices.Settings[approvalsID]))
	}
	controls.Asking, controls.Commands = askingOf(controls.Settings), s.awaitCommands(commandsGrace)
	return controls, nil
}

// awaitCommands waits for the first list until a time after the session opened.
func (s *session) awaitCommands(limit time.Duration) (commands []agent.Command) {
	for {
		var changed <-chan struct{}
		var left time.Duration
		s.change(func() { commands, changed, left = s.commands, s.changed, limit-time.Since(s.opened) })
		if commands != nil || left <= 0 || !s.pause(left, changed) {
			return append([]agent.Command{}, commands...)
		}
	}
}

func (s *session) signInMethods() []agent.SignInMethod {
	methods := []agent.SignInMethod{}
	select {
	case <-s.greeted:
	default:
		return methods
	}
	for _, m := range s.hello.AuthMethods.Array() {
		method := agent.SignInMethod{ID: m.Get("id").Str, Name: m.Get("name").Str, Description: m.Get("description").Str}
		if own := m.Get("_meta.terminal-auth"); own.Get("command").Str != "" {
			method.Terminal = append([]string{own.Get("command").Str}, texts(own.Get("args"))...)
		} else if m.Get("type").Str == "terminal" {
			method.Terminal = slices.Concat(s.command, texts(m.Get("args")))
		} else if m.Get("_meta.type").Str == "terminal" {
			interactive := slices.DeleteFunc(slices.Clone(s.command), func(arg string) bool { return arg == "--acp" })
			method.Terminal = slices.Concat(interactive, texts(m.Get("_meta.args")))
		}
		method.Name = cmp.Or(method.Name, method.ID)
		methods = append(methods, method)
	}
	return methods
}

func texts(list loose) (all []string) {
	for _, entry := range list.Array() {
		all = append(all, entry.String())
	}
	return all
}

// SignIn implements engine.Connected. The process stays, since some agents keep a sign-in only in memory.
func (e *Engine) SignIn(ctx context.Context, seat engine.Seat, method string) error {
	l, err := e.launchFor(ctx, seat)
	if err != nil {
		return err
	}
	s := e.lend(seat, l)
	defer s.errand()()
	if err := s.prepare(ctx, func() error { return nil }); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, signInLimit)
	defer cancel()
	err = s.conn.Call(ctx, sdk.AgentMethodAuthenticate, object{"methodId": method}, nil)
	if err != nil && ctx.Err() != nil {
		s.end(errSilent)
		<-s.done
		return s.fault
	}
	if err == nil {
		e.options.Host.ControlsChanged(s.place())
	}
	return s.explain(err)
}
