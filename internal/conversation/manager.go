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
	"sync/atomic"
	"time"

	"parley/internal/access/credit"
	"parley/internal/access/people"
	"parley/internal/agent"
	"parley/internal/engine"
	"parley/internal/event"
	"parley/internal/fault"
	"parley/internal/place"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/store"
	"parley/internal/timeline"
)

var errClosing = errors.New("the runtime is leaving")

// Models finds the models of connected providers.
type Models interface {
	Resolve(ctx context.Context, owner, ref string) (provider.Model, error)
}

// Agents finds who can answer.
type Agents interface {
	Roster(ctx context.Context, owner string) (agent.Roster, error)
	Rule(ctx context.Context, owner, id, toolName string) (agent.Rule, error)
	Withdrawn(ctx context.Context, c timeline.Conversation, name string) error
}

// Shelf holds the files in composers.
type Shelf interface {
	Await(ctx context.Context, owner string, ids []string) ([]store.Placed, error)
	Changed(owner, conversation string)
}

// Options are what a Manager works with.
type Options struct {
	Store  *store.Store
	Events *event.Hub
	Models Models
	Agents Agents
	Shelf  Shelf
	Places *place.Places
	People *people.Register
	Meter  *credit.Meter
	// Engine runs chat agents, and Coding the others.
	Engine engine.Engine
	Coding engine.Connected
	// Workflows runs the turns that a workflow answers.
	Workflows engine.Engine
	// CardLife is how long a card waits.
	CardLife func() time.Duration
	Tasks    func() protocol.Tasks
	// Rested is told, on the conversation's goroutine, of each turn that has ended or begun to wait.
	Rested func(owner string, c timeline.Conversation, turn timeline.Turn, items []timeline.Item)
	// Left, if set, is told there too whenever a turn stops running, news or not. It must not block.
	Left func(conversation string)
	// ModelTitles reports whether the engine may be asked for titles.
	ModelTitles func() bool
}

// Manager holds the live conversations.
type Manager struct {
	Options
	ctx    context.Context
	cancel context.CancelCauseFunc
	all    sync.WaitGroup
	// cardsChanged wakes the watch for cards that expire.
	cardsChanged chan struct{}
	// timersChanged wakes keepTime, and timed is whether it has any.
	timersChanged  chan struct{}
	timed          atomic.Bool
	archiveChanged chan struct{}
	// delegating is held from counting a tree's children to starting one.
	delegating sync.Mutex

	mu            sync.Mutex
	conversations map[key]*live
	purses        map[string]*purse
	// awaited has channels to close at a conversation's next change.
	awaited map[key]chan struct{}
}

// key has the owner, so that nobody else's request ever reaches a live conversation.
type key struct{ owner, id string }

// New returns a Manager, which must be closed before its store.
func New(options Options) *Manager {
	ctx, cancel := context.WithCancelCause(context.Background())
	m := &Manager{
		Options: options, ctx: ctx, cancel: cancel, conversations: map[key]*live{}, purses: map[string]*purse{}, awaited: map[key]chan struct{}{},
		cardsChanged: make(chan struct{}, 1), timersChanged: make(chan struct{}, 1), archiveChanged: make(chan struct{}, 1),
	}
	m.People.OnChange(m.stopWhatIsLost)
	m.checkpointCutTurns()
	m.all.Go(m.keepTime)
	m.all.Go(m.expireCards)
	m.all.Go(m.archiveIdle)
	return m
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
