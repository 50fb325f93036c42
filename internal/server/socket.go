package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/creachadair/jrpc2"
	"github.com/tidwall/gjson"

	"parley/internal/access/signin"
	"parley/internal/api"
	"parley/internal/fault"
)

const (
	// maxRequest holds the longest draft even when JSON escapes every byte of it.
	maxRequest = 32 << 20
	// maxHeld is how much all of an account's unanswered calls may hold.
	maxHeld = 2 * maxRequest
	// maxUnanswered is for each socket, and maxSockets for each sign-in.
	maxUnanswered = 256
	maxSockets    = 32
	maxID         = 64

	pingEvery = 30 * time.Second
	// maxSilences is how many pings in a row may pass with nothing heard.
	maxSilences = 2
	// slowestLink, in bytes a second, sets how long a large answer may take.
	slowestLink = 8 << 10
)

var (
	errTooManyCalls = fault.New(fault.TooManyCalls, "Too much is being asked of Parley at once. Close some of its tabs, and try again.")
	errNotOneCall   = errors.New("a message must be one JSON-RPC call, with an id that is not in use")
)

// wire is what a socket's messages travel over.
type wire interface {
	// receive returns the next message, as the socket has collected it.
	receive() ([]byte, error)
	send(message []byte) error
	// ping reports whether an answer came at once. A later one may still be heard.
	ping(ctx context.Context) bool
	// close may be called again, and ends any receive or send.
	close()
}

// converse answers a browser's calls until the wire, the request or the sign-in ends. open returns nil if it has refused.
func (w *web) converse(out http.ResponseWriter, r *http.Request, visit signin.Visit, open func(*socket) wire) {
	defer w.sockets.add(visit.ID, -1)
	if w.sockets.add(visit.ID, 1) > maxSockets {
		refuseWith(out, http.StatusTooManyRequests, errTooManyCalls)
		return
	}
	s := &socket{lasts: visit.Lasts, unanswered: map[string]int{}, hold: func(n int) int { return w.held.add(visit.Account, n) }}
	if s.wire = open(s); s.wire == nil {
		return
	}
	defer s.releaseAll()
	ctx, cancel := context.WithCancel(r.Context())
	var watching sync.WaitGroup
	defer watching.Wait()
	defer cancel()
	watching.Go(func() {
		s.watch(ctx, func() bool {
			_, still := w.visit(r)
			return still
		})
	})
	w.serve(s, api.Visitor{Account: visit.Account, SignIn: visit.ID})
}

// socket carries one JSON-RPC call, or its answer, in each message, within the limits.
type socket struct {
	wire  wire
	lasts context.Context
	// hold adds to the bytes that the account's calls hold, and returns them.
	hold    func(int) int
	heard   atomic.Bool
	writing atomic.Int32

	mu sync.Mutex
	// unanswered has the size of each call, by its id.
	unanswered map[string]int
}

// watch closes the socket when ctx ends, the other end has gone silent, or its sign-in has expired.
func (s *socket) watch(ctx context.Context, signedIn func() bool) {
	defer s.Close()
	ticks := time.NewTicker(pingEvery)
	defer ticks.Stop()
	for silences := 0; silences < maxSilences; {
		select {
		case <-ctx.Done():
			return
		case <-ticks.C:
		}
		waiting, cancel := context.WithTimeout(ctx, pingEvery)
		answered := s.wire.ping(waiting)
		cancel()
		// On a slow link a ping waits behind a large message.
		if silences++; s.heard.Swap(false) || answered || s.writing.Load() > 0 {
			silences = 0
		}
		if !signedIn() {
			return
		}
	}
}

func (s *socket) Send(message []byte) error {
	id := gjson.GetBytes(message, "id").Raw
	s.mu.Lock()
	s.hold(-s.unanswered[id])
	delete(s.unanswered, id)
	s.mu.Unlock()
	return s.write(message)
}

func (s *socket) write(message []byte) error {
	if err := s.lasts.Err(); err != nil {
		return err
	}
	s.writing.Add(1)
	defer s.writing.Add(-1)
	stalled := time.AfterFunc(stallTimeout+time.Duration(len(message)/slowestLink)*time.Second, func() { _ = s.Close() })
	defer stalled.Stop()
	return s.wire.send(message)
}

func (s *socket) Recv() ([]byte, error) {
	for {
		message, err := s.wire.receive()
		if err != nil {
			return nil, err
		}
		id, err := s.admit(message)
		if err == nil {
			return message, nil
		}
		s.hold(-len(message))
		if !errors.Is(err, errTooManyCalls) {
			return nil, err
		}
		refusal, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": json.RawMessage(id), "error": errorOf(errTooManyCalls)})
		if err := s.write(refusal); err != nil {
			return nil, err
		}
	}
}

// collect holds a message's bytes against the account as they arrive.
func (s *socket) collect(reader io.Reader) ([]byte, error) {
	message, err := io.ReadAll(heldReader{reader, s})
	if err = cmp.Or(err, s.lasts.Err()); err != nil {
		s.hold(-len(message))
		return nil, err
	}
	return message, nil
}

type heldReader struct {
	io.Reader
	socket *socket
}

func (h heldReader) Read(into []byte) (int, error) {
	n, err := h.Reader.Read(into[:min(len(into), writeChunk)])
	h.socket.heard.Store(true)
	if h.socket.hold(n) > maxHeld {
		return n, errTooManyCalls
	}
	return n, err
}

// admit refuses batches and notifications, whose calls could not be counted.
func (s *socket) admit(message []byte) (id string, _ error) {
	if id = idOf(message); id == "" {
		return "", errNotOneCall
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, inUse := s.unanswered[id]; inUse {
		return id, errNotOneCall
	} else if len(s.unanswered) >= maxUnanswered {
		return id, errTooManyCalls
	}
	s.unanswered[id] = len(message)
	return id, nil
}

// idOf returns that of a single call as it is written, or nothing.
func idOf(message []byte) string {
	if !bytes.HasPrefix(bytes.TrimLeft(message, " \t\r\n"), []byte("{")) {
		return ""
	}
	calls, err := jrpc2.ParseRequests(message)
	if err != nil || len(calls) != 1 || calls[0].Error != nil || calls[0].Method == "" || len(calls[0].ID) > maxID {
		return ""
	}
	return calls[0].ID
}

func (s *socket) releaseAll() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, size := range s.unanswered {
		s.hold(-size)
	}
	clear(s.unanswered)
}

func (s *socket) Close() error {
	s.wire.close()
	return nil
}
