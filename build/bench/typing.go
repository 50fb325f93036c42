//go:build linux

package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/windowtest"
)

const (
	typedWord = "quick "
	// keyGap is that of a typist at 150 words a minute.
	keyGap = 80 * time.Millisecond
)

// burst is a script for the agent, and the text of each item that it must leave in the store.
type burst struct {
	what         string
	steps, items []string
	lastAnswer   string
}

// burstOf is 100,000 updates, in rounds of some pieces of text and then some calls.
func burstOf(what string, pieces, calls int) burst {
	b := burst{what: what}
	var text strings.Builder
	for i := range pieces {
		fmt.Fprint(&text, i, " ")
	}
	b.lastAnswer = strings.TrimSpace(text.String())
	for range 100_000 / (pieces + calls) {
		b.steps = append(b.steps, fmt.Sprintf("burst %d ;; calls %d", pieces, calls))
		b.items = append(b.items, text.String())
		for i := range calls {
			b.items = append(b.items, fmt.Sprint("Read file ", i))
		}
	}
	return b
}

func measureTyping(l *lab) (rows []row, err error) {
	c, err := l.openCoder()
	if err != nil {
		return nil, err
	}
	bursts := []burst{
		{what: "a turn in which nothing comes", steps: []string{"wait 2000"}},
		burstOf("100,000 updates of text", 100_000, 0),
		burstOf("100,000 updates, 10,000 of them tool calls", 900, 100),
	}
	var trials []func() (reading, error)
	for _, b := range bursts {
		trials = append(trials, func() (reading, error) { return c.typeDuring(b) })
	}
	all, err := interleave(1, 5, trials...)
	if err != nil {
		return nil, err
	}
	quiet := all[0]
	for i := 1; i < len(bursts); i++ {
		rows = append(rows,
			row{"key to paint, 95th percentile, during " + bursts[i].what, "ms", all[i].of("key"), bursts[0].what, quiet.of("key"), atMost(50, "ms")},
			row{"the longest frame meanwhile", "ms", all[i].of("frame"), bursts[0].what, quiet.of("frame"), atMost(50, "ms")},
			row{"the page's main-thread CPU meanwhile", "ms", all[i].of("cpu"), bursts[0].what, quiet.of("cpu"), target{}})
	}
	return rows, nil
}

// typeDuring types until the window shows the turn's end, and fails if a key or an update was lost.
func (c *coder) typeDuring(b burst) (reading, error) {
	const composer = "textarea[data-composer]"
	id, err := c.begin()
	if err := errors.Join(err, c.page.Click(composer, windowtest.LeftButton)); err != nil {
		return nil, err
	}
	words := 0
	measured, err := c.watch(func() error {
		// The pause lets typing begin before the burst does.
		if _, err := c.client.Conversations.Send(protocol.Send{Conversation: id, Text: "wait 100 ;; " + strings.Join(b.steps, " ;; ")}); err != nil {
			return err
		}
		var problem error
		err := windowtest.Eventually("the turn to end", func() (ended bool) {
			words++
			problem = errors.Join(c.desktop.TypeSlowly(typedWord, keyGap),
				c.page.Eval("Boolean("+windowtest.Element(`[data-turn="2"]:not([data-status="running"])`)+")", &ended))
			return ended || problem != nil
		})
		return errors.Join(err, problem)
	})
	if err := errors.Join(err, c.checkCompleted(id)); err != nil {
		return nil, err
	}
	typed := windowtest.Element(composer) + ".value === " + windowtest.Quote(strings.Repeat(typedWord, words))
	return measured, errors.Join(c.page.Await(typed), c.checkShown(b.lastAnswer), c.checkStored(id, b.items))
}

func (c *coder) checkCompleted(conversation string) error {
	page, err := c.client.Conversations.Read(protocol.Read{Conversation: conversation, Limit: 1})
	if err == nil && page.Turns[0].Status != timeline.Completed {
		return fmt.Errorf("the turn is %s: %w", page.Turns[0].Status, page.Turns[0].Error)
	}
	return err
}

func (c *coder) checkShown(answer string) error {
	var problem error
	err := windowtest.Eventually("the window to show the whole answer", func() bool {
		var shown string
		problem = c.page.Eval(`[...document.querySelectorAll('[data-kind="assistant"]')].at(-1).textContent`, &shown)
		return problem != nil || answer == "" || strings.TrimSpace(shown) == answer
	})
	return errors.Join(err, problem)
}

// checkStored compares the items after the last message.
func (c *coder) checkStored(conversation string, want []string) error {
	var stored []string
	for read := (protocol.Read{Conversation: conversation, After: &timeline.Cursor{}, Limit: 1000}); read.After != nil; {
		page, err := c.client.Conversations.Read(read)
		if err != nil {
			return err
		}
		for _, item := range page.Items {
			switch {
			case item.Kind == timeline.User:
				stored = nil
			case item.Call != nil:
				stored = append(stored, item.Call.Label())
			case item.Kind == timeline.Assistant:
				stored = append(stored, item.Text)
			}
		}
		if read.After = nil; page.HasLater {
			read.After = &page.Last
		}
	}
	if !slices.Equal(stored, want) {
		return fmt.Errorf("the burst is not whole and in order: %d items are stored, for %d sent", len(stored), len(want))
	}
	return nil
}
