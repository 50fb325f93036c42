// Package confine reads and writes files without leaving a folder, even if a
// link is put in the way meanwhile. Its errors are worded for a model.
package confine

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

const (
	maxLinks = 40
	maxPath  = 4096
)

// ErrOutside is wrapped by the error for a path that leads out of the folder.
var ErrOutside = errors.New("outside the workspace")

// Resolve returns where a relative or absolute path leads, relative to root and
// with slashes. Links are followed, also to a file that does not exist yet.
func Resolve(root, path string) (relative string, err error) {
	if len(path) > maxPath {
		return "", fmt.Errorf("the path is longer than %d bytes; give a shorter one", maxPath)
	}
	if root, err = filepath.EvalSymlinks(root); err != nil {
		return "", fmt.Errorf("open the workspace: %w", err)
	}
	links := 0
	resolved, err := follow(within(root, filepath.FromSlash(path)), &links)
	if err != nil {
		return "", fmt.Errorf("find %q: %w", path, err)
	}
	if relative, err = filepath.Rel(root, resolved); err != nil || !filepath.IsLocal(relative) {
		return "", fmt.Errorf("%q is %w; use a path inside %s", path, ErrOutside, root)
	}
	return filepath.ToSlash(relative), nil
}

// within does not clean the path, since ".." after a link leaves the link's target.
func within(folder, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return folder + string(filepath.Separator) + path
}

func follow(path string, links *int) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return resolved, err
	}
	folder, name := filepath.Split(strings.TrimRight(path, string(filepath.Separator)))
	if name == "" {
		return "", err
	}
	if folder, err = follow(folder, links); err != nil {
		return "", err
	}
	path = filepath.Join(folder, name)
	target, err := os.Readlink(path)
	if err != nil {
		return path, nil
	}
	if *links++; *links > maxLinks {
		return "", errors.New("too many links")
	}
	return follow(within(folder, target), links)
}

// Guarded reports whether a path is a .git or lies under one, in any spelling that a file system takes for it.
func Guarded(relative string) bool {
	for name := range strings.FieldsFuncSeq(relative, func(r rune) bool { return r == '/' || r == '\\' }) {
		// NTFS drops a stream's name and final dots and spaces, and HFS+ drops invisible characters.
		name, _, _ = strings.Cut(name, ":")
		name = strings.TrimRight(strings.Map(visible, name), ". ")
		if strings.EqualFold(name, ".git") || strings.EqualFold(name, "git~1") {
			return true
		}
	}
	return false
}

func visible(r rune) rune {
	if unicode.Is(unicode.Cf, r) {
		return -1
	}
	return r
}
