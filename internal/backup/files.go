package backup

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/store"
)

const (
	scratchPrefix = "partial-"
	// spareRoom is what a backup leaves free, so that it is never why a message cannot be saved.
	spareRoom = 64 << 20
)

func inScratch(folders paths.Paths, job func(paths.Paths) error) error {
	if err := os.MkdirAll(folders.Backups(), 0o700); err != nil {
		return fault.OfWrite(err)
	}
	folder, err := os.MkdirTemp(folders.Backups(), scratchPrefix)
	if err != nil {
		return fault.OfWrite(err)
	}
	defer os.RemoveAll(folder)
	return job(paths.Paths{Data: folder})
}

func tidy(folders paths.Paths) {
	entries, _ := os.ReadDir(folders.Backups())
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), scratchPrefix) {
			_ = os.RemoveAll(filepath.Join(folders.Backups(), entry.Name())) // the next start tries again
		}
	}
}

// checkRoom refuses to copy a database for which its disk has no room.
func checkRoom(database string) error {
	info, err := os.Stat(database)
	if err != nil {
		return fault.OfWrite(err)
	}
	if free, err := freeSpace(filepath.Dir(database)); err == nil && free < uint64(info.Size())+spareRoom {
		return fault.New(fault.NoRoom, "The disk has no room for a copy of the database. Free some space, and try again.")
	}
	return nil
}

// share gives one data folder those of the named files that it lacks and another has.
func share(ctx context.Context, named store.Named, from, to paths.Paths) error {
	return cmp.Or(shareFolders(ctx, named.Hashes, from.Attachments(), to.Attachments()), shareFolders(ctx, named.Conversations, from.Files(), to.Files()))
}

// dropUnnamed removes what only happened to lie beside a database, and which no deletion would ever reach.
func dropUnnamed(named store.Named, from paths.Paths) (err error) {
	for parent, names := range map[string][]string{from.Attachments(): named.Hashes, from.Files(): named.Conversations} {
		sorted := slices.Sorted(slices.Values(names))
		folders, _ := os.ReadDir(parent) // a backup may have none
		for _, folder := range folders {
			if _, found := slices.BinarySearch(sorted, folder.Name()); !found {
				err = cmp.Or(err, os.RemoveAll(filepath.Join(parent, folder.Name())))
			}
		}
	}
	return fault.OfWrite(err)
}

func shareFolders(ctx context.Context, names []string, from, to string) error {
	wanted := map[string]bool{}
	for _, name := range names {
		wanted[name] = true
	}
	// The names come from a database that may be anyone's, so only those that are there become paths.
	folders, err := os.ReadDir(from)
	for i := 0; err == nil && i < len(folders); i++ {
		if name := folders[i].Name(); wanted[name] {
			err = cmp.Or(ctx.Err(), shareFolder(filepath.Join(from, name), filepath.Join(to, name)))
		}
	}
	return fault.OfWrite(unlessAbsent(err))
}

func shareFolder(from, to string) error {
	files, err := os.ReadDir(from)
	if err == nil {
		err = os.MkdirAll(to, 0o700)
	}
	for i := 0; err == nil && i < len(files); i++ {
		source, target := filepath.Join(from, files[i].Name()), filepath.Join(to, files[i].Name())
		if !files[i].Type().IsRegular() {
			continue
		} else if err = os.Link(source, target); errors.Is(err, fs.ErrExist) {
			err = nil
		} else if err != nil {
			err = unlessAbsent(copyFile(source, target))
		}
	}
	return unlessAbsent(err)
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return writeFile(to, source)
}

// writeFile returns once the bytes are durable. It never writes through a link to a stored file.
func writeFile(path string, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return cmp.Or(err, file.Sync(), file.Close())
}

// publish renames a copy once all of it is durable.
func publish(from, to string) error {
	database, err := os.OpenFile(paths.Paths{Data: from}.Database(), os.O_RDWR, 0)
	if err != nil {
		return err
	}
	err = cmp.Or(database.Sync(), database.Close(), filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			syncFolder(path)
		}
		return err
	}))
	if err != nil {
		return err
	}
	return move(from, to)
}

func move(from, to string) error {
	err := os.Rename(from, to)
	if err == nil {
		syncFolder(filepath.Dir(to))
		syncFolder(filepath.Dir(from))
	}
	return err
}

// syncFolder makes new names durable, where the system can.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
}

func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
