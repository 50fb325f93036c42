//go:build linux

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"parley/internal/protocol"
	"parley/internal/windowtest"
)

const (
	diffLines = 20_000
	diffView  = "[data-diff]"
	diffFile  = "long.go"
)

// jumpAbout goes to 40 places all over the diff, as clicks on the scroll bar would.
var jumpAbout = `(async view => {
	for (let jump = 1; jump <= 40; jump++) {
		view.scrollTop = view.scrollHeight * (window.place = ((window.place ?? 0) + 0.618034) % 1);
		await new Promise(done => setTimeout(done, 100));
	}
})(` + windowtest.Element(diffView) + ")"

func measureDiff(l *lab) ([]row, error) {
	c, err := l.openCoder()
	if err != nil {
		return nil, err
	}
	if err := c.showLongDiff(); err != nil {
		return nil, err
	}
	all, err := interleave(0, 5, c.wheelThroughDiff, func() (reading, error) {
		return c.watch(func() error { return c.page.Eval(jumpAbout, nil) })
	})
	if err != nil {
		return nil, err
	}
	return []row{
		{"the longest frame in a 20,000-line diff, over 150 notches of the wheel", "ms", all[0].of("frame"), "", nil, atMost(50, "ms")},
		{"the page's main-thread CPU meanwhile", "ms", all[0].of("cpu"), "", nil, target{}},
		{"the longest frame in it over 40 jumps", "ms", all[1].of("frame"), "", nil, atMost(50, "ms")},
		{"the page's main-thread CPU meanwhile", "ms", all[1].of("cpu"), "", nil, target{}},
	}, nil
}

func (c *coder) showLongDiff() error {
	before, after, err := twoVersions()
	path := filepath.Join(c.WorkDir(), diffFile)
	if err := errors.Join(err, writeFile(path, before)); err != nil {
		return err
	}
	id, err := c.begin()
	if err := errors.Join(err, writeFile(path, after)); err != nil {
		return err
	}
	scope := protocol.Scope{Conversation: id}
	set, err := c.client.Changes.List(scope)
	if err != nil {
		return err
	}
	diff, err := c.client.Changes.Patch(protocol.FileChange{Scope: scope, Before: set.Before, After: set.After, Path: diffFile})
	if lines := strings.Count(diff.Patch, "\n"); err != nil || lines < diffLines {
		return errors.Join(fmt.Errorf("the diff has %d lines, not %d", lines, diffLines), err)
	}
	return errors.Join(c.page.Click(`button[aria-label="Changes"]`, windowtest.LeftButton),
		c.page.Await(windowtest.Element(diffView+" .md-keyword")), c.page.Hover(diffView))
}

// twoVersions deals out Parley's own source, so that no stretch repeats: of ten lines, six stay, two go and two come.
func twoVersions() (before, after string, err error) {
	var source, older, newer strings.Builder
	err = filepath.WalkDir("internal", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		content, err := os.ReadFile(path)
		source.Write(content)
		return err
	})
	// Git finds some of the lines that go among those that come, which shortens the diff.
	const spare = 1000
	lines := strings.SplitAfter(source.String(), "\n")
	for i, line := range lines[:min(len(lines), diffLines+spare)] {
		if i%10 < 8 {
			older.WriteString(line)
		}
		if i%10 < 6 || i%10 >= 8 {
			newer.WriteString(line)
		}
	}
	return older.String(), newer.String(), err
}

func (c *coder) wheelThroughDiff() (reading, error) {
	const notches, gap = 150, 20 * time.Millisecond
	top := windowtest.Element(diffView) + ".scrollTop"
	var from float64
	if err := c.page.Eval(top, &from); err != nil {
		return nil, err
	}
	measured, err := c.watch(func() error { return c.desktop.WheelDown(notches, gap) })
	return measured, errors.Join(err, c.page.Await(fmt.Sprintf("%s > %f", top, from)))
}
