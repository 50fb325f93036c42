package acp

import (
	"context"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"parley/internal/agent"
	"parley/internal/child"
	"parley/internal/engine/acp/rpc"
	"parley/internal/fault"
)

// drainGrace is for the last words of an agent whose output something else keeps open.
const drainGrace = 5 * time.Second

// session is an agent's process, and the one ACP session that Parley has with it.
type session struct {
	launch
	engine *Engine
	conn   *rpc.Conn
	log    child.Log
	// life ends, with the reason as its cause, when the process is to.
	life context.Context
	end  context.CancelCauseFunc
	// folder and hello are set before greeted closes, and fault before done does.
	greeted, done chan struct{}
	folder        string
	hello         hello
	fault         error
	// heard is when the agent last said something, as the time since born.
	born  time.Time
	heard atomic.Int64
	// preparing is held over the requests that open a session or set it up.
	preparing sync.Mutex

	mu           sync.Mutex
	conversation string
	kept         kept
	hearing      hearing
	turn         *turn
	settings     settings
	commands     []agent.Command
	opened       time.Time
	// changed is closed and replaced when a turn begins, or commands or a goal arrive.
	changed chan struct{}
	// active is the agent's own word that it works, and errands counts goal requests and sign-ins under way.
	active  bool
	errands int
	idle    *time.Timer
}

func newSession(e *Engine, l launch) *session {
	s := &session{
		launch: l, engine: e, conn: rpc.New(), folder: l.identity.Folder, born: time.Now(),
		greeted: make(chan struct{}), done: make(chan struct{}), changed: make(chan struct{}), kept: kept{identity: l.identity},
	}
	s.log.Hide(l.hidden...)
	s.life, s.end = context.WithCancelCause(context.Background())
	if e.options.Idle > 0 {
		s.mu.Lock()
		s.idle = time.AfterFunc(e.options.Idle, s.endIfIdle)
		s.mu.Unlock()
	}
	return s
}

// live runs the process from its start to its end.
func (s *session) live() {
	exit := s.runProcess()
	s.engine.forget(s)
	s.finish(exit)
}

func (s *session) runProcess() (exit error) {
	if s.folder == "" {
		scratch, err := os.MkdirTemp("", "parley-agent-")
		if err != nil {
			s.end(fault.OfWrite(err))
			return nil
		}
		defer os.RemoveAll(scratch)
		s.folder = scratch
	}
	process, err := child.Start(child.Command{Args: s.command, Dir: s.folder, Env: s.env, Piped: true, Stderr: &s.log})
	if err != nil {
		s.end(s.faultOf(fault.AgentMissing, err.Error()))
		return nil
	}
	var workers sync.WaitGroup
	workers.Go(func() { s.conn.Write(process.Stdin) })
	workers.Go(s.greet)
	workers.Go(func() {
		if err := s.conn.Read(process.Stdout, &s.log, s.route); errors.Is(err, rpc.ErrGarbled) || errors.Is(err, errFlooded) {
			s.end(err)
		}
		s.end(errDied)
	})
	select {
	case <-s.life.Done():
	case <-process.Done():
		s.pause(drainGrace, nil)
		s.end(errDied)
	}
	s.conn.Close()
	process.Close()
	workers.Wait()
	return process.Wait()
}

func (s *session) finish(exit error) {
	s.conn.Close()
	s.mu.Lock()
	if s.idle != nil {
		s.idle.Stop()
	}
	s.mu.Unlock()
	s.fault = s.faultOfEnd(context.Cause(s.life), exit)
	close(s.done)
}

// pause waits for a time or a signal, and reports whether the session is still alive.
func (s *session) pause(limit time.Duration, signal <-chan struct{}) bool {
	select {
	case <-time.After(limit):
	case <-signal:
	case <-s.life.Done():
	}
	return s.life.Err() == nil
}

// keepAlive puts off an idle session's end, and reports whether it is still alive.
func (s *session) keepAlive() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.idle != nil && s.life.Err() == nil {
		s.idle.Reset(s.engine.options.Idle)
	}
	return s.life.Err() == nil
}

func (s *session) endIfIdle() {
	s.mu.Lock()
	if s.turn == nil && !s.active && s.errands == 0 && !s.kept.pursuesGoal() && s.preparing.TryLock() {
		s.end(nil)
		s.preparing.Unlock()
	}
	s.mu.Unlock()
	s.keepAlive()
}

func (s *session) working() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.active || s.errands > 0
}

// errand counts as work until the function that it returns is called.
func (s *session) errand() (done func()) {
	s.change(func() { s.errands++ })
	return func() { s.change(func() { s.errands-- }) }
}

func (s *session) change(state func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	state()
}

// announce wakes those who wait on changed. The caller holds mu.
func (s *session) announce() {
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *session) seat(conversation string) {
	s.change(func() { s.conversation = conversation })
}

func (s *session) place() (owner, conversation string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.owner, s.conversation
}

func (s *session) hear()                { s.heard.Store(int64(time.Since(s.born))) }
func (s *session) quiet() time.Duration { return time.Since(s.born) - time.Duration(s.heard.Load()) }
