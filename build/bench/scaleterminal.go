//go:build linux

package main

import (
	"errors"
	"fmt"
	"strings"
)

func inTerminal(l *lab, s *study) ([]feature, func() error, error) {
	c, err := l.console(s.Sandbox, "Type a message", "· m1 ·", s.program, "tui")
	if err != nil {
		return nil, nil, err
	}
	gone := func(text string) func() error {
		return func() error {
			_, err := c.Await(func(screen string) bool { return !strings.Contains(screen, text) })
			return err
		}
	}
	// start leaves the runtime running.
	start := func(wanted string, args ...string) (reading, error) {
		err := c.Run("true")
		if err == nil {
			err = gone(c.composer)()
		}
		measured, failed := timed(func() error { return errors.Join(c.Run(append(c.command, args...)...), c.see(wanted)) })()
		return measured, errors.Join(err, failed)
	}
	press := func(keys ...string) func() error {
		return func() error {
			_, err := c.Do(append([]string{"send-keys"}, keys...)...)
			return err
		}
	}
	// after times a step in an interface that has just opened, once the steps before it are taken.
	after := func(args []string, ready, wanted string, steps ...func() error) func() (reading, error) {
		return func() (reading, error) {
			_, err := start(ready, args...)
			for _, step := range steps[:len(steps)-1] {
				err = errors.Join(err, step())
			}
			measured, failed := timed(func() error { return errors.Join(steps[len(steps)-1](), c.see(wanted)) })()
			return measured, errors.Join(err, failed)
		}
	}
	write := func(text string) func() error {
		return func() error { return errors.Join(c.Type(text), c.see(text)) }
	}
	inLong, sent := []string{"--in", longConversation}, 0
	return []feature{
		{"start", func() (reading, error) { return start(c.ready) }},
		{"start in the long conversation", func() (reading, error) { return start("The long one", inLong...) }},
		{"list conversations", after(nil, c.ready, "The long one", press("C-l"))},
		{"search them", after(nil, c.ready, "The long one", press("C-l"), write("zzzz"), gone("The long one"), press("C-u", rareWord))},
		{"open the inbox", after(nil, c.ready, askForPage, press("C-o"))},
		{"pick an agent", after(nil, c.ready, "Agent 0", press("M-a"))},
		{"find a file after @", after([]string{"--in", s.changed}, "· Default ·", "note1999.md", func() error { return c.Type("@note1999") })},
		{"get a long reply", after(nil, c.ready, lastWords, write(askForEssay), press("Enter"))},
		{"ask in the long conversation", func() (reading, error) {
			sent++
			question := fmt.Sprint("Question ", sent)
			answered := func() error {
				_, err := c.Await(func(screen string) bool {
					_, below, _ := strings.Cut(screen, question)
					return strings.Contains(below, lastWords)
				})
				return err
			}
			return after(inLong, c.ready, "", write(question), func() error { return errors.Join(press("Enter")(), answered()) })()
		}},
	}, func() error { return c.Run("true") }, nil
}
