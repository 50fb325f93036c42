package conversation

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"

	"parley/internal/agent"
	"parley/internal/engine"
	"parley/internal/place"
	"parley/internal/provider"
	"parley/internal/timeline"
)

// run is a turn in progress. It belongs to its conversation's goroutine, and
// holds the conversation until its ending is saved.
type run struct {
	*live
	turn     timeline.Turn
	job      engine.Job
	work     context.Context
	cancel   context.CancelCauseFunc
	answered chan struct{}
	// steering is true while the queue may hold a message for this turn.
	steered  chan struct{}
	steering bool
	ended    chan struct{}
	// asking has a channel for each live card, by Seq, and waiting is true while one of them waits.
	asking  map[int]chan timeline.Item
	waiting bool
	// line is its own conversation, and those above it.
	line []string
	// lent counts the items of built-in tools that a coding agent has called.
	lent int
	// stay is set between its checkpoints, and read from any goroutine.
	stay atomic.Pointer[place.Stay]
	// settled are the items that changed with the turn's end.
	settled []timeline.Item
	stream
}

// launch runs a committed turn on from its items.
func (l *live) launch(c timeline.Conversation, who agent.Offer, model provider.Model, turn timeline.Turn, items []timeline.Item) {
	r := &run{
		live: l, turn: turn, answered: make(chan struct{}, 1), steered: make(chan struct{}, 1), steering: c.Queued > 0,
		ended: make(chan struct{}), asking: map[int]chan timeline.Item{},
	}
	r.work, r.cancel = context.WithCancelCause(l.ctx)
	doubtful := sync.OnceValues(func() ([]string, error) { return l.Store.DoubtfulTools(r.work, l.id, turn.Position) })
	r.job = engine.Job{
		Seat: l.seat(l.owner, c, who), Model: model, Turn: turn, Message: messageOf(items[0]), Attachments: items[0].Attachments,
		Unprompted: strings.TrimSpace(items[0].Text) == "" && len(items[0].Attachments) == 0 && items[0].Via == "",
		History:    history{l, c, model.Ref, doubtful}, Answered: r.answered, Steered: r.steered, Overspent: r.overspent,
		Meter: func(server provider.Provider, asked provider.Model) provider.Meter {
			return l.Meter.Tab(l.owner, who.Agent, server, asked)
		},
	}
	for _, item := range items {
		r.set(item)
	}
	l.run = r
	r.openPurse(c)
	l.hold()
	r.startEngine()
}

func (r *run) startEngine() {
	r.hold() // since it may go on to write a title
	job, message := r.job, r.entries[0].whole()
	go func() {
		defer r.release()
		err := r.prepare(&job)
		if err == nil && job.Turn.Coding && !job.Unprompted && len(job.Turn.Delegates) == 0 {
			err = r.Meter.AdmitCoding(r.work, r.owner)
		}
		if err == nil {
			err = r.runBetweenCheckpoints(job, message)
		}
		r.mailbox <- func() { r.end(err) }
		if err == nil && job.Turn.Position == 1 && !job.Turn.Coding && job.Model.Ref != "" && !job.Agent.IsWorkflow() {
			r.improveTitle(r.job)
		}
	}()
}

// prepare adds to a job what must be read. A coding agent's session is good only if it ended at the turn before.
func (r *run) prepare(job *engine.Job) (err error) {
	if job.Turn.Workflow != "" {
		job.Flow, err = r.flow(job)
		return err
	} else if !job.Turn.Coding {
		job.Team, err = r.teamTools(r.work, r.owner, job.Agent, r)
		return err
	}
	for position := job.Turn.Position; position > 1; position-- {
		page, err := r.Store.Before(r.work, r.id, timeline.Cursor{Position: position}, 1)
		if err != nil || len(page.Turns) == 0 {
			return err
		}
		if len(page.Turns[0].Delegates) == 0 {
			job.Previous = page.Turns[0].ID
			return nil
		}
	}
	return nil
}

// runEngine keeps one turn's panic from ending every other.
func runEngine(ctx context.Context, e engine.Engine, job engine.Job, s engine.Sink) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("engine panicked", "cause", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("%v", cause)
		}
	}()
	return e.Run(ctx, job, s)
}

// messageOf tells the agent of a restore, which it could not know of. A command takes no such words.
func messageOf(item timeline.Item) string {
	if item.Via == timeline.Continuation {
		return "Your last turn reached a limit. Continue with the work that is left."
	}
	if names := item.Values[restoredValue]; names != "" && item.Text != "" && !strings.HasPrefix(item.Text, "/") {
		return "[The user has restored files to an earlier state, among them: " + names + "]\n\n" + item.Text
	}
	return item.Text
}
