package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"

	"parley/internal/fault"
	"parley/internal/workspace"
	"parley/internal/workspace/confine"
)

// Restore returns some files of a Plan to its target, and fails with fault.Outdated if one has changed
// since now. Restoring to the span's Before undoes it. If it fails halfway, the span comes with the error.
func (k *Keeper) Restore(ctx context.Context, folder, target, now string, paths []string) (span workspace.Span, err error) {
	s := k.store(folder)
	if err := s.lock(ctx); err != nil {
		return span, err
	}
	defer s.unlock()
	before, err := s.take(ctx)
	if err != nil {
		return span, err
	}
	changes, err := s.chosen(ctx, target, now, before, paths)
	if err != nil {
		return span, err
	}
	// Once begun, it is not left half done.
	ctx = context.WithoutCancel(ctx)
	failure := s.apply(ctx, target, changes)
	after, err := s.take(ctx)
	return workspace.Span{Before: before, After: after}, cmp.Or(failure, err)
}

func (s *store) chosen(ctx context.Context, target, planned, present string, paths []string) ([]change, error) {
	wanted := map[string]bool{}
	for _, name := range paths {
		wanted[name] = true
	}
	// A name that is not UTF-8 comes back from a client as JSON spelled it.
	unwanted := func(c change) bool { return !wanted[c.Path] && !wanted[string([]rune(c.Path))] }
	since, err := s.compare(ctx, planned, present, "")
	if err != nil {
		return nil, err
	} else if since = slices.DeleteFunc(since, unwanted); len(since) > 0 {
		return nil, fault.New(fault.Outdated, "%s has changed since the preview, so nothing was restored. Look at the changes again.", since[0].Path)
	}
	changes, err := s.compare(ctx, present, target, "")
	if err != nil {
		return nil, err
	}
	changes, refused, err := s.restorable(ctx, target, slices.DeleteFunc(changes, unwanted))
	if len(refused) > 0 {
		return nil, fault.New(fault.Outdated, "Restoring %s would destroy a file that is ignored or was not chosen, so nothing was restored. "+
			"Look at the changes again, and choose that file too or move it away.", refused[0])
	}
	return changes, err
}

func (s *store) apply(ctx context.Context, target string, changes []change) error {
	root, err := os.OpenRoot(s.folder)
	if err != nil {
		return err
	}
	defer root.Close()
	staying := map[string]bool{}
	for _, c := range changes {
		staying[c.Path] = !c.Deleted
	}
	files, err := s.blobs(ctx, target, filesTree, func(name string) bool { return staying[name] })
	if err != nil {
		return err
	}
	modes, err := s.modes(ctx, target, staying)
	if err != nil {
		return err
	}
	for _, c := range changes {
		if c.Deleted {
			if err := removeFile(root, c.Path); err != nil {
				return notRestored(c.Path, err)
			}
		}
	}
	return s.read(ctx, files, func(name string, content []byte) error {
		return notRestored(name, put(root, name, content, files[name].mode, modes[name]))
	})
}

// modes returns the unusual permissions that the files had.
func (s *store) modes(ctx context.Context, target string, files map[string]bool) (map[string]fs.FileMode, error) {
	blobs, err := s.blobs(ctx, target, modesTree, func(name string) bool { return files[name] })
	if err != nil {
		return nil, err
	}
	modes := map[string]fs.FileMode{}
	return modes, s.read(ctx, blobs, func(name string, content []byte) error {
		mode, err := strconv.ParseUint(string(content), 8, 9)
		modes[name] = fs.FileMode(mode)
		return err
	})
}

// removeFile also removes the folders that this leaves empty.
func removeFile(root *os.Root, name string) error {
	if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for folder := path.Dir(name); folder != "." && root.Remove(folder) == nil; {
		folder = path.Dir(folder)
	}
	return nil
}

func put(root *os.Root, name string, content []byte, kind string, recorded fs.FileMode) error {
	present, err := root.Lstat(name)
	if err == nil && present.IsDir() {
		removeEmpty(root, name)
	}
	switch {
	case kind == link:
		return confine.Link(root, name, string(content))
	case recorded != 0:
		return confine.Replace(root, name, content, recorded, true)
	}
	mode, exact := fs.FileMode(0o666), err == nil && present.Mode().IsRegular() && !unusual(present.Mode())
	if exact {
		mode &= present.Mode()
	}
	if kind == executable {
		mode |= mode & 0o444 >> 2
	}
	return confine.Replace(root, name, content, mode, exact)
}

// removeEmpty removes a folder that holds nothing but folders.
func removeEmpty(root *os.Root, folder string) {
	entries, _ := fs.ReadDir(root.FS(), folder)
	for _, entry := range entries {
		if entry.IsDir() {
			removeEmpty(root, path.Join(folder, entry.Name()))
		}
	}
	_ = root.Remove(folder)
}

func notRestored(name string, err error) error {
	if err == nil {
		return nil
	}
	return fault.New(fault.Internal, "%s could not be restored (%v), though other files may have been. Check that it can be written, then restore again.", name, err).
		With("detail", err.Error()).Because(err)
}
