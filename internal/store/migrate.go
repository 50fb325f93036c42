package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/pressly/goose/v3"
	sqlite3 "modernc.org/sqlite/lib"

	"parley/internal/fault"
	"parley/internal/sqlfile"
)

//go:embed migrations/*.sql
var migrationFiles embed.FS

func migrations() fs.FS {
	files, err := fs.Sub(migrationFiles, "migrations")
	if err != nil {
		panic(err)
	}
	return files
}

// migrate backs the file up, then runs each missing migration in a transaction of its own.
func migrate(ctx context.Context, writer *sql.DB, path string, schema fs.FS) error {
	migrator, err := goose.NewProvider(goose.DialectSQLite3, writer, schema, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return fmt.Errorf("load migrations: %w", err)
	}
	current, latest, err := migrator.GetVersions(ctx)
	switch code := sqlfile.Code(err); {
	case code == sqlite3.SQLITE_NOTADB || code == sqlite3.SQLITE_CORRUPT:
		return damaged(path).Because(err)
	case err != nil:
		return explain(err)
	case current > latest:
		return fault.New(fault.NewerDatabase, "%s was written by a newer Parley, and was left as it is. Update Parley to open it.", path).
			With("path", path)
	case current == latest:
		return nil
	}
	if current > 0 {
		if err := backUp(ctx, writer, fmt.Sprintf("%s.v%d.backup", path, current)); err != nil {
			return explain(err)
		}
	}
	if _, err := migrator.Up(ctx); err != nil {
		if sqlfile.Code(err) == sqlite3.SQLITE_FULL {
			return explain(err)
		}
		return fault.New(fault.MigrationFailed, "Parley could not upgrade %s (%v). Nothing was lost, and a backup lies beside it. Go back to the version that you had, and report this.", path, err).
			With("path", path).Because(err)
	}
	return nil
}

// backUp writes under another name first, so that a file with the backup's name is always whole.
func backUp(ctx context.Context, writer *sql.DB, path string) error {
	partial := path + ".partial"
	if err := os.WriteFile(partial, nil, 0o600); err != nil {
		return err
	}
	if _, err := writer.ExecContext(ctx, "VACUUM INTO ?", partial); err != nil {
		return errors.Join(err, os.Remove(partial))
	}
	return os.Rename(partial, path)
}

func damaged(path string) *fault.Error {
	return fault.New(fault.DamagedDatabase, "%s is damaged, and was left as it is. Restore a backup with `parley restore`, or move it away to start afresh.", path).
		With("path", path)
}
