package acp

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"

	sdk "github.com/coder/acp-go-sdk"

	"parley/internal/engine"
	"parley/internal/timeline"
)

// turn makes items of what an agent sends. Its methods need mu held, which with does, unless they take it themselves.
type turn struct {
	session *session
	job     engine.Job
	sink    engine.Sink
	ctx     context.Context
	// asking counts the goroutines that wait for the user.
	asking sync.WaitGroup
	// These count towards a flood.
	updates, bytes atomic.Int64
	// result is set before concluded closes.
	concluded chan struct{}
	result    error
	// nudged wakes watch when there may be a message to pass on.
	nudged chan struct{}

	mu sync.Mutex
	// begun is true once the agent has the prompt. Once over, nothing more is added.
	begun, over bool
	last        int // the highest Seq
	stream      stream
	plan        int
	calls       map[string]*call
	// requests withdraw each open card, by the id of its request.
	requests map[string]context.CancelFunc
	// writable has the allowed call that covers one write of a file.
	writable      map[string]*call
	denied, spent bool
	// working is true until the agent rests, and prompted once that is told by the answer to a prompt.
	working, prompted bool
	// owed is a message that was heard and that the agent has not taken. While steering, it has yet to say whether it will.
	owed     []sdk.ContentBlock
	steering bool
}

// stream is the item to which text is being added.
type stream struct {
	seq     int
	kind    timeline.Kind
	message string
}

func (s *session) begin(ctx context.Context, job engine.Job, sink engine.Sink) *turn {
	t := &turn{
		session: s, job: job, sink: sink, ctx: ctx, concluded: make(chan struct{}), nudged: make(chan struct{}, 1),
		// A turn of the agent's own may be over before its runner takes another step.
		working: true, prompted: !job.Unprompted, begun: job.Unprompted,
		calls: map[string]*call{}, requests: map[string]context.CancelFunc{}, writable: map[string]*call{},
	}
	for _, item := range sink.Items() {
		t.last = max(t.last, item.Seq)
	}
	s.change(func() {
		s.turn = t
		s.announce()
	})
	return t
}

// with does something under the lock, unless the turn is over.
func (t *turn) with(do func()) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.over {
		return false
	}
	do()
	return true
}

// rest takes the end of the agent's work. A message that it is owed prolongs the turn, unless that failed or was stopped.
func (t *turn) rest(result error) {
	if t.working = false; result != nil || t.ctx.Err() != nil {
		t.conclude(result)
	} else {
		t.proceed()
	}
}

// conclude ends the turn at this point in the agent's output. What follows belongs to another.
func (t *turn) conclude(result error) {
	t.over, t.result = true, result
	t.session.change(func() { t.session.turn = nil })
	for _, withdraw := range t.requests {
		withdraw()
	}
	close(t.concluded)
}

// finish takes the lock itself, and is the last use of the sink.
func (t *turn) finish() {
	t.with(func() { t.conclude(nil) })
	t.asking.Wait()
	t.settleCalls()
	s := t.session
	s.keepAlive()
	if !t.begun {
		return
	}
	t.sink.Describe(s.modelName(), nil)
	s.countGoalTurn()
	if state := s.state(); state.Cost > 0 || state.Goal != nil {
		if err := s.save(); err != nil {
			slog.Warn("save an agent's session", "error", err)
		}
	}
}

func (t *turn) floods() bool {
	limits := t.session.engine.limits
	return t.updates.Add(1) > int64(limits.updates) || t.bytes.Load() > int64(limits.bytes)
}

// next returns the Seq for a new item, which ends the text before it.
func (t *turn) next() int {
	t.last++
	t.stream = stream{}
	return t.last
}

func (t *turn) add(item timeline.Item) {
	item.Seq = t.next()
	t.sink.Put(item)
}

// note is add that takes the lock itself.
func (t *turn) note(items ...timeline.Item) {
	for _, item := range items {
		t.with(func() { t.add(item) })
	}
}

func (t *turn) remark(text string) {
	t.add(engine.Notice(timeline.AgentSays, map[string]string{"text": t.session.log.Excerpt(text, maxExcerpt)}))
}

func (t *turn) chunk(thought bool, u loose) {
	now := stream{kind: timeline.Assistant, message: u.Get("messageId").Str}
	if thought {
		now.kind = timeline.Reasoning
	}
	content := u.Get("content")
	if file, ok := t.keep(content); ok {
		t.add(timeline.Item{Kind: now.kind, Files: []timeline.File{file}})
		return
	}
	text := textOf(content)
	if now.seq = t.stream.seq; now != t.stream {
		if strings.TrimSpace(text) == "" {
			return
		}
		now.seq = t.next()
		t.stream = now
	}
	t.bytes.Add(int64(len(text)))
	t.sink.Append(now.seq, now.kind, text)
}

func (t *turn) showPlan(entries loose) {
	item := timeline.Item{Kind: timeline.Plan}
	for _, entry := range entries.Array() {
		step := timeline.Step{Text: entry.Get("content").Str, State: timeline.StepState(entry.Get("status").Str)}
		if step.State != timeline.StepActive && step.State != timeline.StepDone {
			step.State = timeline.StepPending
		}
		item.Steps = append(item.Steps, step)
	}
	if t.plan == 0 {
		if len(item.Steps) == 0 {
			return
		}
		t.plan = t.next()
	}
	item.Seq = t.plan
	t.sink.Put(item)
}
