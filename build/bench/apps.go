//go:build linux

package main

import (
	"errors"
	"os"
	"path/filepath"

	"parley/internal/windowtest"
)

// app is a program with a window, set up in a sandbox of its own.
type app struct {
	*windowtest.Sandbox
	// server, if any, is started at the same moment as window. Each is a program and its arguments.
	server, window []string
	// composer selects the text box once it takes typing.
	composer string
	// outlined is true if that box is painted before the rest of the view.
	outlined bool
}

func (a *app) startServer() error {
	if a.server == nil {
		return nil
	}
	_, err := a.Start(a.Command(a.server[0], a.server[1:]...))
	return err
}

func (a *app) open(desktop *windowtest.Desktop) (*windowtest.Window, error) {
	if err := a.startServer(); err != nil {
		return nil, err
	}
	return desktop.Open(a.Sandbox, a.window[0], a.window[1:]...)
}

// windowedApps returns Parley with its million items, the empty window, and OpenCode with no history.
func (l *lab) windowedApps() ([]*app, error) {
	parley, parleyErr := l.parleyApp(true)
	sandbox, sandboxErr := l.sandbox()
	empty := &app{Sandbox: sandbox, window: []string{filepath.Join(l.windows, "emptywindow")}, composer: "textarea:focus"}
	openCode, openCodeErr := l.openCodeApp()
	return []*app{parley, empty, &openCode.app}, errors.Join(parleyErr, sandboxErr, openCodeErr)
}

func (l *lab) parleyCommand() string { return filepath.Join(l.parley, "parley") }

// parleyApp is connected to the scripted model, and its runtime is not running.
func (l *lab) parleyApp(withHistory bool) (*app, error) {
	if withHistory {
		return l.parleyWith(alike)
	}
	return l.parleyWith(stock{})
}

func (l *lab) parleyWith(history stock) (*app, error) {
	sandbox, err := l.sandbox()
	if err != nil {
		return nil, err
	}
	if history.name != "" {
		if err := errors.Join(sandbox.Paths().Create(), history.copyTo(l.database, sandbox.Paths())); err != nil {
			return nil, err
		}
	}
	if _, err := sandbox.Output(l.parleyCommand(), "provider", "add", "mock", "--kind", "compatible", "--url", l.modelURL); err != nil {
		return nil, err
	}
	parley := &app{Sandbox: sandbox, window: []string{filepath.Join(l.parley, "parley-desktop")}, composer: "textarea:focus", outlined: true}
	return parley, l.quitParley(parley)
}

func (l *lab) quitParley(parley *app) error {
	if _, err := parley.Output(l.parleyCommand(), "quit"); err != nil {
		return err
	}
	return windowtest.Eventually("Parley to quit", func() bool { return len(parley.Processes()) == 0 })
}

func writeFile(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o600)
}
