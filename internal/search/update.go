package search

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"hash/crc32"
	"math"
	"slices"
	"strconv"

	"parley/internal/search/match"
	"parley/internal/sqlfile"
	"parley/internal/store"
	"parley/internal/timeline"
)

const (
	// timeShift leaves room in a key for the texts of one millisecond.
	timeShift = 12
	// Bounds of what is read at once, and of what one commit holds.
	pageSize       = 500
	batchBytes     = 4 << 20
	batchOfChanges = 2000
	// Erasing an entry in place takes time that grows with the index, so for more than fewRemovals it is quicker to write that anew.
	fewRemovals = 200
)

const eraseInPlace = "INSERT INTO SHELF_tokens (SHELF_tokens, rank) VALUES ('secure-delete', ?)"

// entry is a passage as the index has it.
type entry struct {
	store.Passage
	key          int64
	conversation string
}

func keyAt(at timeline.Time) int64 {
	return min(max(int64(at), 0), math.MaxInt64>>timeShift-1) << timeShift
}

// batch is one commit. Its tokens are written last, and in key order, since FTS5 starts a new segment whenever keys go back.
type batch struct {
	tx      sqlfile.Tx
	ctx     context.Context
	data    *store.Store
	changes map[shelf][]change
	// size is that of the changes in memory, and written that of all.
	size, written int
	// erases is set once it has met a conversation that was deleted.
	erases bool
	// removals counts them for each shelf.
	removals map[shelf]int
}

type change struct {
	entry
	removes bool
}

// update writes some of the changes that the database has noted, and reports whether there may be more.
func (f *file) update(ctx context.Context, data *store.Store) (more bool, err error) {
	behind, err := data.Unindexed(ctx, batchOfChanges)
	if err != nil || len(behind) == 0 {
		return false, err
	}
	previous, err := data.IndexMark(ctx)
	if err != nil {
		return false, err
	}
	// The driver would start a goroutine for each statement that can be cancelled.
	b := batch{ctx: context.WithoutCancel(ctx), data: data, changes: map[shelf][]change{}, removals: map[shelf]int{}}
	if b.tx, err = f.writer.Begin(b.ctx); err != nil {
		return false, err
	}
	defer func() { _ = b.tx.Rollback() }()
	done := 0
	for ; err == nil && done < len(behind) && b.written < batchBytes; done++ {
		err = b.follow(ctx, behind[done])
	}
	mark := rand.Text()
	if err == nil {
		err = b.flush()
	}
	for s, count := range b.removals {
		if err == nil && count > fewRemovals {
			_, err = b.tx.Tx.ExecContext(ctx, s.sql("INSERT INTO SHELF_tokens (SHELF_tokens) VALUES ('optimize');"+eraseInPlace), true)
		}
	}
	if err == nil {
		_, err = b.tx.ExecContext(b.ctx, "UPDATE state SET mark = ?, previous_mark = ?, unscrubbed = unscrubbed OR ?", mark, previous, b.erases)
	}
	if err == nil {
		err = b.tx.Commit()
	}
	if err == nil {
		err = f.scrub(ctx)
	}
	if err == nil {
		err = data.Write(ctx, func(tx *store.Tx) error { return tx.Indexed(mark, behind[:done]) })
	}
	return done < len(behind) || done == batchOfChanges, err
}

// follow makes a conversation's entries those of its passages, a page at a time.
func (b *batch) follow(ctx context.Context, behind store.Unindexed) error {
	id, from := behind.Conversation, timeline.Cursor{Position: int(behind.Position), Seq: -1}
	title, seen, err := b.data.Heading(b.ctx, id)
	var wanted []store.Passage
	if seen {
		wanted = append(wanted, title)
	}
	if before := b.removals[titles]; err == nil {
		err = b.replace(titles, id, timeline.Cursor{Seq: -1}, store.End, wanted)
		b.erases = b.erases || !seen && b.removals[titles] > before
	}
	for err == nil && from != store.End {
		if seen {
			wanted, err = passages(b.ctx, b.data, id, from)
		}
		through := store.End
		if len(wanted) == pageSize {
			through = wanted[pageSize-1].Cursor
		}
		if err = cmp.Or(err, ctx.Err()); err == nil {
			from, err = through, b.replace(texts, id, from, through, wanted)
		}
	}
	return err
}

