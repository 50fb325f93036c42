package server

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"parley/internal/access/signin"
	"parley/internal/fault"
)

const (
	maxHeaders = 32 << 10
	maxForm    = 32 << 10
	// maxUpload is for backups and exports to import. An attachment is held to the size that was offered.
	maxUpload = 64 << 30
	// maxConnections is for each address on the network, and counts no WebSocket.
	maxConnections = 256

	headerTimeout = 10 * time.Second
	formTimeout   = 30 * time.Second
	lingerTimeout = 2 * time.Second
	idleTimeout   = 2 * time.Minute
	// A transfer may take any time, so long as it moves.
	stallTimeout = time.Minute
	writeChunk   = 32 << 10
)

var errUploadTooLarge = fault.New(fault.UploadTooLarge, "An upload holds at most 64 GB. Use the parley command on the server itself.").With("limit", "64 GB")

// transfer serves an account's files, within the limits.
func (w *web) transfer(out http.ResponseWriter, r *http.Request, visit signin.Visit) {
	if r.ContentLength > maxUpload {
		refuseWith(out, http.StatusRequestEntityTooLarge, errUploadTooLarge)
		return
	}
	defer paceBody(out, r, maxUpload)()
	paced(w.files(visit.Account).ServeHTTP)(out, r)
}

// paceBody lets an upload take its time. Call finish before the handler returns.
func paceBody(out http.ResponseWriter, r *http.Request, limit int64) (finish func()) {
	if r.Method != http.MethodPut || r.ContentLength == 0 {
		return func() {}
	}
	body := &pacedBody{ReadCloser: http.MaxBytesReader(out, r.Body, limit), ctx: r.Context(), control: http.NewResponseController(out)}
	_ = body.control.SetReadDeadline(time.Time{})
	r.Body = body
	return body.finish
}

// pacedBody fails when it stalls, or its request ends. Reading never puts the deadline off, so a handler can interrupt it too.
type pacedBody struct {
	io.ReadCloser
	ctx context.Context

	// A controller must not be used once its handler has returned.
	mu      sync.Mutex
	control *http.ResponseController
	whole   bool
}

func (b *pacedBody) Read(into []byte) (int, error) {
	if err := b.ctx.Err(); err != nil {
		return 0, err
	}
	ctx, cancel := context.WithTimeout(b.ctx, stallTimeout)
	defer cancel()
	defer context.AfterFunc(ctx, b.interrupt)()
	n, err := b.ReadCloser.Read(into)
	b.whole = err == io.EOF
	return n, err
}

func (b *pacedBody) interrupt() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.control != nil {
		_ = b.control.SetReadDeadline(time.Now())
	}
}

// finish keeps the server from waiting long for the rest of a body that nobody wants.
func (b *pacedBody) finish() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.whole {
		_ = b.control.SetReadDeadline(time.Now().Add(lingerTimeout))
	}
	b.control = nil
}

// paced fails an answer that its reader stops taking, or whose request has ended.
func paced(serve http.HandlerFunc) http.HandlerFunc {
	return func(out http.ResponseWriter, r *http.Request) {
		control := http.NewResponseController(out)
		serve(pacedWriter{out, r.Context(), control}, r)
		_ = control.SetWriteDeadline(time.Now().Add(stallTimeout)) // for what is still buffered
	}
}

type pacedWriter struct {
	http.ResponseWriter
	ctx     context.Context
	control *http.ResponseController
}

func (p pacedWriter) Unwrap() http.ResponseWriter { return p.ResponseWriter }

func (p pacedWriter) Write(data []byte) (written int, err error) {
	for written < len(data) && err == nil {
		if err = p.ctx.Err(); err == nil {
			_ = p.control.SetWriteDeadline(time.Now().Add(stallTimeout))
			var n int
			n, err = p.ResponseWriter.Write(data[written:min(written+writeChunk, len(data))])
			written += n
		}
	}
	_ = p.control.SetWriteDeadline(time.Time{})
	return written, err
}

// tally counts what is held under each key. Its zero value is ready.
type tally struct {
	mu   sync.Mutex
	held map[string]int
}

// add returns the new count, and forgets a key that holds nothing.
func (t *tally) add(key string, n int) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.held == nil {
		t.held = map[string]int{}
	}
	count := t.held[key] + n
	if t.held[key] = count; count == 0 {
		delete(t.held, key)
	}
	return count
}

// crowd keeps one address from taking every connection that the system allows.
type crowd struct{ tally }

func (c *crowd) count(conn net.Conn, state http.ConnState) {
	peer, _ := netip.ParseAddrPort(conn.RemoteAddr().String())
	switch key := signin.NetworkOf(peer.Addr().String()); state {
	case http.StateNew:
		if c.add(key, 1) > maxConnections && !peer.Addr().IsLoopback() {
			_ = conn.Close()
		}
	case http.StateHijacked, http.StateClosed:
		c.add(key, -1)
	}
}
