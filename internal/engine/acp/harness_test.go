package acp

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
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
	begun   chan struct{}
	notes   chan timeline.Item

	mu      sync.Mutex
	turns   []*record
	running bool
	session []byte
}

func newWorld(t *testing.T, env ...string) *world {
	t.Parallel()
	folder, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	w := &world{
		t: t, parts: t.TempDir(), env: append([]string{"ACPTEST_STATE=" + t.TempDir()}, env...), answer: answering(timeline.Allowed),
		begun: make(chan struct{}, 1), notes: make(chan timeline.Item, 10),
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
		if stopAt != nil && stopAt(item) {
			stop(engine.ErrStopped)
		}
	}
	w.mu.Lock()
	r.turn = timeline.Turn{ID: timeline.NewID(), Position: len(w.turns) + 1, AgentName: "Scripted"}
	if len(w.turns) > 0 {
		job.Previous = w.turns[len(w.turns)-1].turn.ID
	}
	w.turns, w.running = append(w.turns, r), true
	w.mu.Unlock()
	job.Seat, job.Turn, job.History = w.seat, r.turn, w
	r.err = w.Run(ctx, job, r)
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

func (w *world) Session(context.Context, string) ([]byte, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.session, nil
}

func (w *world) SaveSession(_, _ string, session []byte) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.session = session
	return nil
}

func (w *world) Allowed(context.Context, timeline.Call) (bool, error) { return w.allowed, nil }

// Before gives a turn a page.
func (w *world) Before(_ context.Context, at timeline.Cursor) (timeline.Page, error) {
	r := w.turns[at.Position-2]
	return timeline.Page{Turns: []timeline.Turn{r.turn}, Items: r.Items(), First: timeline.Cursor{Position: r.turn.Position}, HasEarlier: r.turn.Position > 1}, nil
}

// record is a turn's Sink.
type record struct {
	engine.Sink
	w    *world
	turn timeline.Turn
	err  error
	saw  func(timeline.Item)

	mu    sync.Mutex
	items map[int]timeline.Item
	texts map[int]*strings.Builder
	kept  []tool.File
}

func (r *record) Items() (items []timeline.Item) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, seq := range slices.Sorted(maps.Keys(r.items)) {
		item := r.items[seq]
		if item.Turn = r.turn.ID; r.texts[seq] != nil {
			item.Text += r.texts[seq].String()
		}
		items = append(items, item)
	}
	return items
}

func (r *record) Append(seq int, kind timeline.Kind, text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, found := r.items[seq]; !found {
		r.items[seq] = timeline.Item{Seq: seq, Kind: kind}
	}
	r.texts[seq] = cmp.Or(r.texts[seq], &strings.Builder{})
	r.texts[seq].WriteString(text)
	r.saw(timeline.Item{Kind: kind, Text: text})
}

func (r *record) Put(item timeline.Item) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.items[item.Seq], r.texts[item.Seq] = item, nil
	r.saw(item)
}

func (r *record) Commit(items ...timeline.Item) error {
	for _, item := range items {
		r.Put(item)
	}
	return nil
}

func (r *record) Ask(ctx context.Context, items ...timeline.Item) (card timeline.Item, err error) {
	_ = r.Commit(items...)
	if card = r.w.answer(items[len(items)-1]); card.Waits() {
		<-ctx.Done()
		card, err = card.Answered(timeline.Withdrawn), ctx.Err()
	}
	r.Put(card)
	return card, err
}

func (r *record) Describe(model string, fill *timeline.Fill) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.turn.ModelName, r.turn.Fill = cmp.Or(model, r.turn.ModelName), cmp.Or(fill, r.turn.Fill)
}

func (r *record) Keep(file tool.File) (timeline.File, error) {
	r.kept = append(r.kept, file)
	return timeline.File{Name: file.Name, MIME: file.MIME, Size: len(file.Data)}, nil
}

func (*record) Show(*timeline.Activity)      {}
func (r *record) Spend(usage timeline.Usage) { r.turn.Usage = r.turn.Usage.Plus(usage) }

func (r *record) all(kind timeline.Kind) []timeline.Item {
	return slices.DeleteFunc(r.Items(), func(item timeline.Item) bool { return item.Kind != kind })
}

func (r *record) only(kind timeline.Kind) timeline.Item {
	r.w.t.Helper()
	require.Len(r.w.t, r.all(kind), 1, "%s in %+v", kind, r.Items())
	return r.all(kind)[0]
}

// text is the answer of a turn that must have completed.
func (r *record) text() (text string) {
	r.w.t.Helper()
	require.NoError(r.w.t, r.err)
	for _, item := range r.all(timeline.Assistant) {
		text += item.Text
	}
	return text
}

func (r *record) notices() (codes []timeline.NoticeCode) {
	for _, item := range r.all(timeline.Notice) {
		codes = append(codes, item.Notice)
	}
	return codes
}

// fault returns the values of a turn that must have failed so.
func (r *record) fault(code fault.Code) map[string]string {
	r.w.t.Helper()
	found, _ := errors.AsType[*fault.Error](r.err)
	require.True(r.w.t, fault.Is(r.err, code), "%v", r.err)
	return found.Values
}
