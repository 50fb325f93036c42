// Package server answers the API as JSON-RPC: on the local socket, and for a
// signed-in browser on a WebSocket.
package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/creachadair/jrpc2"
	"github.com/creachadair/jrpc2/channel"

	"parley/internal/access"
	"parley/internal/api"
	"parley/internal/paths"
)

// maxCalls is how many of one connection's calls run at once. Most wait rather than compute.
const maxCalls = 64

// Server holds the clients' connections.
type Server struct {
	backend *api.Backend
	// Changed gets a value when a client comes or goes, and when serving starts or ends.
	Changed chan struct{}
	serving sync.WaitGroup
	// Web is the side that browsers reach, and pages is the view that they get.
	Web   *Serving
	pages http.Handler
	// sockets counts WebSockets by sign-in, and held the bytes of unanswered calls by account.
	sockets, held tally
	// streams has each open stream, by its streamKey.
	streams sync.Map

	mu        sync.Mutex
	listeners []net.Listener
	clients   map[channel.Channel]struct{}
	closed    bool
}

// New returns a server that does not listen yet.
func New(backend *api.Backend, pages http.Handler) *Server {
	s := &Server{backend: backend, pages: pages, Changed: make(chan struct{}, 1), clients: map[channel.Channel]struct{}{}}
	s.Web = &Serving{server: s}
	return s
}

// ListenLocal serves the local owner on a socket, and their files on one beside it. The caller holds the runtime's
// lock, so a socket that is already there is a dead runtime's.
func (s *Server) ListenLocal(path string) error {
	listener, err := s.listenPrivately(path)
	if err != nil {
		return err
	}
	files, err := s.listenPrivately(paths.FileSocket(path))
	if err != nil {
		return err
	}
	s.serveHTTP(files, s.files(access.House))
	s.serving.Go(func() {
		for {
			conn, err := listener.Accept()
			if errors.Is(err, net.ErrClosed) {
				return
			} else if err != nil {
				time.Sleep(100 * time.Millisecond) // out of file descriptors, for now
				continue
			}
			go s.serve(channel.Line(conn, conn), api.Visitor{Account: access.House, Child: fromChild(conn)})
		}
	})
	return nil
}

func (s *Server) listenPrivately(path string) (net.Listener, error) {
	if err := os.Remove(path); err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	listener, err := s.listen("unix", path)
	if err != nil {
		return nil, err
	}
	return listener, os.Chmod(path, 0o600)
}

func (s *Server) serveHTTP(listener net.Listener, handler http.Handler) {
	web := &http.Server{Handler: handler, ReadHeaderTimeout: headerTimeout}
	s.serving.Go(func() {
		_ = web.Serve(listener) // until the listener closes
		_ = web.Close()
	})
}

func (s *Server) listen(network, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), network, address)
	if err == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.listeners = append(s.listeners, listener)
	}
	return listener, err
}

// serve answers one connection until it closes.
func (s *Server) serve(connection channel.Channel, visitor api.Visitor) {
	if !s.join(connection) {
		_ = connection.Close()
		return
	}
	defer s.leave(connection)
	services, end := s.backend.For(visitor)
	defer end()
	lasts, closed := context.WithCancel(context.Background())
	defer closed()
	calls := api.OnConnection(lasts)
	rpc := jrpc2.NewServer(methods(services), &jrpc2.ServerOptions{
		Concurrency: maxCalls, DisableBuiltin: true, NewContext: func() context.Context { return calls },
	})
	_ = rpc.Start(connection).Wait() // however a client leaves, there is nothing to do about it
}

func (s *Server) join(connection channel.Channel) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed {
		s.serving.Add(1)
		s.clients[connection] = struct{}{}
		s.signal()
	}
	return !s.closed
}

func (s *Server) leave(connection channel.Channel) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.clients, connection)
	s.signal()
	s.serving.Done()
}

func (s *Server) signal() {
	select {
	case s.Changed <- struct{}{}:
	default:
	}
}

// Clients counts the connections.
func (s *Server) Clients() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.clients)
}

// StopListening takes no more connections.
func (s *Server) StopListening() {
	s.Web.stopListening()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	for _, listener := range s.listeners {
		_ = listener.Close()
	}
	s.listeners = nil
}

// Close gives clients a moment to fetch their last events and leave, then cuts off the rest.
func (s *Server) Close(grace time.Duration) {
	s.StopListening()
	cutOff := time.AfterFunc(grace, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		for connection := range s.clients {
			_ = connection.Close()
		}
	})
	defer cutOff.Stop()
	s.serving.Wait()
}
