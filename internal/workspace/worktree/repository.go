// Package worktree works in the user's own repository, with their configuration
// and hooks: it makes, merges and removes worktrees, and commits.
package worktree

import (
	"context"
	"path/filepath"
	"strings"
	"sync"

	"parley/internal/fault"
	"parley/internal/workspace"
	"parley/internal/workspace/git"
)

const heads = "refs/heads/"

// changing has a mutex for each repository, since git fails rather than waits for its own locks.
var changing sync.Map

// repository is the one that a project's folder is in.
type repository struct {
	git.Runner
	// top is the root of the checkout, and prefix the folder within it: empty, or ending in a slash.
	top, prefix string
	common      string
}

// Describe says whether a folder is in a repository, and what branches that has.
func Describe(ctx context.Context, folder string) (workspace.Repository, error) {
	described := workspace.Repository{Branches: []string{}}
	r, err := open(ctx, folder)
	if fault.Is(err, fault.NotARepository) {
		return described, nil
	} else if err != nil {
		return described, err
	}
	branches, err := r.Text(ctx, "for-each-ref", "--sort=-committerdate", "--format=%(refname:lstrip=2)", heads)
	described.IsRepository, described.Branch = true, r.branch(ctx)
	described.Branches = append(described.Branches, lines(branches)...)
	return described, err
}

func open(ctx context.Context, folder string) (repository, error) {
	r := repository{Runner: git.In(folder)}
	if err := git.CheckFolder(folder); err != nil {
		return r, err
	}
	if git.Top(resolved(folder)) == "" {
		return r, notARepository(folder)
	}
	inEnglish := git.Runner{Folder: folder, Env: []string{"LC_ALL=C"}}
	places, err := inEnglish.Text(ctx, "rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir", "--show-prefix")
	if err != nil && strings.Contains(err.Error(), "not a git repository") {
		return r, notARepository(folder)
	}
	r.top, places, _ = strings.Cut(places, "\n")
	r.common, r.prefix, _ = strings.Cut(places, "\n")
	r.top = filepath.Clean(r.top)
	return r, err
}

func notARepository(folder string) error {
	return fault.New(fault.NotARepository, "%s is not in a git repository. Run `git init` there and commit, or work in the folder itself.", folder).
		With("path", folder)
}

func (r repository) lock() (unlock func()) {
	stored, _ := changing.LoadOrStore(r.common, &sync.Mutex{})
	mu := stored.(*sync.Mutex)
	mu.Lock()
	return mu.Unlock
}

func (r repository) branch(ctx context.Context) string {
	name, _ := r.Text(ctx, "branch", "--show-current")
	return name
}

// commit returns the id that a revision names, or "".
func (r repository) commit(ctx context.Context, revision string) string {
	id, err := r.Text(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if err != nil || strings.HasPrefix(id, "^") {
		return ""
	}
	return id
}

// status is what a checkout has not committed. Paths are from its root.
type status struct {
	changed, untracked, ignored []string
	// Of those changed, staged are in the index, and conflicted wait to be settled.
	staged, conflicted []string
}

func statusOf(ctx context.Context, folder string, options ...string) (s status, err error) {
	entries, err := git.In(folder).List(ctx, nil,
		append([]string{"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=none"}, options...)...)
	for _, entry := range entries {
		switch state, path := entry[:min(3, len(entry))], entry[min(3, len(entry)):]; state {
		case "?? ":
			s.untracked = append(s.untracked, path)
		case "!! ":
			s.ignored = append(s.ignored, path)
		case "DD ", "AU ", "UD ", "UA ", "DU ", "AA ", "UU ":
			s.changed, s.conflicted = append(s.changed, path), append(s.conflicted, path)
		default:
			s.changed = append(s.changed, path)
			if !strings.HasPrefix(state, " ") {
				s.staged = append(s.staged, path)
			}
		}
	}
	return s, err
}

func (s status) files() []string { return append(append([]string{}, s.changed...), s.untracked...) }

func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

func set(names []string) map[string]bool {
	members := make(map[string]bool, len(names))
	for _, name := range names {
		members[name] = true
	}
	return members
}

// resolved follows the links in as much of a path as exists.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	} else if filepath.Dir(path) == path {
		return path
	}
	return filepath.Join(resolved(filepath.Dir(path)), filepath.Base(path))
}

func inside(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}
