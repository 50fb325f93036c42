// Package acp runs coding agents: outside programs that speak the Agent Client Protocol.
//
// Each conversation has a process of its own, whose messages are handled in
// order by one goroutine; a slow Sink slows the agent, and nothing is dropped.
// A session is used again only if the last turn that it saw is the one before
// the new turn, so an agent never remembers a message that was replaced.
package acp

import (
	"context"
	"os"
	"slices"
	"sync"
	"time"

	"parley/internal/engine"
	"parley/internal/timeline"
	"parley/internal/tool"
)

const maxSpares = 2

// Options are what an Engine needs of the runtime.
type Options struct {
	Host engine.Host
	// Environment returns the NAME=VALUE of the agent's variables and the chosen profile's. They are masked in errors.
	Environment func(context.Context, engine.Seat) ([]string, error)
	// Servers returns the MCP servers for a session, with their secrets.
	Servers func(context.Context, engine.Seat) ([]tool.ServerDraft, error)
	// Open opens a part of an attachment.
	Open func(attachment timeline.Attachment, part string) (*os.File, error)
	// Expand puts in the skills that a message mentions.
	Expand func(message string) (expanded string, skills []string)
	// Idle is the time after which an agent with no turn and no active goal is shut down. Zero is never.
	Idle time.Duration
}

// limits say when an agent has hung or flooded.
type limits struct {
	// answer is for a request other than a prompt, and cancel for the end of a prompt that was cancelled.
	answer, cancel time.Duration
	// silence fails a turn with no open call or card, and lull completes one that the agent began itself.
	silence, lull time.Duration
	// replay is the pause that ends the replay of a session's history.
	replay time.Duration
	// These are of one turn.
	updates, bytes, cards int
}

// Engine implements engine.Connected, engine.Forecaster, engine.Steerer and engine.Forker.
type Engine struct {
	options Options
	limits  limits
	running sync.WaitGroup

	mu     sync.Mutex
	closed bool
	live   map[*session]bool
	held   map[string]*session // by conversation
	spares []*session          // oldest first
	// These are by agent id, as last declared.
	blind, steers map[string]bool
}

// New returns an Engine. It does no I/O.
func New(options Options) *Engine {
	return &Engine{
		options: options, live: map[*session]bool{}, held: map[string]*session{}, blind: map[string]bool{}, steers: map[string]bool{},
		limits: limits{
			answer: time.Minute, cancel: 3 * time.Second, silence: 15 * time.Minute, lull: 2 * time.Second,
			replay: 300 * time.Millisecond, updates: 1_000_000, bytes: 256 << 20, cards: 100,
		},
	}
}

// Busy reports whether an agent is working outside a turn, or signing in.
func (e *Engine) Busy() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	for s := range e.live {
		if s.working() {
			return true
		}
	}
	return false
}

// Close ends every agent, and waits for that.
func (e *Engine) Close() {
	e.mu.Lock()
	e.closed = true
	for s := range e.live {
		s.end(nil)
	}
	e.mu.Unlock()
	e.running.Wait()
}

// Release implements engine.Connected. It does not wait.
func (e *Engine) Release(conversation string) {
	if s := e.heldBy(conversation); s != nil {
		s.end(nil)
	}
}

// heldBy returns a conversation's session, which may be ending, or nil.
func (e *Engine) heldBy(conversation string) *session {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.held[conversation]
}

// hold returns the conversation's session if that is of this launch and fits, or else one with no history.
func (e *Engine) hold(seat engine.Seat, l launch, fits func(*session) bool) *session {
	if old := e.heldBy(seat.Conversation); old != nil {
		if old.key == l.key && old.keepAlive() && fits(old) {
			return old
		}
		// Its files must be written before another process loads them.
		old.end(nil)
		<-old.done
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if s := e.held[seat.Conversation]; s != nil {
		return s
	}
	s := e.takeSpare(l)
	s.seat(seat.Conversation)
	e.held[seat.Conversation] = s
	return s
}

// lend returns a session that can say what the agent offers, and is held by no other conversation.
func (e *Engine) lend(seat engine.Seat, l launch) *session {
	e.mu.Lock()
	defer e.mu.Unlock()
	if s := e.held[seat.Conversation]; s != nil && s.key == l.key && s.keepAlive() {
		return s
	}
	s := e.takeSpare(l)
	s.seat(seat.Conversation)
	if e.spares = append(e.spares, s); len(e.spares) > maxSpares {
		// One in which the user is signing in is left to finish.
		if !e.spares[0].working() {
			e.spares[0].end(nil)
		}
		e.spares = slices.Delete(e.spares, 0, 1)
	}
	return s
}

// takeSpare starts an agent if no spare one fits. The caller holds mu.
func (e *Engine) takeSpare(l launch) *session {
	if at := slices.IndexFunc(e.spares, func(s *session) bool { return s.key == l.key && s.keepAlive() }); at >= 0 {
		s := e.spares[at]
		e.spares = slices.Delete(e.spares, at, at+1)
		return s
	}
	s := newSession(e, l)
	if e.closed {
		s.end(nil)
		s.finish(nil)
		return s
	}
	e.live[s] = true
	e.running.Go(s.live)
	return s
}

func (e *Engine) forget(s *session) {
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.live, s)
	e.spares = slices.DeleteFunc(e.spares, func(spare *session) bool { return spare == s })
	if _, conversation := s.place(); e.held[conversation] == s {
		delete(e.held, conversation)
	}
}
