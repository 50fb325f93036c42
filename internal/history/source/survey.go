package source

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"parley/internal/history"
	"parley/internal/timeline"
)

// scanFiles looks at the files side by side, and reports the conversations in which something was said.
// Of those with one ID it reports the latest, or else the first. Look gets a Found with the file's path,
// stamp and time, fills it in, and returns any more that the file holds.
func scanFiles(ctx context.Context, paths []string, report func(history.Found), look func(*history.Found) ([]history.Found, error)) error {
	held := make([][]history.Found, len(paths))
	var group errgroup.Group
	group.SetLimit(min(4, runtime.GOMAXPROCS(0)))
	for i, path := range paths {
		group.Go(func() error {
			if ctx.Err() == nil {
				held[i] = lookAt(path, look)
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	var all []history.Found
	places := map[string]int{}
	for _, some := range held {
		for _, found := range some {
			if at, seen := places[found.ID]; !seen {
				places[found.ID], all = len(all), append(all, found)
			} else if found.Problem == nil && (found.UpdatedAt > all[at].UpdatedAt || all[at].Problem != nil) {
				all[at] = found
			}
		}
	}
	for _, found := range all {
		report(found)
	}
	return nil
}

func lookAt(path string, look func(*history.Found) ([]history.Found, error)) []history.Found {
	found := history.Found{Path: path}
	var more []history.Found
	var modified timeline.Time
	info, err := os.Stat(path)
	if err == nil {
		found.Stamp, modified = history.StampOf(info), timeline.Time(info.ModTime().UnixMilli())
		more, err = look(&found)
	}
	if err == nil && found.Messages == 0 {
		err = checkEncoding(path)
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errNotFile) || err == nil && found.Messages == 0 {
		return nil
	}
	if err != nil {
		found.Problem, found.Title = err, cmp.Or(found.Title, filepath.Base(path))
		found.Read = func(context.Context, *history.Transcript) error { return err }
	}
	all := append([]history.Found{found}, more...)
	for i := range all {
		f := &all[i]
		// A part of a record would keep all of it in memory.
		f.ID, f.Parent, f.Call, f.Folder = strings.Clone(cmp.Or(f.ID, path)), strings.Clone(f.Parent), strings.Clone(f.Call), strings.Clone(f.Folder)
		f.StartedAt = cmp.Or(f.StartedAt, f.UpdatedAt, modified)
		f.UpdatedAt = max(f.StartedAt, cmp.Or(f.UpdatedAt, modified))
	}
	return all
}

// tally works out a conversation's count, times and first words from what was said in it.
type tally struct {
	messages       int
	first, last    timeline.Time
	words, command string
	answered       bool
}

func (t *tally) time(at timeline.Time) { t.first, t.last = cmp.Or(t.first, at), max(t.last, at) }

// user counts a prompt. A command names the conversation only if the agent answered it, unlike /clear or /model.
func (t *tally) user(text string) {
	if t.messages++; t.words != "" {
		return
	}
	if name, _, _ := strings.Cut(text, " "); strings.HasPrefix(name, "!") || strings.LastIndex(name, "/") == 0 {
		t.command = titleOf(text)
	} else {
		t.words = titleOf(text)
	}
}

// agent notes that the agent did something, and counts it if it was an answer.
func (t *tally) agent(spoke bool) {
	if t.answered, t.words = true, cmp.Or(t.words, t.command); spoke {
		t.messages++
	}
}

// fill completes a Found, keeping the title and start that its source gave.
func (t *tally) fill(found *history.Found) {
	if t.answered || t.words != "" {
		found.Messages = t.messages
	}
	if found.Title = titleOf(found.Title, t.words); found.Title == "" && found.Parent != "" {
		found.Title = filepath.Base(found.ID)
	}
	found.StartedAt, found.UpdatedAt = cmp.Or(found.StartedAt, t.first), max(found.UpdatedAt, t.last)
}

// survey completes a Found by reading it and keeping nothing. Read may set its other fields meanwhile.
func survey(found *history.Found, read func(*history.Transcript) error) error {
	var t tally
	into := &history.Transcript{Brief: true, Emit: func(turn history.Turn) {
		t.time(turn.StartedAt)
		t.time(turn.EndedAt)
		for _, item := range turn.Items {
			if item.Kind != timeline.User {
				t.agent(item.Kind == timeline.Assistant)
			} else if item.Text != "" {
				t.user(item.Text)
			}
		}
	}}
	err := read(into)
	into.End()
	t.fill(found)
	return err
}

// reader reads the conversation at found.Path, and notes in found what its records say about it.
type reader func(ctx context.Context, found *history.Found, into *history.Transcript) error

// scanWith is scanFiles for files that each hold one conversation, and have no quicker way to be counted.
func scanWith(ctx context.Context, paths []string, report func(history.Found), read reader) error {
	return scanFiles(ctx, paths, report, func(found *history.Found) ([]history.Found, error) {
		return nil, lookWith(ctx, found, read)
	})
}

// lookWith gives a Found its Read, and completes it by one reading.
func lookWith(ctx context.Context, found *history.Found, read reader) error {
	known := *found
	found.Read = func(ctx context.Context, into *history.Transcript) error {
		again := known
		return read(ctx, &again, into)
	}
	return survey(found, func(into *history.Transcript) error { return read(ctx, found, into) })
}

// stem returns a file's name up to its first extension of JSON's.
func stem(path string) string {
	name, _, _ := strings.Cut(filepath.Base(path), ".json")
	return name
}
