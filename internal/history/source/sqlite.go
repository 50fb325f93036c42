package source

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/history"
	"parley/internal/sqlfile"
	"parley/internal/timeline"
)

var errDatabaseChanged = errors.New("its program wrote to it meanwhile")

// database is another program's, and is only read. After an error its queries give no more rows.
type database struct {
	ctx  context.Context
	conn *sql.Conn
	err  error
}

// dbRow has a row's values by column. NULL is empty.
type dbRow map[string]string

func (r dbRow) json(column string) gjson.Result { return gjson.Parse(r[column]) }

func (r dbRow) time(column string) timeline.Time {
	return history.TimeOf(gjson.Result{Type: gjson.String, Str: r[column]})
}

// inDatabase returns the first error of opening, of a query, or of use. One for a missing file wraps fs.ErrNotExist.
func inDatabase(ctx context.Context, path string, use func(*database) error) error {
	before, err := os.Stat(path)
	if err != nil {
		return err
	} else if !before.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file", path)
	}
	options := "mode=ro&_pragma=busy_timeout(5000)&_pragma=trusted_schema(0)"
	resting := atRest(path)
	if resting {
		options += "&immutable=1"
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	pool := sqlfile.Connect(absolute, options, 1)
	defer pool.Close()
	conn, err := pool.Conn(ctx)
	if err != nil {
		return fmt.Errorf("open %s: %w", path, err)
	}
	defer conn.Close()
	db := &database{ctx: ctx, conn: conn}
	err = use(db)
	if after, gone := os.Stat(path); resting && gone == nil && history.StampOf(after) != history.StampOf(before) {
		// It was read without locks, so its pages may not belong together.
		db.err = errDatabaseChanged
	}
	if err = cmp.Or(ctx.Err(), db.err, err); err != nil {
		return fmt.Errorf("read %s: %w", path, err)
	}
	return nil
}

// atRest reports whether a database in WAL mode is whole in its one file. Even a reader would make it a log and an index.
func atRest(path string) bool {
	path, _ = filepath.EvalSymlinks(path)
	if _, err := os.Stat(path + "-wal"); err == nil {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	const versionAt, walVersion = 18, 2
	var header [versionAt + 1]byte
	_, err = io.ReadFull(file, header[:])
	return err == nil && header[versionAt] == walVersion
}

func (db *database) rows(query string, args ...any) iter.Seq[dbRow] {
	return func(yield func(dbRow) bool) {
		if db.err != nil {
			return
		}
		rows, err := db.conn.QueryContext(db.ctx, query, args...)
		if err != nil {
			db.err = err
			return
		}
		defer rows.Close()
		names, _ := rows.Columns()
		values, targets := make([]sql.NullString, len(names)), make([]any, len(names))
		for i := range values {
			targets[i] = &values[i]
		}
		for db.err == nil && rows.Next() {
			if db.err = rows.Scan(targets...); db.err != nil {
				return
			}
			row := make(dbRow, len(names))
			for i, name := range names {
				row[name] = values[i].String
			}
			if !yield(row) {
				return
			}
		}
		db.err = cmp.Or(db.err, rows.Err())
	}
}

// row returns the first, or nil.
func (db *database) row(query string, args ...any) dbRow {
	for row := range db.rows(query, args...) {
		return row
	}
	return nil
}

func (db *database) columns(table string) (names []string) {
	for column := range db.rows("SELECT name FROM pragma_table_info(?)", table) {
		names = append(names, column["name"])
	}
	return names
}

func (db *database) has(table string) bool { return len(db.columns(table)) > 0 }

// view is a table with just the columns wanted, to select from. Those that this generation lacks are NULL.
func (db *database) view(table string, wanted ...string) string {
	present, list := db.columns(table), slices.Clone(wanted)
	for i, name := range wanted {
		if !slices.Contains(present, name) {
			list[i] = "NULL AS " + name
		}
	}
	return "(SELECT " + strings.Join(list, ", ") + " FROM " + table + ")"
}
