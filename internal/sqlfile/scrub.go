package sqlfile

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"slices"
	"time"
)

// Scrub zeroes the copies that secure_delete misses, which SQLite leaves in a page's unused middle when it moves rows.
// It goes on after the page in done for about that long, in one commit, and reports whether pages are left.
func Scrub(ctx context.Context, writer *sql.DB, done *int, budget time.Duration) (more bool, err error) {
	tx, err := writer.BeginTx(ctx, nil)
	if err != nil {
		return false, err
	}
	defer func() { _ = tx.Rollback() }()
	// If another program has turned this on, the file has pointer maps, which can look like b-tree pages.
	var autoVacuum int
	if err := tx.QueryRowContext(ctx, "PRAGMA auto_vacuum").Scan(&autoVacuum); err != nil || autoVacuum != 0 {
		return false, err
	}
	read, err := tx.PrepareContext(ctx, "SELECT data FROM sqlite_dbpage WHERE pgno = ?")
	if err != nil {
		return false, err
	}
	// The first page has the file's header, and none of anyone's text.
	number := max(*done, 1)
	for start := time.Now(); time.Since(start) < budget; number++ {
		var page []byte
		if err = read.QueryRowContext(ctx, number+1).Scan(&page); err == nil && clearUnused(page) {
			_, err = tx.ExecContext(ctx, "UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?", page, number+1)
		}
		if more = err == nil; errors.Is(err, sql.ErrNoRows) {
			break
		} else if err != nil {
			return false, err
		}
	}
	if err = tx.Commit(); err == nil {
		*done = number
	}
	return more, err
}

// clearUnused zeroes what lies between a b-tree page's cell pointers and its cells, and reports whether that changed it.
// The layout is in sqlite.org/fileformat2.html. Other pages begin with a page number, whose first byte is below 2 in a file under 128 GB.
func clearUnused(page []byte) bool {
	header := 8
	switch page[0] {
	case 2, 5: // interior
		header = 12
	case 10, 13: // leaf
	default:
		return false
	}
	from, to := header+2*int(binary.BigEndian.Uint16(page[3:])), int(binary.BigEndian.Uint16(page[5:]))
	if from >= to || to > len(page) || slices.Max(page[from:to]) == 0 {
		return false
	}
	clear(page[from:to])
	return true
}
