//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

func measureServers(l *lab) ([]row, error) {
	with, withErr := l.parleyApp(true)
	without, withoutErr := l.parleyApp(true)
	desktop, desktopErr := l.desktop()
	if err := errors.Join(withErr, withoutErr, desktopErr); err != nil {
		return nil, err
	}
	var names []string
	for n := range 20 {
		names = append(names, fmt.Sprint(toolServer, n))
	}
	if err := errors.Join(l.addServers(with, names...), l.addServers(without), l.quitParley(with), l.quitParley(without)); err != nil {
		return nil, err
	}
	runtimes, err := interleave(1, 41,
		func() (reading, error) { return l.startRuntime(with) },
		func() (reading, error) { return l.startRuntime(without) })
	if err != nil {
		return nil, err
	}
	windows, err := interleave(1, 15,
		func() (reading, error) { return launch(with, desktop) },
		func() (reading, error) { return launch(without, desktop) })
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(with.Home, startMark)); err == nil {
		return nil, errors.New("an MCP server was started, though no turn needed it")
	}
	return []row{
		{"launch with twenty MCP servers", "ms", windows[0].of("whole"), "with none", windows[1].of("whole"), times(1.05)},
		{"the runtime's start with them", "ms", runtimes[0].of("time"), "with none", runtimes[1].of("time"), times(1.05)},
	}, nil
}

// addServers also adds an agent that may use them all unasked.
func (l *lab) addServers(parley *app, names ...string) error {
	server, err := mcpCommand()
	if err != nil {
		return err
	}
	addAgent := []string{"agent", "add", toolAgent}
	for _, name := range names {
		if _, err := parley.Output(l.parleyCommand(), append([]string{"mcp", "add", name, "--"}, server...)...); err != nil {
			return err
		}
		addAgent = append(addAgent, "--mcp", name, "--allow", name+"__"+toolName)
	}
	_, err = parley.Output(l.parleyCommand(), addAgent...)
	return err
}

// startRuntime times a command that has to start the runtime, and whose answer does not depend on the servers.
func (l *lab) startRuntime(parley *app) (reading, error) {
	measured, err := parley.timeCommand(l.parleyCommand(), "provider", "list")()
	return measured, errors.Join(err, l.quitParley(parley))
}
