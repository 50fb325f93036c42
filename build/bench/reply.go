//go:build linux

package main

import (
	"errors"
	"time"

	"parley/internal/windowtest"
)

func measureReply(l *lab) ([]row, error) {
	parley, err := l.parleyApp(false)
	openCode, openCodeErr := l.openCodeApp()
	if err := errors.Join(err, openCodeErr); err != nil {
		return nil, err
	}
	if err := errors.Join(openCode.startServer(), openCode.awaitServer()); err != nil {
		return nil, err
	}
	askParley := func(prompt string) (string, error) { return parley.Output(l.parleyCommand(), "ask", prompt) }

	// The warm-up rounds start the runtime and let OpenCode's compiler settle.
	burst, err := interleave(2, 5, serverCost(parley.Sandbox, askParley, askForBurst), serverCost(openCode.Sandbox, openCode.ask, askForBurst))
	if err != nil {
		return nil, err
	}
	paced, err := interleave(0, 3, serverCost(parley.Sandbox, askParley, askForPaced), serverCost(openCode.Sandbox, openCode.ask, askForPaced))
	if err != nil {
		return nil, err
	}
	const baseline = "OpenCode's server"
	return []row{
		{"runtime CPU for a 5,000-chunk reply, sent at once", "ms", burst[0].of("cpu"), baseline, burst[1].of("cpu"), oneIn(5)},
		{"the same, a chunk each millisecond", "ms", paced[0].of("cpu"), baseline, paced[1].of("cpu"), oneIn(5)},
	}, nil
}

// serverCost counts the processes that run both before and after, which leaves out the client.
func serverCost(sandbox *windowtest.Sandbox, ask func(string) (string, error), prompt string) func() (reading, error) {
	return func() (reading, error) {
		before := cpuOf(sandbox)
		answer, err := ask(prompt)
		if err != nil {
			return nil, err
		}
		time.Sleep(aftermath)
		return reading{"cpu": milliseconds(cpuOf(sandbox) - before)}, checkAnswer(answer, prompt)
	}
}
