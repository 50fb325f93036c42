// Package search finds text in conversations.
//
// Its index is a file of its own, which one goroutine keeps up with the database and makes anew
// when it is missing, damaged or from other data. The database notes each change for it in the
// same commit, so no crash loses one. A hit is shown only if the database allows it.
package search

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"parley/internal/fault"
	"parley/internal/sqlfile"
	"parley/internal/store"
)

const (
	// settling is how long changes gather, unless somebody searches.
	settling = time.Second
	// A deletion waits for the index for the first of these, and a runtime that leaves just after one for the second.
	erasing, lastErasing = 250 * time.Millisecond, 2 * time.Second
)

// Index is the search index of one database.
type Index struct {
	data    *store.Store
	path    string
	cancel  context.CancelFunc
	stopped chan struct{}

	mu sync.Mutex
	// file is nil until it is first needed, and while it is replaced.
	file    *file
	damaged bool
	working bool
	// deletions counts them, and erased those that it has followed.
	deletions, erased int
	// waiting hear how the next round ends.
	waiting []chan error
	hurry   chan struct{}
}

// Open returns an Index, which must be closed before its store. It waits for no I/O.
func Open(path string, data *store.Store) *Index {
	ctx, cancel := context.WithCancel(context.Background())
	x := &Index{data: data, path: path, cancel: cancel, hurry: make(chan struct{}, 1), stopped: make(chan struct{})}
	go x.keepUp(ctx)
	return x
}

// Erase gives the index a moment to lose the text of a conversation that has been deleted. A long one takes its time after that.
func (x *Index) Erase(ctx context.Context) {
	x.mu.Lock()
	x.deletions++
	x.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, erasing)
	defer cancel()
	_ = x.Await(ctx) // which logs its failures
}

// Close stops the work, which goes on at the next start. An index that still has deleted text is given up, and then made anew.
func (x *Index) Close() {
	x.mu.Lock()
	due := x.erased < x.deletions
	x.mu.Unlock()
	if due {
		ctx, cancel := context.WithTimeout(context.Background(), lastErasing)
		defer cancel()
		due = x.Await(ctx) != nil
	}
	x.cancel()
	if <-x.stopped; due {
		if err := removeFile(x.path); err != nil {
			slog.Error("remove the search index", "error", err)
		}
	}
}

// Busy reports whether the index is being written.
func (x *Index) Busy() bool {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.working
}

// Await returns once the index has all that was stored before the call.
func (x *Index) Await(ctx context.Context) error {
	if behind, err := x.data.Unindexed(ctx, 1); err != nil || len(behind) == 0 && x.current() != nil {
		return err
	}
	done := make(chan error, 1)
	x.mu.Lock()
	x.waiting = append(x.waiting, done)
	x.mu.Unlock()
	select {
	case x.hurry <- struct{}{}:
	default:
	}
	select {
	case err := <-done:
		return err
	case <-x.stopped:
		return fault.New(fault.Disconnected, "Parley is quitting. Try again in a moment.")
	case <-ctx.Done():
		return ctx.Err()
	}
}

// current is nil unless the file can be read.
func (x *Index) current() *file {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.damaged {
		return nil
	}
	return x.file
}

func (x *Index) keepUp(ctx context.Context) {
	defer close(x.stopped)
	defer x.drop()
	for due := time.After(settling); ; {
		select {
		case <-ctx.Done():
			return
		case <-x.data.Committed():
			if due == nil {
				due = time.After(settling)
			}
			continue
		case <-due:
		case <-x.hurry:
		}
		x.mu.Lock()
		waiting, deletions := x.waiting, x.deletions
		due, x.waiting, x.working = nil, nil, true
		x.mu.Unlock()
		err := x.catchUp(ctx)
		if x.noteDamage(err) {
			err = x.catchUp(ctx)
		}
		if err != nil && ctx.Err() == nil {
			slog.Error("write the search index", "error", err)
		}
		x.mu.Lock()
		if x.working = false; err == nil {
			x.erased = deletions
		}
		x.mu.Unlock()
		for _, done := range waiting {
			done <- explain(err)
		}
	}
}

func (x *Index) catchUp(ctx context.Context) (err error) {
	f := x.current()
	if f == nil {
		if x.drop() {
			err = removeFile(x.path)
		}
		if err == nil {
			f, err = openFile(ctx, x.path, x.data)
		}
		if err != nil {
			return err
		}
		x.mu.Lock()
		x.file = f
		x.mu.Unlock()
	}
	for more := true; more && err == nil; {
		more, err = f.update(ctx, x.data)
	}
	return err
}

// drop closes the file, and reports whether it was damaged.
func (x *Index) drop() bool {
	x.mu.Lock()
	f, damaged := x.file, x.damaged
	x.file, x.damaged = nil, false
	x.mu.Unlock()
	if f != nil {
		_ = f.close() // nothing is pending in it
	}
	return damaged
}

// noteDamage reports whether err means that the index must be made anew. The store's own errors are faults.
func (x *Index) noteDamage(err error) bool {
	code := sqlfile.Code(err)
	if _, stores := errors.AsType[*fault.Error](err); stores || code != sqlite3.SQLITE_CORRUPT && code != sqlite3.SQLITE_NOTADB {
		return false
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	x.damaged = true
	return true
}

func explain(err error) error {
	if _, explained := errors.AsType[*fault.Error](err); explained || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return fault.OfWrite(err)
}
