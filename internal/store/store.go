// Package store keeps everything in one SQLite file.
//
// All writes go through one connection, and are on disk when Write returns.
// Reads use connections of their own and never wait for a write. Methods that
// take a conversation's id without an owner trust the caller to have checked it.
package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"

	sqlite3 "modernc.org/sqlite/lib"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/sqlfile"
	"parley/internal/store/db"
)

const (
	writerOptions = "_txlock=immediate&_pragma=busy_timeout(5000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)" +
		"&_pragma=fullfsync(1)&_pragma=foreign_keys(1)&_pragma=secure_delete(1)&_pragma=journal_size_limit(16777216)"
	readerOptions = "_pragma=busy_timeout(5000)&_pragma=query_only(1)"
	maxReaders    = 4
)

// Store is an open database.
type Store struct {
	writer  *sqlfile.Writer
	readers *sql.DB
	read    *db.Queries
	path    string
	// files holds a folder of files for each conversation that has any.
	files string
	// cut are the turns that the last runtime left running.
	cut []db.RunningTurnsRow
	// erasing is held to erase a file, and shared by those who copy them.
	erasing sync.RWMutex
	// scrubbed is the last page that the scrub has seen. Only the write loop uses it.
	scrubbed int

	writes chan write
	// slices give way to writes, which waiting counts.
	slices    chan write
	waiting   atomic.Int32
	deleted   chan struct{} // wakes the purge
	released  chan struct{}
	committed chan struct{}
	closing   chan struct{}
	stopped   sync.WaitGroup
}

// Open opens or creates the database, brings its schema up to date, and marks
// the turns that a crash left running as interrupted. A file that it cannot use
// is left as it is.
func Open(ctx context.Context, path string) (*Store, error) {
	return open(ctx, path, migrations())
}

func open(ctx context.Context, path string, schema fs.FS) (*Store, error) {
	// SQLite would take an emptied file for a new database.
	if info, err := os.Stat(path); err == nil && info.Size() == 0 && wasUsed(path) {
		return nil, damaged(path)
	}
	// SQLite gives its side files the permissions of this one.
	if _, err := os.Stat(path); err != nil {
		_ = os.Remove(path + usedSuffix) // it was moved away, to start afresh
	}
	if err := sqlfile.CreatePrivate(path); err != nil {
		return nil, explain(err)
	}
	s := &Store{
		writer:    &sqlfile.Writer{DB: sqlfile.Connect(path, writerOptions, 1)},
		readers:   sqlfile.Connect(path, readerOptions, maxReaders),
		files:     filepath.Join(filepath.Dir(path), "files"),
		path:      path,
		writes:    make(chan write),
		slices:    make(chan write),
		deleted:   make(chan struct{}, 1),
		released:  make(chan struct{}, 1),
		committed: make(chan struct{}, 1),
		closing:   make(chan struct{}),
	}
	s.read = db.New(&sqlfile.Pool{DB: s.readers})
	if err := migrate(ctx, s.writer.DB, path, schema); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	_ = sqlfile.CreatePrivate(path + usedSuffix) // on a full disk, the next start makes it
	s.stopped.Go(s.writeLoop)
	err := s.Write(ctx, func(tx *Tx) error {
		s.cut, _ = tx.q.RunningTurns(tx.ctx) // which the next step reads too, and reports
		return errors.Join(tx.interruptRunning(), tx.q.AbandonForks(tx.ctx), tx.q.DeleteUnsentAttachments(tx.ctx, protocol.NoComposer))
	})
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	wake(s.deleted)
	return s, nil
}

// usedSuffix names the mark that a database has been set up, which tells an emptied file from an interrupted first start.
const usedSuffix = ".used"

func wasUsed(path string) bool {
	_, err := os.Stat(path + usedSuffix)
	return err == nil
}

// Close waits for the commit under way and closes the file.
func (s *Store) Close() error {
	close(s.closing)
	s.stopped.Wait()
	return errors.Join(s.readers.Close(), s.writer.Close())
}

// Check reads the whole file and reports the first damage that it finds.
func (s *Store) Check(ctx context.Context) error {
	var result string
	if err := s.readers.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&result); err != nil {
		return explain(err)
	}
	if result != "ok" {
		return damaged(s.path).Because(errors.New(result))
	}
	return nil
}

// explain turns a storage error into one for people.
func explain(err error) error {
	if _, explained := errors.AsType[*fault.Error](err); err == nil || explained || errors.Is(err, context.Canceled) {
		return err
	}
	if sqlfile.Code(err) == sqlite3.SQLITE_FULL || errors.Is(err, syscall.ENOSPC) {
		return fault.FullDisk(err)
	} else if code := sqlfile.Code(err); code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB {
		return damaged("parley.db").Because(err)
	}
	return fault.New(fault.StorageFailed, "Parley could not use its database (%v). Check that the disk has space and can be written, then try again.", err).
		With("detail", err.Error()).Because(err)
}
