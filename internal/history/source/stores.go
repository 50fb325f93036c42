package source

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"parley/internal/history"
	"parley/internal/timeline"
)

// stores is the scan of a source whose stores overlap. The first to hold a conversation wins.
type stores struct {
	ctx    context.Context
	report func(history.Found)
	seen   map[string]bool
	failed []error
}

func newStores(ctx context.Context, report func(history.Found)) *stores {
	return &stores{ctx: ctx, report: report, seen: map[string]bool{}}
}

func (s *stores) add(found history.Found) {
	if !s.seen[found.ID] {
		s.seen[found.ID] = true
		s.report(found)
	}
}

// note keeps the error of a store that is there, so that the others are still scanned.
func (s *stores) note(err error) {
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.failed = append(s.failed, err)
	}
}

func (s *stores) glob(root string, patterns ...string) []string {
	paths, err := glob(root, patterns...)
	s.note(err)
	return paths
}

func (s *stores) err() error { return cmp.Or(s.ctx.Err(), errors.Join(s.failed...)) }

// addFrom reports one of the conversations in a database. It is read now only if it has no title.
func (s *stores) addFrom(db *database, found history.Found, read func(*database, *history.Transcript) error) {
	if s.seen[found.ID] || found.Messages == 0 {
		return
	}
	if found.Title = titleOf(found.Title); found.Title == "" {
		found.Messages = 0
		if survey(&found, func(into *history.Transcript) error { return read(db, into) }) != nil || found.Messages == 0 {
			return
		}
	}
	if db.err != nil {
		return
	}
	if info, err := os.Stat(found.Path); err == nil {
		found.StartedAt = cmp.Or(found.StartedAt, found.UpdatedAt, timeline.Time(info.ModTime().UnixMilli()))
	}
	// A part of a record would keep all of it in memory.
	found.Parent, found.Call, found.Folder = strings.Clone(found.Parent), strings.Clone(found.Call), strings.Clone(found.Folder)
	found.UpdatedAt = max(found.UpdatedAt, found.StartedAt)
	found.Read = func(ctx context.Context, into *history.Transcript) error {
		return inDatabase(ctx, found.Path, func(db *database) error { return read(db, into) })
	}
	s.add(found)
}

// folderOfURI returns the path that a file URI names, and nothing for a folder on another machine.
func folderOfURI(uri string) string {
	address, err := url.Parse(uri)
	if err != nil || address.Scheme != "file" {
		return ""
	}
	if path := address.Path; len(path) > 2 && path[2] == ':' {
		return strings.ReplaceAll(path[1:], "/", `\`)
	} else if address.Host != "" && address.Host != "localhost" {
		return `\\` + address.Host + strings.ReplaceAll(path, "/", `\`)
	}
	return address.Path
}

// inHome expands a leading tilde.
func inHome(home history.Home, path string) string {
	if path == "~" || strings.HasPrefix(path, "~/") {
		return filepath.Join(home.Dir, path[1:])
	}
	return path
}

// stemOf returns a file's name without its extension.
func stemOf(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
