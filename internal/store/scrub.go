package store

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"slices"
	"time"
)

// readersPatience is how long to leave readers that keep the write-ahead log from being emptied.
const readersPatience = 250 * time.Millisecond

// scrubSlice goes on removing the copies that secure_delete misses, and reports whether there is more to do at once.
// SQLite leaves those in a page's unused middle when it moves rows, and in the write-ahead log.
func (s *Store) scrubSlice() (more bool, err error) {
	ctx := context.Background()
	if due, err := s.read.Unscrubbed(ctx); due == 0 {
		return false, err
	}
	if more, err = s.scrubPages(ctx); more || err != nil {
		return more, err
	}
	if emptied, err := s.emptyLog(ctx); err != nil {
		return false, err
	} else if !emptied {
		time.AfterFunc(readersPatience, func() { wake(s.deleted) })
		return false, nil
	}
	return false, s.transact(func(tx *Tx) error { return tx.q.MarkScrubbed(tx.ctx) })
}

func (s *Store) scrubPages(ctx context.Context) (more bool, err error) {
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return false, err
	}
	defer func() { _ = tx.Rollback() }()
	read, err := tx.PrepareContext(ctx, "SELECT data FROM sqlite_dbpage WHERE pgno = ?")
	if err != nil {
		return false, err
	}
	// The first page has the file's header, and none of anyone's text.
	number := max(s.scrubbed, 1)
	for start := time.Now(); time.Since(start) < purgeBudget; number++ {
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
		s.scrubbed = number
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

// emptyLog gives way to readers almost at once, since writes wait meanwhile.
func (s *Store) emptyLog(ctx context.Context) (emptied bool, err error) {
	busy := true
	if _, err = s.writer.ExecContext(ctx, "PRAGMA busy_timeout(10)"); err == nil {
		err = s.writer.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, new(int), new(int))
	}
	_, restoreErr := s.writer.ExecContext(ctx, "PRAGMA busy_timeout(5000)")
	return !busy, errors.Join(err, restoreErr)
}
