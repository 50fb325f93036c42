// Package listing lists a folder's files as git sees them, whether it is a repository or not.
package listing

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/workspace/git"
)

const (
	// MaxFiles is the most that a folder may have, not counting ignored ones.
	MaxFiles = 250_000
	patience = 20 * time.Second
	// noMonitor keeps git from running the hook that reports changed files.
	noMonitor = "core.fsmonitor=false"
)

// File is a regular file or a link.
type File struct {
	// Path is relative, with slashes.
	Path string
	Stamp
}

// Stamp changes when a file does, unless that happens within one tick of the file system's clock.
type Stamp struct {
	Mode fs.FileMode
	Size int64
	// Modified and Changed are the times of its content and its metadata, in nanoseconds.
	Modified, Changed int64
	Inode             uint64
}

// Files returns, sorted by path, those that are tracked or not ignored, also in
// nested repositories. It follows no link, and neither writes to a repository nor runs its hooks.
func Files(ctx context.Context, folder string) ([]File, error) {
	if err := git.CheckFolder(folder); err != nil {
		return nil, err
	}
	resolved, err := filepath.EvalSymlinks(folder)
	if err != nil {
		return nil, err
	} else if paths.HoldsHome(resolved) {
		return nil, TooLarge(folder, "it holds your whole home folder")
	}
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	files, err := collect(limited, resolved, MaxFiles)
	if errors.Is(err, errTooMany) {
		return nil, TooLarge(folder, "it has more than 250,000 files")
	} else if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return nil, TooLarge(folder, "its files could not be listed in "+patience.String())
	}
	return files, err
}

// TooLarge is the fault for a folder that is past a limit.
func TooLarge(folder, reason string) error {
	return fault.New(fault.FolderTooLarge, "The folder %s is too large: %s. Choose a folder within it, or name its large parts in a .gitignore.", folder, reason).
		With("path", folder)
}

var errTooMany = errors.New("too many files")

func collect(ctx context.Context, folder string, room int) ([]File, error) {
	names, err := candidates(ctx, folder)
	if err != nil {
		return nil, err
	} else if len(names) > room {
		return nil, errTooMany
	}
	slices.Sort(names)
	files, folders := Examine(folder, slices.Compact(names))
	for _, name := range folders {
		nested := filepath.Join(folder, name)
		if git.Top(nested) != nested {
			continue
		}
		inner, err := collect(ctx, nested, room-len(files))
		if err != nil && !fault.Is(err, fault.FolderMissing) {
			return nil, err
		}
		for _, file := range inner {
			files = append(files, File{name + "/" + file.Path, file.Stamp})
		}
	}
	if len(folders) > 0 {
		slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	}
	return slices.CompactFunc(files, func(a, b File) bool { return a.Path == b.Path }), nil
}

// candidates returns files that may be gone, and nested repositories.
func candidates(ctx context.Context, folder string) (names []string, err error) {
	ask := func(r git.Runner) (err error) {
		names, err = r.List(ctx, nil, "-c", noMonitor, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
		return err
	}
	// A repository that is broken, or that ignores this whole folder, has no say.
	if top := git.Top(folder); top != "" {
		if err := ask(git.In(folder)); err == nil && (len(names) > 0 || top == folder || !ignored(ctx, folder)) {
			return names, nil
		}
	}
	if err = git.Plain(folder, ask); fault.Is(err, fault.GitMissing) {
		return walk(ctx, folder)
	}
	return names, err
}

func ignored(ctx context.Context, folder string) bool {
	return git.In(filepath.Dir(folder)).Do(ctx, "-c", noMonitor, "check-ignore", "--quiet", "--no-index", "--", "./"+filepath.Base(folder)) == nil
}

// walk stands in for git where there is none. It reads no ignore file, and so leaves out what most of them name.
func walk(ctx context.Context, folder string) (names []string, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == ".":
		case len(names) > MaxFiles:
			return errTooMany
		case strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules":
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir():
			names = append(names, path)
		}
		return ctx.Err()
	})
	return names, err
}
