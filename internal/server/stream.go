package server

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"parley/internal/access/signin"
	"parley/internal/fault"
)

// stream is the wire of a browser that cannot open a WebSocket. Answers go down as server-sent
// events, the first of which names the path to which calls are put. An empty call answers a ping.
type stream struct {
	socket *socket
	calls  chan []byte
	closed chan struct{}
	// closing has run by the time that the handler returns, after which out must not be used.
	closing sync.Once

	writing sync.Mutex
	out     http.ResponseWriter
}

type streamKey struct{ signIn, id string }

func (w *web) acceptStream(out http.ResponseWriter, r *http.Request, visit signin.Visit) {
	key := streamKey{visit.ID, rand.Text()}
	defer w.streams.Delete(key)
	w.converse(out, r, visit, func(s *socket) wire {
		opened := &stream{socket: s, calls: make(chan []byte), closed: make(chan struct{}), out: out}
		w.streams.Store(key, opened)
		out.Header().Set("Content-Type", "text/event-stream")
		out.Header().Set("X-Accel-Buffering", "no")              // for nginx
		_ = opened.event("ready", []byte("/rpc/stream/"+key.id)) // a failure ends the request, and so the stream
		return opened
	})
}

func (w *web) acceptCall(out http.ResponseWriter, r *http.Request, visit signin.Visit) {
	if found, open := w.streams.Load(streamKey{visit.ID, r.PathValue("id")}); open {
		defer paceBody(out, r, maxRequest)()
		if found.(*stream).take(r) {
			out.WriteHeader(http.StatusNoContent)
			return
		}
	}
	refuseWith(out, http.StatusGone, fault.New(fault.Disconnected, "That stream has ended. Open another."))
}

// take ends the stream when a call is lost, as a WebSocket would end.
func (s *stream) take(r *http.Request) bool {
	message, err := s.socket.collect(r.Body)
	if err != nil {
		s.close()
		return false
	} else if len(message) == 0 {
		return true
	}
	select {
	case s.calls <- message:
		return true
	case <-s.closed:
		s.socket.hold(-len(message))
		return false
	}
}

func (s *stream) receive() ([]byte, error) {
	select {
	case message := <-s.calls:
		return message, nil
	case <-s.closed:
		return nil, net.ErrClosed
	}
}

func (s *stream) send(message []byte) error { return s.event("message", message) }

// ping gives up on a browser that takes nothing, unless it is behind an answer, which has a deadline of its own.
func (s *stream) ping(ctx context.Context) bool {
	if s.writing.TryLock() {
		defer s.writing.Unlock()
		defer context.AfterFunc(ctx, s.close)()
		_ = s.write("ping", []byte("ping"))
	}
	return false
}

func (s *stream) event(name string, data []byte) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.write(name, data)
}

// write takes data of one line, as encoded JSON is.
func (s *stream) write(name string, data []byte) error {
	select {
	case <-s.closed:
		return net.ErrClosed
	default:
	}
	if _, err := fmt.Fprintf(s.out, "event: %s\ndata: %s\n\n", name, data); err != nil {
		return err
	}
	return http.NewResponseController(s.out).Flush()
}

func (s *stream) close() {
	s.closing.Do(func() {
		close(s.closed)
		_ = http.NewResponseController(s.out).SetWriteDeadline(time.Now())
	})
}
