// Package mcp keeps each owner's MCP servers, starts them when first needed,
// and offers their tools.
//
// A Pool is safe for concurrent use. Secrets are saved under their server's id
// and origin, so no order of events can pair them with another address.
package mcp

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider/keys"
	"parley/internal/tool"
)

// Store persists servers.
type Store interface {
	// Servers returns an owner's servers, oldest first.
	Servers(ctx context.Context, owner string) ([]tool.Server, error)
	// SaveServer adds a server, or replaces the one with its ID.
	SaveServer(ctx context.Context, owner string, s tool.Server) error
	DeleteServer(ctx context.Context, owner, id string) error
}

// Options are what a Pool stands on. HTTP and Publish may be nil.
type Options struct {
	Store Store
	Keys  *keys.Store
	// HTTP lends its Transport.
	HTTP *http.Client
	// Publish is told of each change of a server or its state. It must not call the Pool.
	Publish func(owner string, e protocol.Event)
}

// Pool is the MCP servers of one runtime.
type Pool struct {
	store     Store
	keys      *keys.Store
	transport http.RoundTripper
	publish   func(owner string, e protocol.Event)
	// patience is how long a turn waits for a server to start.
	patience time.Duration
	signIns  atomic.Int32

	// changing is held throughout Add, Update and Remove, which may wait for the keyring.
	changing sync.Mutex

	// mu keeps instances in step with the store.
	mu        sync.Mutex
	instances map[string]*instance // by server id
	closed    bool
}

// New returns a Pool, without touching the disk, the keyring or the network.
func New(options Options) *Pool {
	p := &Pool{
		store: options.Store, keys: options.Keys, publish: options.Publish,
		transport: http.DefaultTransport, patience: 15 * time.Second, instances: map[string]*instance{},
	}
	if options.HTTP != nil && options.HTTP.Transport != nil {
		p.transport = options.HTTP.Transport
	}
	return p
}

// Close ends every server and sign-in, and waits for them.
func (p *Pool) Close() {
	p.mu.Lock()
	p.closed = true
	var closing sync.WaitGroup
	for _, in := range p.instances {
		closing.Go(in.close)
	}
	p.mu.Unlock()
	closing.Wait()
}

// Busy reports whether a sign-in is under way.
func (p *Pool) Busy() bool { return p.signIns.Load() > 0 }

// List returns an owner's servers, oldest first, each with its present state.
func (p *Pool) List(ctx context.Context, owner string) ([]tool.Server, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	stored, err := p.store.Servers(ctx, owner)
	servers := make([]tool.Server, len(stored))
	for i, server := range stored {
		servers[i] = idle(server)
		if in := p.instances[server.ID]; in != nil {
			servers[i] = in.describe()
		}
	}
	return servers, err
}

// Start starts a server, or starts it again, and waits. A failure to start is in the Server's Error.
func (p *Pool) Start(ctx context.Context, owner, idOrName string) (tool.Server, error) {
	in, err := p.instance(ctx, owner, idOrName)
	if err != nil {
		return tool.Server{}, err
	}
	select {
	case <-in.restart().settled:
		return in.describe(), nil
	case <-ctx.Done():
		return tool.Server{}, ctx.Err()
	}
}

// Log returns the end of what a server has logged since the runtime started, with its secrets masked.
func (p *Pool) Log(ctx context.Context, owner, idOrName string) (string, error) {
	in, err := p.instance(ctx, owner, idOrName)
	if err != nil {
		return "", err
	}
	return in.log.String(), nil
}

// Unavailable is a server that a turn must do without.
type Unavailable struct {
	Server string
	Error  *fault.Error
}

// Tools returns the tools of the named servers, starting side by side those
// that do not run. One that is slow to start is left out, and goes on starting.
func (p *Pool) Tools(ctx context.Context, owner string, names []string) (tools []tool.Tool, unavailable []Unavailable) {
	var runs []*run
	for _, name := range names {
		in, err := p.instance(ctx, owner, name)
		if err != nil {
			unavailable = append(unavailable, Unavailable{name, fault.From(err)})
		} else if !slices.ContainsFunc(runs, func(r *run) bool { return r.instance == in }) {
			runs = append(runs, in.need())
		}
	}
	for _, r := range runs {
		offered, failure := r.offer(ctx)
		if failure != nil {
			unavailable = append(unavailable, Unavailable{r.instance.server.Name, failure})
		}
		tools = append(tools, offered...)
	}
	return tools, unavailable
}

func (p *Pool) instance(ctx context.Context, owner, idOrName string) (*instance, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, failed(idOrName, "Parley is quitting")
	}
	server, err := p.find(ctx, owner, idOrName)
	if err != nil {
		return nil, err
	}
	if p.instances[server.ID] == nil {
		p.instances[server.ID] = newInstance(p, owner, server)
	}
	return p.instances[server.ID], nil
}

func (p *Pool) find(ctx context.Context, owner, idOrName string) (tool.Server, error) {
	servers, err := p.store.Servers(ctx, owner)
	if err != nil {
		return tool.Server{}, err
	}
	at := slices.IndexFunc(servers, func(s tool.Server) bool { return s.ID == idOrName })
	if at < 0 {
		at = slices.IndexFunc(servers, func(s tool.Server) bool { return strings.EqualFold(s.Name, idOrName) })
	}
	if at < 0 {
		return tool.Server{}, fault.New(fault.NotFound, "There is no MCP server %q. Run `parley mcp list` to see them.", idOrName)
	}
	return idle(servers[at]), nil
}

func (p *Pool) announce(owner string) {
	if p.publish != nil {
		p.publish(owner, protocol.Event{Type: protocol.ServersChanged})
	}
}

// idle returns a copy of a server as it is stored, with no nil slice.
func idle(s tool.Server) tool.Server {
	s.Command = append([]string{}, s.Command...)
	s.EnvNames = append([]string{}, s.EnvNames...)
	s.HeaderNames = append([]string{}, s.HeaderNames...)
	s.Tools = append([]tool.Spec{}, s.Tools...)
	s.State, s.Error = tool.ServerIdle, nil
	return s
}
