// Package client is the API over the local socket. It starts the runtime when
// there is none, and connects again by itself after losing one. Every error
// that it returns is a *fault.Error.
package client

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	"github.com/creachadair/jrpc2"
	"github.com/creachadair/jrpc2/channel"

	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/protocol"
)

// Options say which runtime a client talks to.
type Options struct {
	Paths paths.Paths
	// Program is the parley executable. By default it is the one beside this program.
	Program string
	// Discover connects, on a first run, the providers that this process's environment offers.
	Discover bool
	// Dial takes the place of the local socket, as a signed-in WebSocket can. Files do not travel over it.
	Dial func() (channel.Channel, error)
}

// Client is safe for concurrent use.
type Client struct {
	services
	options Options

	mu     sync.Mutex
	rpc    *jrpc2.Client
	closed bool
}

var errDisconnected = fault.New(fault.Disconnected, "The connection to Parley's runtime was lost. What it had saved is safe; try again.")

// New returns a client that has not connected yet.
func New(options Options) *Client {
	c := &Client{options: options}
	c.services = newServices(c)
	return c
}

// Connect reaches the runtime now, rather than at the first call.
func (c *Client) Connect() error {
	_, err := c.connection()
	return err
}

// Close ends the connection and its calls. The client never connects again.
func (c *Client) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	if c.rpc != nil {
		_ = c.rpc.Close()
	}
}

func (c *Client) connection() (*jrpc2.Client, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return nil, errDisconnected
	}
	if c.rpc == nil || c.rpc.IsStopped() {
		rpc, err := c.open()
		if err != nil {
			return nil, fault.OfStart(err)
		}
		c.rpc = rpc
	}
	return c.rpc, nil
}

func (c *Client) open() (*jrpc2.Client, error) {
	if c.options.Dial == nil {
		return connect(c.options)
	}
	connection, err := c.options.Dial()
	if err != nil {
		return nil, err
	}
	return jrpc2.NewClient(connection, nil), nil
}

func (c *Client) call(method string, params, result any) error {
	rpc, err := c.connection()
	if err != nil {
		return err
	}
	return call(rpc, method, params, result)
}

func call(rpc *jrpc2.Client, method string, params, result any) error {
	response, err := rpc.Call(context.Background(), method, params)
	if answer, ok := errors.AsType[*jrpc2.Error](err); ok && answer.Code == protocol.FaultErrorCode {
		var explained fault.Error
		if json.Unmarshal(answer.Data, &explained) == nil {
			return &explained
		}
	}
	if err != nil {
		return errDisconnected.Because(err)
	}
	if result != nil {
		if err := response.UnmarshalResult(result); err != nil {
			return fault.From(err)
		}
	}
	return nil
}
