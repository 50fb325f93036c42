package mcp

import (
	"context"
	"errors"
	"sync"
	"time"

	"parley/internal/fault"
	"parley/internal/tool"
)

const (
	// startLimit leaves npx time to download a server.
	startLimit = 3 * time.Minute
	listLimit  = 30 * time.Second
)

var (
	errStopped = errors.New("it was stopped, changed or removed")
	errSilent  = errors.New("it did not answer within 3 minutes")
)

// run is one life of a server, from its start until it fails or is stopped.
type run struct {
	instance *instance
	// deadline is when turns stop waiting for it to start.
	deadline time.Time
	life     context.Context
	stop     context.CancelFunc
	// settled is closed once it is ready or has failed, and ended once nothing of it is left.
	settled, ended chan struct{}
	settle         func()
	changed        chan struct{}

	// These are guarded by instance.mu. link is nil until it is ready.
	link     *link
	tools    []tool.Tool
	failure  *fault.Error
	failedAt time.Time
}

func (r *run) serve() {
	defer r.stop()
	starting, abandon := context.WithCancelCause(r.life)
	defer abandon(nil)
	limit := time.AfterFunc(startLimit, func() { abandon(errSilent) })
	defer limit.Stop()

	l, err := r.connect(starting)
	if err != nil {
		r.fail(fault.From(err))
		return
	}
	var relisting sync.WaitGroup
	defer func() {
		l.close()
		relisting.Wait()
	}()
	if err := r.list(starting, l); err != nil {
		r.fail(l.explain(err))
		return
	}
	limit.Stop()
	r.settle()
	relisting.Go(func() { r.followChanges(l) })
	r.fail(l.explain(l.wait()))
}

func (r *run) followChanges(l *link) {
	for {
		select {
		case <-l.life.Done():
			return
		case <-r.changed:
			ctx, cancel := context.WithTimeout(l.life, listLimit)
			if err := r.list(ctx, l); err != nil && l.life.Err() == nil {
				l.note("Its changed tools could not be listed: %v", err)
			}
			cancel()
		}
	}
}

func (r *run) list(ctx context.Context, l *link) error {
	in := r.instance
	specs, err := l.listTools(ctx)
	if err != nil {
		return err
	}
	tools := make([]tool.Tool, len(specs))
	for i, spec := range specs {
		tools[i] = tool.Tool{Spec: spec, Run: in.caller(spec.Title)}
	}
	in.mu.Lock()
	r.link, r.tools = l, tools
	changed := in.current == r && in.setSpecs(specs)
	in.mu.Unlock()
	if changed {
		in.pool.rememberTools(in, specs)
	}
	in.pool.announce(in.owner)
	return nil
}

// fail records why the run is over, so that the next need starts another. The first reason stays.
func (r *run) fail(failure *fault.Error) {
	in := r.instance
	in.mu.Lock()
	if r.failure == nil {
		r.failure, r.failedAt = failure, time.Now()
	}
	in.mu.Unlock()
	r.settle()
	if in.life.Err() == nil {
		in.pool.announce(in.owner)
	}
}

// offer returns the tools for a turn, waiting no longer than the deadline.
func (r *run) offer(ctx context.Context) ([]tool.Tool, *fault.Error) {
	select {
	case <-r.settled:
	case <-ctx.Done():
	case <-time.After(time.Until(r.deadline)):
	}
	r.instance.mu.Lock()
	defer r.instance.mu.Unlock()
	switch {
	case r.failure != nil:
		return nil, r.failure
	case r.link == nil:
		return nil, r.instance.failed("it has not answered yet, and goes on starting")
	default:
		return r.tools, nil
	}
}

// ready waits for the run's link.
func (r *run) ready(ctx context.Context) (*link, error) {
	select {
	case <-r.settled:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	r.instance.mu.Lock()
	defer r.instance.mu.Unlock()
	if r.failure != nil {
		return nil, r.failure
	}
	return r.link, nil
}
