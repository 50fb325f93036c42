package store

import (
	"context"
	"errors"
	"time"

	"parley/internal/sqlfile"
)

// readersPatience is how long to leave readers that keep the write-ahead log from being emptied.
const readersPatience = 250 * time.Millisecond

// scrubSlice goes on removing the last copies of deleted text, and reports whether there is more to do at once.
func (s *Store) scrubSlice() (more bool, err error) {
	ctx := context.Background()
	if due, err := s.read.Unscrubbed(ctx); due == 0 {
		return false, err
	}
	if more, err = sqlfile.Scrub(ctx, s.writer.DB, &s.scrubbed, purgeBudget); more || err != nil {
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

// emptyLog gives way to readers almost at once, since writes wait meanwhile.
func (s *Store) emptyLog(ctx context.Context) (emptied bool, err error) {
	busy := true
	if _, err = s.writer.ExecContext(ctx, "PRAGMA busy_timeout(10)"); err == nil {
		err = s.writer.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, new(int), new(int))
	}
	_, restoreErr := s.writer.ExecContext(ctx, "PRAGMA busy_timeout(5000)")
	return !busy, errors.Join(err, restoreErr)
}
