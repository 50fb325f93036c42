//go:build linux

package main

import (
	"errors"
	"fmt"
	"time"

	"parley/internal/client"
	"parley/internal/engine/acp/acptest"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/windowtest"
)

// coder is the real window with the scripted ACP agent, and a second client to give it work.
type coder struct {
	*app
	desktop *windowtest.Desktop
	page    *windowtest.Window
	client  *client.Client
}

func (l *lab) openCoder() (*coder, error) {
	parley, err := l.parleyApp(false)
	desktop, desktopErr := l.desktop()
	if err := errors.Join(err, desktopErr); err != nil {
		return nil, err
	}
	if _, err := parley.Output(l.parleyCommand(), append([]string{"agent", "add", "Coder", "--acp", "--"}, acptest.Command()...)...); err != nil {
		return nil, err
	}
	c := &coder{app: parley, desktop: desktop, client: client.New(client.Options{Paths: parley.Paths(), Program: l.parleyCommand()})}
	l.later(func() error {
		c.client.Close()
		return nil
	})
	c.page, err = parley.open(desktop)
	return c, err
}

// begin shows a new conversation whose first turn is over, so that its agent is running.
func (c *coder) begin() (conversation string, err error) {
	sent, err := c.client.Conversations.Send(protocol.Send{Agent: "Coder", Text: "Hello", Where: &protocol.Where{Place: timeline.Local, Dir: c.WorkDir()}})
	if err != nil {
		return "", err
	}
	if _, err := openConversation(c.page, sent.Conversation.ID); err != nil {
		return "", err
	}
	return sent.Conversation.ID, c.page.Await(windowtest.Element(`[data-status="completed"]`))
}

// watchFrames times every frame, and every key from the X server's stamp on it to the end of the frame that shows it.
const watchFrames = `void (window.stopWatching = (() => {
	const frames = [], keys = [];
	let last, watching = true;
	requestAnimationFrame(function look() {
		const now = performance.now();
		if (last) frames.push(now - last);
		last = now;
		if (watching) requestAnimationFrame(look);
	});
	const timeKey = ({timeStamp}) => {
		// The stamps' clock can be ahead of the page's, which would flatter every key.
		window.ahead = Math.max(window.ahead ?? 0, timeStamp - performance.now());
		requestAnimationFrame(() => setTimeout(() => keys.push(performance.now() - timeStamp)));
	};
	addEventListener("keydown", timeKey, true);
	const p95 = times => times.sort((a, b) => a - b)[Math.ceil(times.length * 0.95) - 1] ?? 0;
	return () => {
		watching = false;
		removeEventListener("keydown", timeKey, true);
		return {frame: Math.max(...frames), key: p95(keys) + (window.ahead ?? 0)};
	};
})())`

// watch does the work, and reads the longest "frame", the 95th percentile of a "key", and the page's "cpu" for it all.
func (c *coder) watch(work func() error) (measured reading, err error) {
	// Colours, and the rest of a long answer, are drawn after the work is done.
	const settling = 500 * time.Millisecond
	time.Sleep(settling)
	before := c.pageCPU()
	if err := c.page.Eval(watchFrames, nil); err != nil {
		return nil, err
	}
	if err := work(); err != nil {
		return nil, err
	}
	time.Sleep(settling)
	if err := c.page.Eval("stopWatching()", &measured); err != nil {
		return nil, fmt.Errorf("read the frames: %w", err)
	}
	measured["cpu"] = milliseconds(c.pageCPU() - before)
	return measured, nil
}

func (c *coder) pageCPU() (total time.Duration) {
	for _, p := range c.Processes() {
		if p.Name() == windowtest.WebProcessName {
			total += p.MainThreadCPU()
		}
	}
	return total
}
