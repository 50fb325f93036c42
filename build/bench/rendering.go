//go:build linux

package main

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"parley/internal/windowtest"
)

func measureRendering(l *lab) ([]row, error) {
	sandbox, err := l.sandbox()
	desktop, desktopErr := l.desktop()
	if err := errors.Join(err, desktopErr); err != nil {
		return nil, err
	}
	pages := l.serve(http.FileServerFS(os.DirFS(l.pages)))
	trial := func(page string) func() (reading, error) {
		return func() (reading, error) {
			window, err := desktop.Open(sandbox, filepath.Join(l.windows, "barewindow"), pages+"/"+page)
			if err != nil {
				return nil, err
			}
			measured, err := stream(window, sandbox)
			return measured, errors.Join(err, sandbox.KillAll())
		}
	}
	all, err := interleave(0, 3, trial("parley.html"), trial("streamdown.html"))
	if err != nil {
		return nil, err
	}
	const baseline = "streamdown"
	return []row{
		{"main-thread CPU to stream a 40 KB answer", "s", all[0].of("main"), baseline, all[1].of("main"), oneIn(3)},
		{"its longest frame", "ms", all[0].of("frame"), baseline, all[1].of("frame"), atMost(50, "ms")},
		{"its CPU in all threads and processes", "s", all[0].of("all"), baseline, all[1].of("all"), target{}},
	}, nil
}

func stream(window *windowtest.Window, sandbox *windowtest.Sandbox) (reading, error) {
	if err := window.Await("window.streamAnswer"); err != nil {
		return nil, err
	}
	processes := sandbox.Processes()
	found := slices.IndexFunc(processes, func(p windowtest.Process) bool { return p.Name() == windowtest.WebProcessName })
	if found < 0 {
		return nil, errors.New("the page has no web process")
	}
	page := processes[found]
	mainBefore, allBefore := page.MainThreadCPU(), cpuOf(sandbox)
	var longestFrame float64
	err := window.Eval("window.streamAnswer()", &longestFrame)
	return reading{
		"main":  (page.MainThreadCPU() - mainBefore).Seconds(),
		"all":   (cpuOf(sandbox) - allBefore).Seconds(),
		"frame": longestFrame,
	}, err
}
