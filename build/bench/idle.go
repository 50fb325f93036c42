//go:build linux

package main

import (
	"errors"
	"fmt"
	"time"

	"parley/internal/windowtest"
)

const (
	idleRounds = 3
	settleTime = 20 * time.Second
	idleTime   = 10 * time.Second
)

// measureIdle runs the three at once, as they do not compete while idle. Each
// has a desktop of its own, so that each has the focus, and none is inspected.
func measureIdle(l *lab) ([]row, error) {
	apps, err := l.windowedApps()
	if err != nil {
		return nil, err
	}
	for _, a := range apps {
		desktop, err := l.desktop()
		if err != nil {
			return nil, err
		}
		// This shows that the window works, and leaves first-run work behind.
		if _, err := launch(a, desktop); err != nil {
			return nil, err
		}
	}
	all := make([]runs, len(apps))
	for range idleRounds {
		readings, err := idle(apps)
		if err != nil {
			return nil, err
		}
		for i, measured := range readings {
			all[i] = append(all[i], measured)
		}
	}
	const memory = "idle anonymous memory, all processes"
	return []row{
		{memory, "MiB", all[0].of("memory"), "empty Wails window", all[1].of("memory"), plus(80, "MiB")},
		{memory, "MiB", all[0].of("memory"), "OpenCode's server and web UI", all[2].of("memory"), oneIn(3)},
		{"idle CPU, all processes", "%", all[0].of("cpu"), "empty Wails window", all[1].of("cpu"), atMost(0.2, "%")},
	}, nil
}

func idle(apps []*app) ([]reading, error) {
	var windows []*windowtest.Job
	for _, a := range apps {
		window, err := a.Start(a.Command(a.window[0], a.window[1:]...))
		if err := errors.Join(err, a.startServer()); err != nil {
			return nil, err
		}
		windows = append(windows, window)
	}
	time.Sleep(settleTime)
	var before []time.Duration
	for _, a := range apps {
		before = append(before, cpuOf(a.Sandbox))
	}
	time.Sleep(idleTime)
	var readings []reading
	for i, a := range apps {
		measured := reading{"cpu": 100 * float64(cpuOf(a.Sandbox)-before[i]) / float64(idleTime)}
		for _, p := range a.Processes() {
			measured["memory"] += mebibytes(p.AnonymousMemory())
		}
		readings = append(readings, measured)
	}
	for i, a := range apps {
		select {
		case <-windows[i].Ended():
			return nil, fmt.Errorf("%s ended by itself\n%s", a.window[0], a.Log())
		default:
		}
		if err := a.KillAll(); err != nil {
			return nil, err
		}
	}
	return readings, nil
}
