package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	sqlite3 "modernc.org/sqlite/lib"

	"parley/internal/sqlfile"
	"parley/internal/store/db"
)

// Named are the files that a database refers to.
type Named struct {
	// Hashes name folders of attachments, and Conversations those of tools' files.
	Hashes, Conversations []string
}

// Snapshot writes the database as it is now to a new file, checks that, and calls keep. Writes go on
// meanwhile, but nothing is erased, so every file that the copy names is still there for keep.
func (s *Store) Snapshot(ctx context.Context, path string, keep func(Named) error) error {
	s.erasing.RLock()
	defer wake(s.deleted)
	defer s.erasing.RUnlock()
	// A connection of its own leaves the readers to others.
	source := sqlfile.Connect(s.path, "mode=ro&_pragma=busy_timeout(5000)&_pragma=synchronous(OFF)", 1)
	err := sqlfile.CreatePrivate(path)
	if err == nil {
		_, err = source.ExecContext(ctx, "VACUUM INTO ?", path)
	}
	// SQLite reports some damage, such as a page number past the file's end, as a full disk.
	if err = errors.Join(err, source.Close()); sqlfile.Code(err) == sqlite3.SQLITE_FULL && s.Check(ctx) != nil && ctx.Err() == nil {
		return damaged(s.path).Because(err)
	} else if err != nil {
		return explain(err)
	}
	named, err := Verify(ctx, path)
	if err != nil {
		return err
	}
	return keep(named)
}

// Verify reads all of a database that is not in use, indexes included, and returns the files that it names.
// One that is damaged, or is not Parley's, gives a DamagedDatabase fault.
func Verify(ctx context.Context, path string) (named Named, err error) {
	file := sqlfile.Connect(path, "_pragma=query_only(1)&_pragma=cache_size(-32000)", 1)
	defer file.Close()
	found, err := column(ctx, file, "PRAGMA integrity_check(1)")
	if err != nil {
		return named, explain(err)
	} else if found[0] != "ok" {
		return named, damaged(path).Because(fmt.Errorf("integrity check: %s", found[0]))
	}
	tables, err := column(ctx, file, "SELECT name FROM sqlite_schema WHERE name IN ('goose_db_version', 'accounts', 'turns', 'attachments')")
	if err == nil && len(tables) < 4 {
		return named, damaged(path)
	}
	if err == nil {
		named.Conversations, err = column(ctx, file, "SELECT id FROM conversations WHERE deleted = 0")
	}
	if err == nil {
		named.Hashes, err = column(ctx, file, "SELECT DISTINCT hash FROM attachments")
	}
	return named, explain(err)
}

// Identity is shared by a database and its copies, and by no other.
func (s *Store) Identity(ctx context.Context) (string, error) {
	id, err := s.read.Identity(ctx)
	return id, explain(err)
}

// IdentityOf returns that of a Snapshot, or nothing if it cannot be read.
func IdentityOf(ctx context.Context, path string) string {
	file := sqlfile.Connect(path, "mode=ro&immutable=1", 1)
	defer file.Close()
	id, _ := db.New(file).Identity(ctx)
	return id
}

func column(ctx context.Context, file *sql.DB, query string) (values []string, err error) {
	rows, err := file.QueryContext(ctx, query)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var value string
		if err := rows.Scan(&value); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}
