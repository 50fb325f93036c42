// Package providertest is a scripted Chat Completions server for tests and benchmarks.
package providertest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// Server listens on loopback until its test ends. It lists the models m1 and m2.
type Server struct {
	// URL is the base address, without /v1.
	URL string

	mu       sync.Mutex
	requests []Request
}

// New starts a server that calls handler for each chat request, concurrently.
// A handler that returns without Finish or Fail cuts the stream. A request in
// which a call lacks exactly one result is answered with 400.
func New(t testing.TB, handler func(*Exchange)) *Server {
	t.Helper()
	server := &Server{}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"object":"list","data":[{"id":"m1","object":"model"},{"id":"m2","object":"model"}]}`)
	})
	mux.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		request := Request{Header: r.Header, Body: body}
		if err == nil {
			err = request.parse()
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		server.mu.Lock()
		server.requests = append(server.requests, request)
		server.mu.Unlock()
		w.Header().Set("Content-Type", "text/event-stream")
		handler(&Exchange{Request: request, writer: w, done: r.Context().Done()})
	})
	listener := httptest.NewServer(mux)
	t.Cleanup(func() {
		listener.CloseClientConnections()
		listener.Close()
	})
	server.URL = listener.URL
	return server
}

// Requests returns the chat requests so far, oldest first.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}
