package mcp

import (
	"context"
	"slices"
	"sync"
	"time"

	"parley/internal/child"
	"parley/internal/fault"
	"parley/internal/tool"
)

// instance is a server with one set of settings, across its runs.
type instance struct {
	pool   *Pool
	owner  string
	server tool.Server
	log    child.Log
	tokens tokens
	// life ends, under mu, at close, which then waits for background.
	life       context.Context
	end        context.CancelFunc
	background sync.WaitGroup

	// mu also guards the state of each run.
	mu      sync.Mutex
	current *run
	specs   []tool.Spec
	signIn  *signIn
	// challenge is the WWW-Authenticate header of the last refusal.
	challenge []string
}

func newInstance(p *Pool, owner string, server tool.Server) *instance {
	in := &instance{pool: p, owner: owner, server: server, specs: server.Tools}
	in.tokens.instance = in
	in.life, in.end = context.WithCancel(context.Background())
	return in
}

func (in *instance) close() {
	in.mu.Lock()
	in.end()
	in.mu.Unlock()
	in.background.Wait()
}

func (in *instance) describe() tool.Server {
	in.mu.Lock()
	defer in.mu.Unlock()
	server := in.server
	server.Tools = in.specs
	server = idle(server)
	switch r := in.current; {
	case r == nil:
	case r.failure != nil && r.failure.Code == fault.ServerSignIn:
		server.State, server.Error = tool.ServerSignIn, r.failure
	case r.failure != nil:
		server.State, server.Error = tool.ServerFailed, r.failure
	case r.link == nil:
		server.State = tool.ServerStarting
	default:
		server.State = tool.ServerReady
	}
	return server
}

// need returns the run that is starting or ready, and starts one if there is none.
func (in *instance) need() *run {
	in.mu.Lock()
	defer in.mu.Unlock()
	last := in.current
	switch {
	case last != nil && last.failure == nil:
		return last
	case last != nil && last.link == nil && last.failedAt.After(last.deadline):
		// It has kept one turn waiting in vain.
		return in.begin(in.pool.patience / 15)
	default:
		return in.begin(in.pool.patience)
	}
}

func (in *instance) restart() *run {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.current != nil {
		in.current.stop()
	}
	return in.begin(in.pool.patience)
}

// begin starts a run. The caller holds mu.
func (in *instance) begin(patience time.Duration) *run {
	r := &run{
		instance: in, deadline: time.Now().Add(patience),
		settled: make(chan struct{}), ended: make(chan struct{}), changed: make(chan struct{}, 1),
	}
	r.settle = sync.OnceFunc(func() { close(r.settled) })
	r.life, r.stop = context.WithCancel(in.life)
	if in.life.Err() != nil {
		r.failure = in.failed(errStopped.Error())
		r.settle()
		return r
	}
	previous := in.current
	in.current = r
	in.background.Go(func() {
		defer close(r.ended)
		in.pool.announce(in.owner)
		// Two copies of a program would fight over its files and ports.
		if previous != nil && in.server.Transport == tool.Stdio {
			<-previous.ended
		}
		r.serve()
	})
	return r
}

// setSpecs notes the server's tools, and reports whether they read differently now.
func (in *instance) setSpecs(specs []tool.Spec) (changed bool) {
	changed = !slices.EqualFunc(in.specs, specs, func(a, b tool.Spec) bool {
		return a.Name == b.Name && a.Description == b.Description
	})
	in.specs = specs
	return changed
}

func (in *instance) failed(detail string) *fault.Error {
	return failed(in.server.Name, in.log.Mask(detail))
}
