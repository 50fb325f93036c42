package acp

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"parley/internal/agent"
	"parley/internal/engine"
	"parley/internal/engine/acp/acptest"
	"parley/internal/fault"
	"parley/internal/timeline"
	"parley/internal/tool"
)

func TestMain(m *testing.M) {
	acptest.Main()
	_ = os.Setenv("SHELL", "/bin/false")
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
	goleak.VerifyTestMain(m)
}

const cue = "Ready."

// world is one conversation with the scripted agent, and plays the runtime's part.
type world struct {
	engine.History
	*Engine
	t       *testing.T
	seat    engine.Seat
	env     []string
	servers []tool.ServerDraft
	parts   string
	// answer decides a card; one that is left unanswered waits. allowed is the standing permission.
	answer  func(card timeline.Item) timeline.Item
	allowed bool
	// steering is for the next turn, once its agent has said the cue.
	steering []string
	begun    chan struct{}
	notes    chan timeline.Item

	mu       sync.Mutex
	turns    []*record
	running  bool
	sessions map[string][]byte
}

func newWorld(t *testing.T, env ...string) *world {
	t.Parallel()
	folder, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	w := &world{
		t: t, parts: t.TempDir(), env: append([]string{"ACPTEST_STATE=" + t.TempDir()}, env...), answer: answering(timeline.Allowed),
		sessions: map[string][]byte{}, begun: make(chan struct{}, 1), notes: make(chan timeline.Item, 10),
		seat: engine.Seat{Conversation: "c", Folder: folder, Agent: agent.Offer{Agent: agent.Agent{ID: "a", Name: "Scripted", Coding: &agent.Coding{Command: acptest.Command()}}}},
	}
	w.restart()
	t.Cleanup(func() { w.Close() })
	return w
}

func answering(answer timeline.Answer) func(timeline.Item) timeline.Item {
	return func(card timeline.Item) timeline.Item { return card.Answered(answer) }
}

func (w *world) restart() {
	if w.Engine != nil {
		w.Close()
	}
	w.Engine = New(Options{
		Host:        w,
		Environment: func(context.Context, engine.Seat) ([]string, error) { return w.env, nil },
		Servers:     func(context.Context, engine.Seat) ([]tool.ServerDraft, error) { return w.servers, nil },
		Open: func(_ timeline.Attachment, part string) (*os.File, error) {
			return os.Open(filepath.Join(w.parts, part))
		},
		Expand: func(message string) (string, []string) {
			if !strings.Contains(message, "$tidy") {
				return message, nil
			}
			return strings.ReplaceAll(message, "$tidy", "be tidy"), []string{"tidy"}
		},
	})
}

func (w *world) ask(message string) *record { return w.run(engine.Job{Message: message}, nil) }

// stopAt stops the turn at the first item that matches.
func (w *world) stopAt(message string, matches func(timeline.Item) bool) *record {
	return w.run(engine.Job{Message: message}, matches)
}

func (w *world) run(job engine.Job, stopAt func(timeline.Item) bool) *record {
	ctx, stop := context.WithCancelCause(w.t.Context())
	defer stop(nil)
	r := &record{w: w, items: map[int]timeline.Item{0: {Kind: timeline.User, Text: job.Message}}, texts: map[int]*strings.Builder{}}
	r.saw = func(item timeline.Item) {
		if item.Text == cue {
			r.steered <- struct{}{}
		}
		if stopAt != nil && stopAt(item) {
			stop(engine.ErrStopped)
		}
	}
	r.queue, r.steered = w.steering, make(chan struct{}, 1)
	w.steering = nil
	w.mu.Lock()
	r.turn = timeline.Turn{ID: timeline.NewID(), Position: len(w.turns) + 1, AgentName: "Scripted"}
	for _, earlier := range w.turns {
		if len(earlier.turn.Delegates) == 0 {
			job.Previous = earlier.turn.ID
		}
	}
	w.turns, w.running = append(w.turns, r), true
	w.mu.Unlock()
	job.Seat, job.Turn, job.History, job.Steered = w.seat, r.turn, w, r.steered
	if r.err = w.Run(ctx, job, r); r.err == nil {
		r.turn.Status = timeline.Completed
	}
	w.mu.Lock()
	w.running = false
	w.mu.Unlock()
	return r
}

func (w *world) follow() *record {
	<-w.begun
	return w.run(engine.Job{Unprompted: true}, nil)
}

func (w *world) replaceLast() { w.turns = w.turns[:len(w.turns)-1] }

func (w *world) whenFree(do func()) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.running {
		return fault.New(fault.Busy, "busy")
	}
	do()
	return nil
}

func (w *world) Begin(string, string) error {
	return w.whenFree(func() { w.running = true; w.begun <- struct{}{} })
}
func (w *world) Note(_, _ string, item timeline.Item) error {
	return w.whenFree(func() { w.notes <- item })
}
func (*world) ShowGoal(string, string, timeline.Goal) {}
func (*world) ControlsChanged(string, string)         {}

func (w *world) Session(_ context.Context, conversation string) ([]byte, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.sessions[conversation], nil
}

func (w *world) SaveSession(_, conversation, _ string, session []byte) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.sessions[conversation] = session
	return nil
}

func (w *world) Allowed(context.Context, timeline.Call) (bool, error) { return w.allowed, nil }

// Before gives a turn a page.
func (w *world) Before(_ context.Context, at timeline.Cursor) (timeline.Page, error) {
	r := w.turns[at.Position-2]
	return timeline.Page{Turns: []timeline.Turn{r.turn}, Items: r.Items(), First: timeline.Cursor{Position: r.turn.Position}, HasEarlier: r.turn.Position > 1}, nil
}
