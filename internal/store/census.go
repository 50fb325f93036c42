package store

import (
	"context"
	"strings"
)

// Census returns the schema's version, and how many rows each table has.
func (s *Store) Census(ctx context.Context) (schema int, rows map[string]int, err error) {
	var tables string
	err = s.readers.QueryRowContext(ctx, `SELECT (SELECT max(version_id) FROM goose_db_version), group_concat(name, ' ')
		FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB '*[^a-z_]*'`).Scan(&schema, &tables)
	rows = map[string]int{}
	for _, table := range strings.Fields(tables) {
		var count int
		if err = s.readers.QueryRowContext(ctx, `SELECT count(*) FROM "`+table+`"`).Scan(&count); err != nil {
			break
		}
		rows[table] = count
	}
	return schema, rows, explain(err)
}
