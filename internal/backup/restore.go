package backup

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"time"

	"parley/internal/backup/kept"
	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/store"
)

// A checked backup waits in a folder of the first name while the present data moves aside, and
// under the second while it moves in. Renaming it is the one step between the two, so a start can go on from any crash.
const (
	clearing = "restore-1"
	filling  = "restore-2"
	aside    = "aside"
)

// moved is what a restore replaces. The database comes last, so a folder that has it is whole.
var moved = []string{"attachments", "files", databaseName + "-wal", databaseName + "-shm", databaseName}

// Source is a backup file, or else the name of a kept one.
type Source struct {
	File io.Reader
	Name string
}

// Stage is Keeper.Restore for a data folder whose database does not open.
func Stage(ctx context.Context, folders paths.Paths, source Source) error {
	if err := Finish(folders); err != nil {
		return err
	}
	return inScratch(folders, func(scratch paths.Paths) error {
		if err := prepare(ctx, folders, source, scratch); err != nil {
			return err
		}
		return commit(folders, scratch)
	})
}

// prepare makes a backup into a data folder that is checked, upgraded and at rest.
func prepare(ctx context.Context, folders paths.Paths, source Source, into paths.Paths) (err error) {
	from := into
	if source.File != nil {
		err = unpack(source.File, into)
	} else if from, err = kept.Find(folders, source.Name); err == nil {
		err = copyDatabase(from.Database(), into.Database())
	}
	if err != nil {
		return err
	}
	named, err := store.Verify(ctx, into.Database())
	if err == nil {
		// A bare database has no files of its own, but the present data may have them still.
		err = cmp.Or(dropUnnamed(named, into), share(ctx, named, from, into), share(ctx, named, folders, into), halt(ctx, into))
	}
	switch {
	case fault.Is(err, fault.DamagedDatabase), fault.Is(err, fault.MigrationFailed):
		return errDamaged.Because(err)
	case fault.Is(err, fault.NewerDatabase):
		return errNewer
	}
	return err
}

// copyDatabase takes the log too, where data that was set aside after a crash has its last commits.
func copyDatabase(from, to string) error {
	if err := checkRoom(from); err != nil {
		return err
	}
	return fault.OfWrite(cmp.Or(copyFile(from, to), unlessAbsent(copyFile(from+"-wal", to+"-wal"))))
}

func halt(ctx context.Context, folders paths.Paths) error {
	data, err := store.Open(ctx, folders.Database())
	if err != nil {
		return err
	}
	return cmp.Or(data.Halt(ctx), data.Close())
}

func commit(folders, prepared paths.Paths) error {
	return fault.OfWrite(publish(prepared.Data, filepath.Join(folders.Data, clearing)))
}

// Finish completes a restore, if one has begun. It must come before the database is opened.
func Finish(folders paths.Paths) error {
	first, second := filepath.Join(folders.Data, clearing), filepath.Join(folders.Data, filling)
	err := during(first, func() error {
		if err := moveAll(folders.Data, filepath.Join(first, aside)); err != nil {
			return err
		}
		for _, suffix := range []string{"-wal", "-shm", ""} {
			if err := unlessAbsent(os.Remove(folders.Index() + suffix)); err != nil {
				return err
			}
		}
		return move(first, second)
	})
	if err != nil {
		return fault.OfWrite(err)
	}
	return fault.OfWrite(during(second, func() error {
		if err := moveAll(second, folders.Data); err != nil {
			return err
		} else if err := os.MkdirAll(folders.Backups(), 0o700); err != nil {
			return err
		}
		_ = os.Remove(filepath.Join(second, aside)) // if there was nothing to set aside
		if err := move(filepath.Join(second, aside), kept.NewFolder(folders, protocol.ReplacedData, time.Now())); unlessAbsent(err) != nil {
			return err
		}
		return os.RemoveAll(second)
	}))
}

func during(phase string, steps func() error) error {
	if _, err := os.Stat(phase); err != nil {
		return unlessAbsent(err)
	}
	return steps()
}

func moveAll(from, to string) error {
	err := os.MkdirAll(to, 0o700)
	for i := 0; err == nil && i < len(moved); i++ {
		err = unlessAbsent(move(filepath.Join(from, moved[i]), filepath.Join(to, moved[i])))
	}
	return err
}
