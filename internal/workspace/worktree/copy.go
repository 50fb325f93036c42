package worktree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"parley/internal/workspace/confine"
)

var globEscapes = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`)

// copyIgnored copies the files of the project that match a pattern and are ignored.
func (r repository) copyIgnored(ctx context.Context, into string, patterns []string) error {
	var options []string
	for _, pattern := range patterns {
		if pattern = strings.TrimSpace(pattern); pattern != "" && !strings.HasPrefix(pattern, "#") {
			options = append(options, "--exclude="+r.fromTop(pattern))
		}
	}
	if options == nil {
		return nil
	}
	matching, err := r.List(ctx, nil, append([]string{"ls-files", "-z", "--others", "--ignored"}, options...)...)
	if err != nil {
		return err
	}
	untracked, err := r.List(ctx, nil, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(into)
	if err != nil {
		return err
	}
	defer root.Close()
	notIgnored := set(untracked)
	for _, name := range matching {
		if ctx.Err() != nil {
			return ctx.Err()
		} else if notIgnored[name] {
			continue
		}
		if err := copyFile(filepath.Join(r.Folder, name), root, name); err != nil {
			return setupFailed(fmt.Sprintf("copy %s: %v", name, err))
		}
	}
	return nil
}

// fromTop anchors at the project's folder a pattern that git would anchor at the repository's.
func (r repository) fromTop(pattern string) string {
	if rest, negated := strings.CutPrefix(pattern, "!"); negated {
		return "!" + r.fromTop(rest)
	} else if !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
		return pattern
	}
	return "/" + globEscapes.Replace(r.prefix) + strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
}

// copyFile leaves alone a file that the base has.
func copyFile(from string, root *os.Root, name string) error {
	if _, err := root.Lstat(name); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if target, err := os.Readlink(from); err == nil {
		return confine.Link(root, name, target)
	}
	info, err := os.Lstat(from)
	if err != nil || !info.Mode().IsRegular() {
		return err
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	copied, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, source)
	return cmp.Or(err, copied.Close())
}
