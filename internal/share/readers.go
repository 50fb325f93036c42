package share

import (
	"context"
	"errors"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// allReaders is the memory that all requests have together, and oneReader what each is taken to need at least.
	allReaders = 192 << 20
	oneReader  = 4 << 20
	// queuePatience is how long a request waits for room, and writePatience how long its reader may take over a piece.
	queuePatience = 20 * time.Second
	writePatience = 30 * time.Second
	pieceSize     = 64 << 10
)

var (
	errBusy   = errors.New("too many are reading")
	errClosed = errors.New("the page has been closed")
)

// readers keeps strangers, however many, to one core and a bounded memory.
type readers struct{ memory, core *semaphore.Weighted }

func newReaders() *readers {
	return &readers{memory: semaphore.NewWeighted(allReaders), core: semaphore.NewWeighted(1)}
}

// reader is one request's turn. It has the core, except while it writes, so a slow one holds up nobody.
type reader struct {
	*readers
	ctx     context.Context
	to      http.ResponseWriter
	weight  int64
	working bool
	begun   bool
	// allowed is asked before each piece, so that closing a page also ends its downloads.
	allowed func() bool
}

func (all *readers) admit(w http.ResponseWriter, r *http.Request, held int, allowed func() bool) (*reader, error) {
	one := &reader{readers: all, ctx: r.Context(), to: w, weight: int64(oneReader + held), allowed: allowed}
	ctx, cancel := context.WithTimeout(one.ctx, queuePatience)
	defer cancel()
	if all.memory.Acquire(ctx, one.weight) != nil {
		return nil, errBusy
	} else if one.working = all.core.Acquire(ctx, 1) == nil; !one.working {
		one.leave()
		return nil, errBusy
	}
	return one, nil
}

func (r *reader) rest() {
	if r.working {
		r.core.Release(1)
		r.working = false
	}
}

func (r *reader) leave() {
	r.rest()
	r.memory.Release(r.weight)
}

func (r *reader) Write(data []byte) (written int, err error) {
	for r.rest(); written < len(data); {
		if !r.allowed() {
			return written, errClosed
		}
		r.begun = true
		_ = http.NewResponseController(r.to).SetWriteDeadline(time.Now().Add(writePatience)) // not every writer has one
		n, err := r.to.Write(data[written:min(written+pieceSize, len(data))])
		if written += n; err != nil {
			return written, err
		}
	}
	err = r.core.Acquire(r.ctx, 1)
	r.working = err == nil
	return written, err
}
