//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"parley/internal/workspace/checkpoint"
	"parley/internal/workspace/finder"
	"parley/internal/workspace/git"
)

const (
	checkpointFiles = 50_000
	findFiles       = 100_000
	typedQuery      = "pkg42handler7"
)

// measureCheckpoint calls the packages in this process, since no command does only that.
func measureCheckpoint(l *lab) ([]row, error) {
	scratch, err := os.MkdirTemp("", "parley-bench-")
	if err != nil {
		return nil, err
	}
	l.later(func() error { return os.RemoveAll(scratch) })
	ctx, folder := context.Background(), filepath.Join(scratch, "project")
	for name, value := range map[string]string{"HOME": scratch, "XDG_CONFIG_HOME": scratch, "GIT_CONFIG_NOSYSTEM": "1"} {
		defer setEnv(name, value)()
	}
	// With its optional lock, git status keeps the index fresh, as it does for a user.
	repository := git.Runner{Folder: folder, Env: []string{"GIT_OPTIONAL_LOCKS=1"}}
	if err := errors.Join(writeSources(folder, 0, checkpointFiles), repository.Do(ctx, "init"), repository.Do(ctx, "add", "--all"),
		repository.Do(ctx, "-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", "commit", "--quiet", "--message=First")); err != nil {
		return nil, err
	}
	keeper := checkpoint.New(filepath.Join(scratch, "checkpoints"))
	take := stopwatch(func() error { _, err := keeper.Take(ctx, folder); return err })
	first, err := take()
	if err != nil {
		return nil, err
	}
	takes, err := interleave(2, 15,
		func() (reading, error) { return nil, changeSources(folder) }, take,
		stopwatch(func() error { return repository.Do(ctx, "status") }))
	if err := errors.Join(err, writeSources(folder, checkpointFiles, findFiles)); err != nil {
		return nil, err
	}
	files, letters := finder.New(), 0
	keystrokes, err := interleave(1, 5*len(typedQuery), stopwatch(func() error {
		letters = letters%len(typedQuery) + 1
		_, err := files.Find(ctx, folder, typedQuery[:letters], 50)
		return err
	}))
	if err != nil {
		return nil, err
	}
	return []row{
		{"a checkpoint of 50,000 files, five changed", "ms", takes[1].of("time"), "`git status`", takes[2].of("time"), times(2)},
		{"the first checkpoint of them", "ms", runs{first}.of("time"), "", nil, target{}},
		{"a keystroke after `@`, among 100,000 files", "ms", keystrokes[0].of("time"), "", nil, atMost(16, "ms")},
	}, nil
}

func setEnv(name, value string) (undo func()) {
	old, had := os.LookupEnv(name)
	_ = os.Setenv(name, value)
	return func() {
		if _ = os.Unsetenv(name); had {
			_ = os.Setenv(name, old)
		}
	}
}

func stopwatch(work func() error) func() (reading, error) {
	return func() (reading, error) {
		started := time.Now()
		err := work()
		return reading{"time": milliseconds(time.Since(started))}, err
	}
}

// sourcePath puts twenty files in each folder.
func sourcePath(folder string, n int) string {
	names := []string{"handler", "model", "view", "service", "helper"}
	return filepath.Join(folder, fmt.Sprintf("src/pkg%d/part%d/%s%d.go", n/1000, n/20%50, names[n%len(names)], n))
}

func writeSources(folder string, from, to int) error {
	for n := from; n < to; n++ {
		path := sourcePath(folder, n)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(strings.Repeat(fmt.Sprintln("line", n), 50)), 0o644)); err != nil {
			return err
		}
	}
	return nil
}

func changeSources(folder string) (err error) {
	for n := 0; n < checkpointFiles; n += checkpointFiles / 5 {
		err = errors.Join(err, os.WriteFile(sourcePath(folder, n), []byte(time.Now().String()), 0o644))
	}
	return err
}
