//go:build linux

package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"parley/internal/tui/tmuxtest"
	"parley/internal/windowtest"
)

// console is a terminal interface, in a tmux of its own.
type console struct {
	*tmuxtest.Terminal
	sandbox *windowtest.Sandbox
	command []string
	// composer shows once it takes typing, and ready once it knows its model.
	composer, ready string
}

func (l *lab) console(sandbox *windowtest.Sandbox, composer, ready string, command ...string) (*console, error) {
	// With another HOME, tmux is not among the sandbox's processes, and so is neither counted nor ended.
	tmux := sandbox.Command("tmux")
	tmux.Env = append(tmux.Env, "HOME=/nonexistent")
	terminal, err := tmuxtest.Open(tmux, filepath.Join(sandbox.Home, "tmux"), 120, 40)
	if err != nil {
		return nil, err
	}
	l.later(terminal.Close)
	return &console{terminal, sandbox, append([]string{"HOME=" + sandbox.Home}, command...), composer, ready}, nil
}

func (c *console) see(text string) error {
	_, err := c.Await(func(screen string) bool { return strings.Contains(screen, text) })
	return err
}

// start ends all of the last run first, the runtime too, and returns the moment of the start.
func (c *console) start(args ...string) (time.Time, error) {
	err := errors.Join(c.sandbox.KillAll(), c.Run("true"))
	if err == nil {
		_, err = c.Await(func(screen string) bool { return !strings.Contains(screen, c.composer) })
	}
	return time.Now(), errors.Join(err, c.Run(append(c.command, args...)...))
}

func (c *console) launch() (reading, error) {
	started, err := c.start()
	if err := errors.Join(err, c.see(c.composer)); err != nil {
		return nil, err
	}
	measured := reading{"paint": milliseconds(time.Since(started))}
	if err := errors.Join(c.Type("typed"), c.see(c.ready), c.see("typed")); err != nil {
		return nil, err
	}
	measured["ready"] = milliseconds(time.Since(started))
	// The text must not be the next run's draft.
	_, err = c.Do("send-keys", "C-u")
	time.Sleep(time.Second)
	return measured, errors.Join(err, c.see(c.composer), c.sandbox.KillAll())
}

// stream counts all processes, from the message to its reply's last words on the screen.
func (c *console) stream() (float64, error) {
	if err := errors.Join(c.Type(askForPaced), c.see(askForPaced)); err != nil {
		return 0, err
	}
	before := cpuOf(c.sandbox)
	err := errors.Join(c.Type("\r"), c.see(fmt.Sprint("word", longReplyChunks-2)))
	time.Sleep(aftermath)
	return milliseconds(cpuOf(c.sandbox) - before), err
}

func (c *console) opening(id string, items int) func() (reading, error) {
	return func() (reading, error) {
		started, err := c.start("--in", id)
		err = errors.Join(err, c.see(fmt.Sprintf("Answer %d:", items/2)))
		return reading{"time": milliseconds(time.Since(started))}, err
	}
}

// settled runs them at once, as they do not compete while idle.
func settled(consoles ...*console) (readings []reading, _ error) {
	for _, c := range consoles {
		_, err := c.start()
		if err := errors.Join(err, c.see(c.ready)); err != nil {
			return nil, err
		}
	}
	time.Sleep(settleTime)
	var before []time.Duration
	for _, c := range consoles {
		before = append(before, cpuOf(c.sandbox))
	}
	time.Sleep(idleTime)
	for i, c := range consoles {
		measured := reading{"cpu": 100 * float64(cpuOf(c.sandbox)-before[i]) / float64(idleTime)}
		for _, p := range c.sandbox.Processes() {
			measured["memory"] += mebibytes(p.AnonymousMemory())
		}
		readings = append(readings, measured)
	}
	return readings, nil
}

func measureTerminal(l *lab) ([]row, error) {
	parleyApp, err := l.parleyApp(true)
	openCodeApp, openCodeErr := l.openCodeApp()
	if err := errors.Join(err, openCodeErr); err != nil {
		return nil, err
	}
	parley, err := l.console(parleyApp.Sandbox, "Type a message", "· m1 ·", l.parleyCommand(), "tui")
	openCode, openCodeErr := l.console(openCodeApp.Sandbox, "Ask anything", "m1", openCodeApp.program)
	if err := errors.Join(err, openCodeErr); err != nil {
		return nil, err
	}
	starts, err := interleave(1, 7, parley.launch, openCode.launch)
	if err != nil {
		return nil, err
	}
	opened, err := interleave(1, 15, parley.opening(longConversation, longItems), parley.opening(shortConversation, usualItems))
	if err != nil {
		return nil, err
	}
	var ours, theirs runs
	for range idleRounds {
		readings, err := settled(parley, openCode)
		if err := errors.Join(err, openCode.sandbox.KillAll()); err != nil {
			return nil, err
		}
		// OpenCode takes over a minute to draw this reply, so it has no baseline.
		if readings[0]["stream"], err = parley.stream(); err != nil {
			return nil, err
		}
		ours, theirs = append(ours, readings[0]), append(theirs, readings[1])
	}
	const baseline = "OpenCode's terminal interface"
	return []row{
		{"terminal: start to a painted composer, with 1,000,000 items", "ms", starts[0].of("paint"), baseline, starts[1].of("paint"), oneIn(4)},
		{"the same, until typed text and the model's name show", "ms", starts[0].of("ready"), baseline, starts[1].of("ready"), oneIn(4)},
		{"terminal: idle anonymous memory, runtime included", "MiB", ours.of("memory"), baseline, theirs.of("memory"), oneIn(4)},
		{"terminal: start to the end of a conversation of 100,000 items", "ms", opened[0].of("time"), "one of 100", opened[1].of("time"), times(1.2)},
		{"terminal: idle CPU, runtime included", "%", ours.of("cpu"), baseline, theirs.of("cpu"), target{}},
		{"terminal: CPU for a 5,000-chunk reply, a chunk each millisecond", "ms", ours.of("stream"), "", nil, target{}},
	}, nil
}
