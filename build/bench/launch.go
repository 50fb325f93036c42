//go:build linux

package main

import (
	"errors"
	"fmt"
	"time"

	"parley/internal/windowtest"
)

// whenPainted is a script for the clock's time once a selector matches and that frame has been painted.
func whenPainted(selector, clock string) string {
	return fmt.Sprintf(`new Promise(done => {
		const look = () => %s ? setTimeout(() => done(%s)) : requestAnimationFrame(look);
		requestAnimationFrame(look);
		setTimeout(() => done(0), %d);
	})`, windowtest.Element(selector), clock, windowtest.Patience.Milliseconds())
}

// whenReady is a script for the time at which the composer was painted. A quick page has it
// before the inspector gets a first look, so there the page's own record of its load is used.
func whenReady(composer string) string {
	return fmt.Sprintf(`%s ? new Promise(done => new PerformanceObserver(paints => done(Math.max(
		performance.timeOrigin + paints.getEntries().at(-1).startTime, performance.timing.domContentLoadedEventEnd,
	))).observe({type: "paint", buffered: true})) : %s`, windowtest.Element(composer), whenPainted(composer, "Date.now()"))
}

func measureLaunch(l *lab) ([]row, error) {
	apps, err := l.windowedApps()
	desktop, desktopErr := l.desktop()
	if err := errors.Join(err, desktopErr); err != nil {
		return nil, err
	}
	var trials []func() (reading, error)
	for _, a := range apps {
		trials = append(trials, func() (reading, error) { return launch(a, desktop) })
	}
	all, err := interleave(1, 15, trials...)
	if err != nil {
		return nil, err
	}
	const what = "launch to a composer that takes typing, with 1,000,000 items"
	return []row{
		{what, "ms", all[0].of("time"), "empty Wails window", all[1].of("time"), times(1.25)},
		{"the same, until the whole view is drawn", "ms", all[0].of("whole"), "empty Wails window", all[1].of("time"), target{}},
		{"the same", "ms", all[0].of("whole"), "OpenCode's server and web UI", all[2].of("time"), oneIn(4)},
	}, nil
}

func launch(a *app, desktop *windowtest.Desktop) (reading, error) {
	started := time.Now()
	window, err := a.open(desktop)
	if err != nil {
		return nil, err
	}
	// The script is lost if it lands in the blank page that comes first.
	if err := window.Await(`location.href !== "about:blank"`); err != nil {
		return nil, err
	}
	var ready float64
	if err := window.Eval(whenReady(a.composer), &ready); err != nil || ready == 0 {
		return nil, errors.Join(fmt.Errorf("%s did not show\n%s", a.composer, a.Log()), err)
	}
	whole := ready
	if a.outlined {
		const drawn = `performance.getEntriesByName("drawn")[0]`
		if err := errors.Join(window.Await(drawn), window.Eval("performance.timeOrigin + "+drawn+".startTime", &whole)); err != nil {
			return nil, err
		}
	}
	measured := reading{"time": ready - float64(started.UnixMilli()), "whole": whole - float64(started.UnixMilli())}
	return measured, errors.Join(checkTyping(window, desktop), a.KillAll())
}

func checkTyping(window *windowtest.Window, desktop *windowtest.Desktop) error {
	if err := window.Eval(`addEventListener("input", () => { window.typed = true }, true)`, nil); err != nil {
		return err
	}
	if err := desktop.Type("ok"); err != nil {
		return err
	}
	return window.Await("window.typed")
}
