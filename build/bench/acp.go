//go:build linux

package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"parley/internal/client"
	"parley/internal/engine/acp/acptest"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

const burstUpdates = 100_000

func measureACP(l *lab) ([]row, error) {
	burst, err := measureBurst(l)
	if err != nil {
		return nil, err
	}
	rows := []row{burst}
	for _, turn := range []struct {
		what, prompt string
		rounds       int
	}{
		{"a turn of OpenCode's that streams 5,000 pieces, 1 ms apart", askForPaced, 5},
		{"a turn of OpenCode's with one line from a model that takes no time", askForLine, 21},
	} {
		both, err := compareWithBare(l, func() (*app, []string, error) {
			o, err := l.openCodeApp()
			return &o.app, []string{o.program, "acp"}, err
		}, turn.prompt, turn.rounds, func(answer string) error { return checkAnswer(answer, turn.prompt) })
		if err != nil {
			return nil, err
		}
		rows = append(rows, row{turn.what, "ms", both[0].of("time"), "a bare ACP client", both[1].of("time"), times(1.1)})
	}
	return rows, nil
}

func measureBurst(l *lab) (row, error) {
	var want strings.Builder
	for i := range burstUpdates {
		fmt.Fprint(&want, i, " ")
	}
	both, err := compareWithBare(l, func() (*app, []string, error) {
		sandbox, err := l.sandbox()
		return &app{Sandbox: sandbox}, acptest.Command(), err
	}, fmt.Sprint("burst ", burstUpdates), 5, func(answer string) error {
		if answer != want.String() {
			return fmt.Errorf("the burst is not whole and in order: %d of %d bytes", len(answer), want.Len())
		}
		return nil
	})
	if err != nil {
		return row{}, err
	}
	return row{"100,000 updates, stored whole and in order", "ms", both[0].of("time"), "a bare ACP client, storing none", both[1].of("time"), target{}}, nil
}

// turnTaker sends a prompt in one conversation, and returns the answer and how long the turn took.
type turnTaker func(prompt string) (string, time.Duration, error)

// compareWithBare gives each side an agent of its own, and ends both afterwards.
func compareWithBare(l *lab, setUp func() (*app, []string, error), prompt string, rounds int, check func(answer string) error) ([]runs, error) {
	var trials []func() (reading, error)
	for _, connect := range []func(*app, []string) (turnTaker, error){l.throughParley, l.bareClient} {
		home, command, err := setUp()
		if err != nil {
			return nil, err
		}
		defer home.KillAll() //nolint:errcheck,gocritic // The lab's clean-up does it again, and reports.
		take, err := connect(home, command)
		if err != nil {
			return nil, err
		}
		trials = append(trials, func() (reading, error) {
			answer, took, err := take(prompt)
			time.Sleep(aftermath)
			return reading{"time": milliseconds(took)}, errors.Join(err, check(answer))
		})
	}
	return interleave(2, rounds, trials...)
}

// throughParley watches the conversation as the window does, and reads the answer back from the store.
func (l *lab) throughParley(home *app, command []string) (turnTaker, error) {
	if _, err := home.Output(l.parleyCommand(), append([]string{"agent", "add", "Coder", "--acp", "--"}, command...)...); err != nil {
		return nil, err
	}
	c := client.New(client.Options{Paths: home.Paths(), Program: l.parleyCommand()})
	l.later(func() error {
		c.Close()
		return nil
	})
	send := protocol.Send{Agent: "Coder", Where: &protocol.Where{Place: timeline.Local, Dir: home.WorkDir()}}
	return func(prompt string) (string, time.Duration, error) {
		start := time.Now()
		send.Text = prompt
		sent, err := c.Conversations.Send(send)
		if err == nil && send.Conversation == "" {
			send = protocol.Send{Conversation: sent.Conversation.ID}
			_, err = c.Conversations.Watch(protocol.ID{ID: send.Conversation})
		}
		for now := sent.Conversation; err == nil && !now.Status.Ended(); {
			if _, err = c.Events.Next(); err == nil {
				now, err = c.Conversations.Get(protocol.ID{ID: now.ID})
			}
		}
		took := time.Since(start)
		page, readErr := c.Conversations.Read(protocol.Read{Conversation: send.Conversation, Limit: 1})
		if err := errors.Join(err, readErr); err != nil {
			return "", 0, err
		}
		return page.Items[0].Text, took, nil
	}, c.Events.Subscribe()
}
