//go:build linux

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"parley/internal/client"
	"parley/internal/history"
	"parley/internal/protocol"
)

const sendInterval = 500 * time.Millisecond

func measureImport(l *lab) ([]row, error) {
	dir, err := claudeHistory(filepath.Dir(l.database))
	if err != nil {
		return nil, err
	}
	all, err := interleave(0, 3, timed(func() error { return decodeAll(dir) }), func() (reading, error) { return l.importOnce(dir) })
	if err != nil {
		return nil, err
	}
	decoded, imported := all[0].of("time"), all[1]
	return []row{
		{"importing 1 GB of Claude Code history, index included", "ms", imported.of("time"), "`encoding/json` into `any`, one core", decoded, times(2)},
		{"the runtime's peak memory meanwhile", "MiB", imported.of("memory"), "", nil, atMost(300, "MiB")},
		{"scanning it", "ms", imported.of("scan"), "importing it", imported.of("time"), oneIn(10)},
		{"the slowest acknowledgement of a message sent during the import", "ms", imported.of("send"), "", nil, atMost(100, "ms")},
	}, nil
}

func decodeAll(dir string) error {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		unread := history.Lines(context.Background(), file, func(line []byte) bool {
			var value any
			err = json.Unmarshal(line, &value)
			return err == nil
		})
		return errors.Join(err, unread)
	})
}

// importOnce scans, then imports into an empty database while it sends a message now and then.
func (l *lab) importOnce(dir string) (_ reading, err error) {
	parley, err := l.parleyApp(false)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, parley.Close()) }()
	parley.Setenv("CLAUDE_CONFIG_DIR=" + dir)
	if _, err := parley.Output(l.parleyCommand(), "search", "start"); err != nil {
		return nil, err
	}
	c := client.New(client.Options{Paths: parley.Paths(), Program: l.parleyCommand()})
	defer c.Close()
	scan, err := parley.timeCommand(l.parleyCommand(), "import", "--dry-run")()
	if err != nil {
		return nil, err
	}
	var output []byte
	var measured reading
	ended := make(chan error, 1)
	go func() {
		var err error
		measured, err = timed(func() (err error) {
			output, err = parley.Command(l.parleyCommand(), "import", "--json").Output()
			return err
		})()
		ended <- err
	}()
	slowest, err := sendUntil(c, ended)
	if err != nil {
		return nil, err
	}
	var counts protocol.ImportCounts
	page, err := c.Search.Query(protocol.Query{Text: "快取"})
	if err := errors.Join(err, json.Unmarshal(output, &counts)); err != nil {
		return nil, err
	} else if counts.Imported == 0 || page.Partial || len(page.Hits) == 0 {
		return nil, fmt.Errorf("the import gave %+v, and a search then %d hits (partial: %t)", counts, len(page.Hits), page.Partial)
	}
	measured["scan"], measured["send"] = scan["time"], slowest
	for _, p := range parley.Processes() {
		measured["memory"] += mebibytes(p.PeakMemory())
	}
	return measured, nil
}

func sendUntil(c *client.Client, ended <-chan error) (slowest float64, err error) {
	for {
		select {
		case err := <-ended:
			return slowest, err
		case <-time.After(sendInterval):
			started := time.Now()
			if _, err := c.Conversations.Send(protocol.Send{Text: askForLine}); err != nil {
				return 0, err
			}
			slowest = max(slowest, milliseconds(time.Since(started)))
		}
	}
}
