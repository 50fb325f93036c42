package search

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	_ "embed"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"strings"
	"time"

	"parley/internal/search/match"
	"parley/internal/sqlfile"
	"parley/internal/store"
)

// version changes with the schema, and with how text becomes tokens.
const version = "2 " + match.Version

const (
	writerOptions = "_txlock=immediate&_pragma=busy_timeout(5000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)" +
		"&_pragma=secure_delete(1)&_pragma=journal_size_limit(16777216)"
	readerOptions = "_pragma=busy_timeout(5000)&_pragma=query_only(1)"
)

const stateSchema = "CREATE TABLE state (version TEXT NOT NULL, mark TEXT NOT NULL, previous_mark TEXT NOT NULL, unscrubbed INTEGER NOT NULL) STRICT;"

//go:embed shelf.sql
var shelfSchema string

// shelf names a table of passages, beside which lies one of their tokens.
type shelf string

const (
	titles shelf = "titles"
	texts  shelf = "texts"
)

// sql puts the shelf's name in a statement.
func (s shelf) sql(statement string) string { return strings.ReplaceAll(statement, "SHELF", string(s)) }

// file is the index's own database, so that building it holds up no message.
type file struct {
	writer  *sqlfile.Writer
	readers *sql.DB
}

// openFile starts afresh unless the file fits this version and this database.
func openFile(ctx context.Context, path string, data *store.Store) (*file, error) {
	mark, err := data.IndexMark(ctx)
	if err != nil {
		return nil, err
	}
	f, err := connect(path)
	if err != nil {
		return nil, err
	}
	// The index commits first, so a crash leaves the database one mark behind.
	const fits = "SELECT 1 FROM state WHERE version = ? AND ? IN (mark, previous_mark)"
	if err = f.writer.QueryRowContext(ctx, fits, version, mark).Scan(new(int)); err == nil {
		return f, nil
	}
	slog.Info("build the search index")
	mark = rand.Text()
	if err = errors.Join(f.close(), ctx.Err()); err == nil {
		err = removeFile(path)
	}
	if err == nil {
		err = data.Write(ctx, func(tx *store.Tx) error { return errors.Join(tx.UnindexAll(), tx.Indexed(mark, nil)) })
	}
	if err == nil {
		f, err = connect(path)
	}
	if err != nil {
		return nil, err
	}
	schema := stateSchema + titles.sql(shelfSchema) + texts.sql(shelfSchema)
	if _, err = f.writer.ExecContext(ctx, schema+"INSERT INTO state VALUES (?1, ?2, ?2, 0)", version, mark); err != nil {
		return nil, errors.Join(err, f.close())
	}
	return f, nil
}

func connect(path string) (*file, error) {
	if err := sqlfile.CreatePrivate(path); err != nil {
		return nil, err
	}
	return &file{&sqlfile.Writer{DB: sqlfile.Connect(path, writerOptions, 1)}, sqlfile.Connect(path, readerOptions, 4)}, nil
}

// scrub removes the last copies of deleted text, if there may be any.
func (f *file) scrub(ctx context.Context) error {
	var due bool
	err := f.writer.QueryRowContext(ctx, "SELECT unscrubbed FROM state").Scan(&due)
	for page, more := 0, due; more && err == nil; {
		more, err = sqlfile.Scrub(context.WithoutCancel(ctx), f.writer.DB, &page, 100*time.Millisecond)
		err = cmp.Or(err, ctx.Err())
	}
	// A long search can keep the log from being emptied.
	for busy := due; busy && err == nil; {
		err = f.writer.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, new(int), new(int))
	}
	if due && err == nil {
		_, err = f.writer.ExecContext(ctx, "UPDATE state SET unscrubbed = 0")
	}
	return err
}

func (f *file) close() error { return errors.Join(f.readers.Close(), f.writer.Close()) }

func removeFile(path string) error {
	for _, suffix := range []string{"-wal", "-shm", ""} {
		if err := os.Remove(path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
