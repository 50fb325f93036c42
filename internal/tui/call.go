package tui

import (
	"time"

	"parley/internal/fault"
)

// step changes the model, on its goroutine.
type step func()

func (m *model) post(s step) { m.program.Send(s) }

func (m *model) after(wait time.Duration, s step) { time.AfterFunc(wait, func() { m.post(s) }) }

// lane runs work one piece after another. Its zero value is ready.
type lane struct{ last chan struct{} }

// run posts the step that work returns before the next piece begins.
func (l *lane) run(m *model, work func() step) {
	before, done := l.last, make(chan struct{})
	l.last = done
	go func() {
		defer close(done)
		if before != nil {
			<-before
		}
		m.post(work())
	}()
}

func (l *lane) await(patience time.Duration) {
	if l.last != nil {
		select {
		case <-l.last:
		case <-time.After(patience):
		}
	}
}

// fetchIn calls the API in a lane, and then uses the result or shows the fault.
// It does nothing while the runtime is away, since a call would start one that was told to quit.
func fetchIn[T any](m *model, l *lane, call func() (T, error), use func(T)) {
	if m.link == quit {
		return
	}
	l.run(m, func() step {
		result, err := call()
		return func() {
			if err != nil {
				m.fail(err)
			} else {
				use(result)
			}
		}
	})
}

func fetch[T any](m *model, call func() (T, error), use func(T)) { fetchIn(m, new(lane), call, use) }

// do is fetch for a call with no result. Its effect comes back as an event.
func (m *model) do(call func() error, then ...func()) { m.doIn(new(lane), call, then...) }

func (m *model) doIn(l *lane, call func() error, then ...func()) {
	fetchIn(m, l, func() (bool, error) { return true, call() }, func(bool) {
		for _, next := range then {
			next()
		}
	})
}

// remark is a line for the user, which stays until the next key.
type remark struct {
	text   string
	failed bool
}

func (m *model) fail(err error) {
	// The banner says that already.
	if !fault.Is(err, fault.Disconnected) {
		m.remark = remark{m.language.Fault(fault.From(err)), true}
	}
}

func (m *model) tell(p phrase, values ...any) { m.remark = remark{text: m.say(p, values...)} }
