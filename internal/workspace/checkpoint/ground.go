package checkpoint

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// ground is a folder from which some files are about to be deleted.
type ground struct {
	root *os.Root
	// leaving has those files by their paths in lower case.
	leaving map[string][]string
}

func newGround(root *os.Root, changes []change) ground {
	g := ground{root, map[string][]string{}}
	for _, c := range changes {
		if key := strings.ToLower(c.Path); c.Deleted {
			g.leaving[key] = append(g.leaving[key], c.Path)
		}
	}
	return g
}

// clear reports whether a new file will then have no file or link in its way.
func (g ground) clear(path string) bool {
	names := strings.Split(path, "/")
	for depth := range names {
		place := strings.Join(names[:depth+1], "/")
		info, err := g.root.Lstat(place)
		if err != nil {
			return errors.Is(err, fs.ErrNotExist)
		} else if !info.IsDir() {
			return g.leaves(place)
		}
	}
	return fs.WalkDir(g.root.FS(), path, func(inner string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !g.leaves(inner) {
			return fs.ErrExist
		}
		return err
	}) == nil
}

// leaves also knows a file by a name that differs in case, where the file system does.
func (g ground) leaves(path string) bool {
	info, err := g.root.Lstat(path)
	return err == nil && slices.ContainsFunc(g.leaving[strings.ToLower(path)], func(other string) bool {
		same, err := g.root.Lstat(other)
		return err == nil && os.SameFile(info, same)
	})
}