// replace makes wanted a conversation's entries after one cursor and through another.
func (b *batch) replace(s shelf, conversation string, after, through timeline.Cursor, wanted []store.Passage) error {
	missing := map[string]store.Passage{}
	for _, p := range wanted {
		missing[p.Item] = p
	}
	for more := true; more; {
		had, err := entries(b.ctx, b.tx, s.sql(`SELECT `+columns+` FROM SHELF
			WHERE conversation = ? AND (position, seq) > (?, ?) AND (position, seq) <= (?, ?) ORDER BY position, seq LIMIT ?`),
			conversation, after.Position, after.Seq, through.Position, through.Seq, pageSize)
		for i := 0; err == nil && i < len(had); i++ {
			e := had[i]
			// A title follows its conversation's latest message.
			if p, ok := missing[e.Item]; ok && p.Text == e.Text && (s == texts || e.At >= p.At) {
				delete(missing, e.Item)
			} else {
				err = b.remove(s, e)
			}
			after = e.Cursor
		}
		if more = len(had) == pageSize; err != nil {
			return err
		}
	}
	var last entry
	for _, p := range wanted {
		if _, ok := missing[p.Item]; !ok || p.Text == "" && s == texts {
			continue
		}
		e := entry{p, keyAt(p.At) + int64(crc32.ChecksumIEEE([]byte(conversation))%(1<<(timeShift-1))), conversation}
		if p.At == last.At {
			e.key = last.key + 1
		}
		if err := b.add(s, &e); err != nil {
			return err
		}
		last = e
	}
	return nil
}

// add moves the entry's key on until it is free.
func (b *batch) add(s shelf, e *entry) error {
	for insert := s.sql("INSERT OR IGNORE INTO SHELF (" + columns + ") VALUES (?, ?, ?, ?, ?, ?, ?)"); ; e.key++ {
		result, err := b.tx.ExecContext(b.ctx, insert, e.key, e.conversation, e.Position, e.Seq, e.Item, string(e.Kind), e.Text)
		if err != nil {
			return err
		} else if added, _ := result.RowsAffected(); added > 0 {
			return b.note(s, change{entry: *e})
		}
		// Many texts can share a time, as when their source recorded none.
		const taken = "SELECT max(key) FROM SHELF WHERE key BETWEEN ? AND ?"
		if err := b.tx.QueryRowContext(b.ctx, s.sql(taken), e.key, e.key|(1<<timeShift-1)).Scan(&e.key); err != nil {
			return err
		}
	}
}

func (b *batch) remove(s shelf, e entry) error {
	b.removals[s]++
	_, err := b.tx.ExecContext(b.ctx, s.sql("DELETE FROM SHELF WHERE key = ?"), e.key)
	return errors.Join(err, b.note(s, change{e, true}))
}

func (b *batch) note(s shelf, c change) error {
	const overhead = 100
	b.changes[s], b.size, b.written = append(b.changes[s], c), b.size+len(c.Text)+overhead, b.written+len(c.Text)+overhead
	if b.size < 2*batchBytes {
		return nil
	}
	return b.flush()
}

func (b *batch) flush() error {
	var folded, tokens []byte
	for s, changes := range b.changes {
		if b.removals[s] > fewRemovals {
			if _, err := b.tx.ExecContext(b.ctx, s.sql(eraseInPlace), false); err != nil {
				return err
			}
		}
		slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.key, b.key) })
		statements := map[bool]string{
			false: s.sql("INSERT INTO SHELF_tokens (rowid, tokens) VALUES (?, ?)"),
			true:  s.sql("INSERT INTO SHELF_tokens (SHELF_tokens, rowid, tokens) VALUES ('delete', ?, ?)"),
		}
		for _, c := range changes {
			folded = match.Fold(folded[:0], c.Text)
			tokens = append(match.Tokens(tokens[:0], folded), conversationToken(c.conversation)...)
			if _, err := b.tx.ExecContext(b.ctx, statements[c.removes], c.key, tokens); err != nil {
				return err
			}
		}
	}
	clear(b.changes)
	b.size = 0
	return nil
}

// conversationToken begins as no word's does.
func conversationToken(id string) string {
	return "§" + strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(id))), 36)
}
