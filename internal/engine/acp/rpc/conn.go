// Package rpc is JSON-RPC over lines, as ACP uses it. Messages and responses are
// handled one at a time, in the order in which they came. Nothing is queued or
// dropped, so a slow handler slows the peer.
package rpc

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"sync"
)

// Error codes of JSON-RPC and of ACP.
const (
	SignInNeeded  = -32000
	NotFound      = -32002
	UnknownMethod = -32601
	BadParams     = -32602
	Failed        = -32603
)

// ErrClosed is for a call that the connection did not outlast.
var ErrClosed = errors.New("the connection has ended")

// Error is a peer's refusal of a request.
type Error struct {
	Code    int             `json:"code"`
	Message string          `json:"message"`
	Data    json.RawMessage `json:"data,omitempty"`
}

func (e *Error) Error() string { return e.Message }

// Message is a request, a notification (with no ID) or a response (with no Method).
type Message struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *Error          `json:"error,omitempty"`
}

// Err returns a response's error, if it has one.
func (m Message) Err() error {
	if m.Error == nil {
		return nil
	}
	return m.Error
}

// Conn is one end of a connection. It is safe for concurrent use.
type Conn struct {
	out    chan []byte
	closed chan struct{}
	close  sync.Once

	mu      sync.Mutex
	last    int
	pending map[string]func(Message)
}

// New returns a Conn, which needs both Read and Write to run.
func New() *Conn {
	return &Conn{out: make(chan []byte, 256), closed: make(chan struct{}), pending: map[string]func(Message){}}
}

// Close ends Write, and every Call.
func (c *Conn) Close() { c.close.Do(func() { close(c.closed) }) }

// Write passes on what is sent, until Close. A peer that no longer reads shows in Read.
func (c *Conn) Write(w io.Writer) {
	for {
		select {
		case line := <-c.out:
			_, _ = w.Write(line)
		case <-c.closed:
			return
		}
	}
}

func (c *Conn) send(m Message) {
	m.Version = "2.0"
	select {
	case c.out <- append(encode(m), '\n'):
	case <-c.closed:
	}
}

func encode(value any) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		return json.RawMessage("null")
	}
	return data
}

// Notify sends a message that gets no response.
func (c *Conn) Notify(method string, params any) {
	c.send(Message{Method: method, Params: encode(params)})
}

// Reply answers a request.
func (c *Conn) Reply(request Message, result any) {
	c.send(Message{ID: request.ID, Result: encode(result)})
}

// Refuse answers a request with an error, and does nothing for a notification.
func (c *Conn) Refuse(request Message, code int, message string) {
	if request.ID != nil {
		c.send(Message{ID: request.ID, Error: &Error{Code: code, Message: message}})
	}
}

// Request sends one. Read gives its response to then, before it reads on.
func (c *Conn) Request(method string, params any, then func(Message)) {
	c.mu.Lock()
	c.last++
	id := strconv.Itoa(c.last)
	c.pending[id] = then
	c.mu.Unlock()
	c.send(Message{ID: json.RawMessage(id), Method: method, Params: encode(params)})
}

// Call is Request that waits. Only a result reaches then, which may be nil.
func (c *Conn) Call(ctx context.Context, method string, params any, then func(result []byte)) error {
	answered := make(chan error, 1)
	c.Request(method, params, func(response Message) {
		if response.Error == nil && then != nil {
			then(response.Result)
		}
		answered <- response.Err()
	})
	select {
	case err := <-answered:
		return err
	case <-ctx.Done():
		return ctx.Err()
	case <-c.closed:
		if len(answered) > 0 {
			return <-answered
		}
		return ErrClosed
	}
}
