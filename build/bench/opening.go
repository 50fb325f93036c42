//go:build linux

package main

import (
	"errors"
	"fmt"
	"time"

	"parley/internal/windowtest"
)

func measureOpening(l *lab) ([]row, error) {
	parley, err := l.parleyApp(true)
	desktop, desktopErr := l.desktop()
	if err := errors.Join(err, desktopErr); err != nil {
		return nil, err
	}
	// Every trial has a new window and runtime, so that neither can have kept the conversation.
	trial := func(id string) func() (reading, error) {
		return func() (reading, error) {
			window, err := parley.open(desktop)
			if err != nil {
				return nil, err
			}
			if _, err := openConversation(window, warmUpConversation); err != nil {
				return nil, err
			}
			measured, err := openConversation(window, id)
			if err != nil {
				return nil, err
			}
			// The next window may return to the last conversation.
			_, err = openConversation(window, warmUpConversation)
			return measured, errors.Join(err, parley.KillAll())
		}
	}
	all, err := interleave(1, 9, trial(longConversation), trial(shortConversation))
	if err != nil {
		return nil, err
	}
	return []row{{"opening a conversation of 100,000 items", "ms", all[0].of("time"), "one of 100", all[1].of("time"), times(1.2)}}, nil
}

func openConversation(window *windowtest.Window, id string) (reading, error) {
	const quiet = 300 * time.Millisecond
	sidebarRow := windowtest.Element(fmt.Sprintf("[data-conversation=%q]", id))
	if err := window.Await(sidebarRow); err != nil {
		return nil, err
	}
	time.Sleep(quiet)
	var clicked, shown float64
	painted := whenPainted(fmt.Sprintf(`[data-timeline=%q] [data-kind="assistant"]`, id), "performance.now()")
	err := window.Eval(fmt.Sprintf("[performance.now(), (%s.click(), await %s)]", sidebarRow, painted), &[]any{&clicked, &shown})
	if err == nil && shown == 0 {
		err = fmt.Errorf("the conversation %q did not show", id)
	}
	return reading{"time": shown - clicked}, err
}
