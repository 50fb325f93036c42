// Package conversation runs turns.
//
// One goroutine owns each live conversation, so its changes happen one at a
// time and in order. A change is committed before it is published. Streamed
// text is the exception: it is published at once and saved within saveInterval.
package conversation

import (
	"context"
	"errors"
	"sync"

	"parley/internal/agent"
	"parley/internal/engine"
	"parley/internal/event"
	"parley/internal/fault"
	"parley/internal/provider"
	"parley/internal/store"
	"parley/internal/timeline"
)

var (
	errStopped = errors.New("stopped by the user")
	errClosing = errors.New("the runtime is leaving")
)

// Models finds the models of connected providers.
type Models interface {
	Models(ctx context.Context, owner string) ([]provider.Model, error)
	Resolve(ctx context.Context, owner, ref string) (provider.Model, error)
}

// Options are what a Manager works with.
type Options struct {
	Store  *store.Store
	Events *event.Hub
	Models Models
	Engine engine.Engine
	// ModelTitles reports whether the engine may be asked for titles.
	ModelTitles func() bool
}

// Manager holds the live conversations.
type Manager struct {
	Options
	ctx    context.Context
	cancel context.CancelCauseFunc
	all    sync.WaitGroup

	mu            sync.Mutex
	conversations map[key]*live
}

// key has the owner, so that nobody else's request ever reaches a live conversation.
type key struct{ owner, id string }

// New returns a Manager, which must be closed before its store.
func New(options Options) *Manager {
	ctx, cancel := context.WithCancelCause(context.Background())
	return &Manager{Options: options, ctx: ctx, cancel: cancel, conversations: map[key]*live{}}
}

// Busy reports whether any conversation has work.
func (m *Manager) Busy() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.conversations) > 0
}

// Close ends the running turns as interrupted, and waits until they are saved.
func (m *Manager) Close() {
	m.mu.Lock()
	m.cancel(errClosing)
	m.mu.Unlock()
	m.all.Wait()
}

// Agents returns the owner's agents with the models that each may use.
func (m *Manager) Agents(ctx context.Context, owner string) ([]agent.Agent, error) {
	agents, err := m.Store.Agents(ctx, owner)
	if err != nil {
		return nil, err
	}
	models, err := m.Models.Models(ctx, owner)
	for i := range agents {
		agents[i] = agents[i].Offer(models)
	}
	return agents, err
}

// do runs step on the conversation's goroutine and waits for it.
func (m *Manager) do(owner, id string, step func(*live) error) error {
	m.mu.Lock()
	if m.ctx.Err() != nil {
		m.mu.Unlock()
		return fault.New(fault.Disconnected, "Parley is quitting. Try again in a moment.")
	}
	l := m.conversations[key{owner, id}]
	if l == nil {
		l = &live{Manager: m, key: key{owner, id}, mailbox: make(chan func(), mailboxSize)}
		m.conversations[l.key] = l
		m.all.Go(l.loop)
	}
	l.holders++
	m.mu.Unlock()
	defer l.release()
	return l.call(func() error { return step(l) })
}

// with is do for a conversation that must exist.
func (m *Manager) with(ctx context.Context, owner, id string, step func(*live, timeline.Conversation) error) error {
	return m.do(owner, id, func(l *live) error {
		c, err := l.load(ctx)
		if err != nil {
			return err
		}
		return step(l, c)
	})
}
