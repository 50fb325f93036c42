package checkpoint

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"parley/internal/fault"
	"parley/internal/workspace/confine"
	"parley/internal/workspace/git"
	"parley/internal/workspace/listing"
)

const (
	maxTotal = 4 << 30
	// A refusal is remembered for refusalFactor times as long as it took, if it took slowRefusal.
	slowRefusal   = time.Second
	refusalFactor = 30
)

// Take records the folder as it is now.
func (k *Keeper) Take(ctx context.Context, folder string) (id string, err error) {
	s := k.store(folder)
	if err := s.lock(ctx); err != nil {
		return "", err
	}
	defer s.unlock()
	return s.take(ctx)
}

func (s *store) take(ctx context.Context) (string, error) {
	started := time.Now()
	if started.Before(s.refusedUntil) {
		return "", s.refusal
	}
	files, err := s.list(ctx)
	if took := time.Since(started); fault.Is(err, fault.FolderTooLarge) && took > slowRefusal {
		s.refusal, s.refusedUntil = err, started.Add(took*refusalFactor)
		s.remember(s.last)
	}
	if err != nil {
		return "", err
	}
	if !git.Whole(s.dir) {
		if err := git.Init(s.dir, config); err != nil {
			return "", err
		}
		s.last = &snapshot{}
	} else if s.last == nil {
		s.last = s.load()
	}
	next, err := s.advance(ctx, s.last, files, started)
	if fault.Is(err, fault.GitFailed) && s.last.ID != "" { // The last checkpoint's objects may be damaged.
		next, err = s.advance(ctx, &snapshot{}, files, started)
	}
	if err != nil {
		return "", err
	}
	s.save(next)
	s.remember(next)
	return next.ID, nil
}

func (s *store) list(ctx context.Context) ([]listing.File, error) {
	files, err := listing.Files(ctx, s.folder)
	if err != nil {
		return nil, err
	}
	if own, err := filepath.Rel(s.folder, filepath.Dir(s.dir)); err == nil && filepath.IsLocal(own) {
		own = filepath.ToSlash(own) + "/"
		files = slices.DeleteFunc(files, func(file listing.File) bool { return strings.HasPrefix(file.Path, own) })
	}
	var total int64
	for _, file := range files {
		if file.Size <= confine.MaxSize {
			total += file.Size
		}
	}
	if total > maxTotal {
		return nil, listing.TooLarge(s.folder, "its files take more than 4 GB")
	}
	return files, nil
}

// advance starts no process if nothing has changed.
func (s *store) advance(ctx context.Context, last *snapshot, files []listing.File, now time.Time) (*snapshot, error) {
	root, err := os.OpenRoot(s.folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	u := update{root: root, last: last, next: &snapshot{ID: last.ID, unsaved: last.unsaved, Entries: make([]entry, 0, len(files))}}
	u.compare(files, now)
	u.keepIgnored(s.folder)
	if len(u.changed)+len(u.gone) > 0 || last.ID == "" {
		err = u.record(ctx, s.git)
	}
	return u.next, err
}

// update leads from one snapshot to the next.
type update struct {
	root       *os.Root
	last, next *snapshot
	// changed are positions in next.
	changed []int
	gone    []string
}

func (u *update) compare(files []listing.File, now time.Time) {
	rest := u.last.Entries
	for _, file := range files {
		for ; len(rest) > 0 && rest[0].Path < file.Path; rest = rest[1:] {
			u.gone = append(u.gone, rest[0].Path)
		}
		fresh, same := newEntry(file, now), false
		if len(rest) > 0 && rest[0].Path == file.Path {
			same, rest = u.carry(rest[0], &fresh), rest[1:]
		} else if confine.Guarded(file.Path) {
			continue
		}
		if !same {
			u.changed = append(u.changed, len(u.next.Entries))
		}
		u.next.Entries = append(u.next.Entries, fresh)
	}
	for _, old := range rest {
		u.gone = append(u.gone, old.Path)
	}
}

// carry reports whether a file is as it was, and if so gives fresh its sum.
func (u *update) carry(old entry, fresh *entry) bool {
	fresh.Sum = old.Sum
	switch {
	case old.LeftOut || fresh.LeftOut:
		return old.LeftOut == fresh.LeftOut
	case old.Stamp == fresh.Stamp && !old.Recent:
		return true
	case old.Mode != fresh.Mode || old.Size != fresh.Size:
		return false
	}
	u.next.unsaved++
	content, err := fresh.read(u.root)
	return err == nil && sum(content) == old.Sum
}

// keepIgnored marks as left out, rather than deleted, the files that are no longer listed but still exist.
func (u *update) keepIgnored(folder string) {
	ignored, _ := listing.Examine(folder, u.gone)
	if len(ignored) == 0 {
		return
	}
	// Where case does not count, a renamed file still answers to its old name.
	renamed, changed, kept := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, at := range u.changed {
		path := u.next.Entries[at].Path
		changed[path], renamed[strings.ToLower(path)] = true, true
	}
	for _, file := range ignored {
		if !renamed[strings.ToLower(file.Path)] {
			old, _ := u.last.find(file.Path)
			kept[file.Path], changed[file.Path] = true, !old.LeftOut
			u.next.Entries = append(u.next.Entries, entry{File: file, LeftOut: true})
		}
	}
	slices.SortFunc(u.next.Entries, byPath)
	u.gone, u.changed = slices.DeleteFunc(u.gone, func(path string) bool { return kept[path] }), nil
	for at, e := range u.next.Entries {
		if changed[e.Path] {
			u.changed = append(u.changed, at)
		}
	}
}
