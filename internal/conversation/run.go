package conversation

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"parley/internal/agent"
	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/place"
	"parley/internal/provider"
	"parley/internal/store"
	"parley/internal/timeline"
)

// saveRetry is the wait before an ending that could not be saved is tried again.
const saveRetry = time.Second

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

func (r *run) end(err error) {
	items := r.items()
	if r.work.Err() != nil && err != nil {
		err = context.Cause(r.work)
	}
	allowed := slices.ContainsFunc(items, func(item timeline.Item) bool { return item.Is(timeline.CallAllowed) })
	if errors.Is(err, engine.ErrWaiting) && (allowed || !slices.ContainsFunc(items, timeline.Item.Waits)) {
		r.startEngine() // an answer came as the engine was leaving
		return
	}
	defer close(r.ended)
	r.hold()
	defer r.release()
	if r.cancel(nil); r.Left != nil {
		r.Left(r.id)
	}
	r.publishText()
	switch {
	case errors.Is(err, errSuperseded):
		r.turn.Status = timeline.Superseded
	case errors.Is(err, engine.ErrStopped) || err == nil && r.turn.Stopping:
		r.turn.Status = timeline.Stopped
	case err == nil:
		r.turn.Status = timeline.Completed
	case errors.Is(err, engine.ErrWaiting):
		r.turn.Status = timeline.Waiting
	case errors.Is(err, errClosing):
		r.turn.Status = timeline.Interrupted
	default:
		r.turn.Status, r.turn.Error = timeline.Failed, r.told(fault.From(err))
		slog.Warn("turn failed", "conversation", r.id, "model", r.turn.Model, "code", r.turn.Error.Code)
	}
	r.settle()
	if err := r.saveEnding(); err != nil {
		// Nothing can be committed, yet the user must hear of it. The text
		// stays in memory, and is saved as soon as the disk allows.
		slog.Error("save a turn", "conversation", r.id, "error", err)
		r.turn.Status, r.turn.Error = timeline.Failed, fault.From(err)
		r.settle()
		r.publishItems(r.settled)
		r.publishTurn(r.turn)
		if c, err := r.load(context.Background()); err == nil {
			r.publishSummary(c)
		}
		r.saveDue = time.After(saveRetry)
	}
	r.advance()
}

// settle leaves no call or card open that the turn's status does not allow.
func (r *run) settle() {
	var changed []timeline.Item
	r.turn.Status, changed = timeline.Settle(r.items(), r.turn.Status)
	for _, item := range changed {
		r.set(item).saved = -1
	}
	r.settled = append(r.settled, changed...)
	r.turn.Activity, r.turn.Stopping = nil, false
	r.countBelow()
	if r.turn.Status.Ended() {
		r.turn.EndedAt = timeline.Now()
	}
}

func (r *run) saveEnding() error {
	c, err := r.load(context.Background())
	if err != nil {
		return err
	}
	c.LastMessageAt = timeline.Now()
	items := r.items()
	if c, err = r.afterTurn(c, r.turn, items); err != nil {
		return err
	}
	// Work that goes on, or that a parent waits for, is no news yet.
	news := r.turn.Status != timeline.Superseded && c.ContinueAt == 0 && (c.Parent == "" || r.turn.Status == timeline.Waiting)
	if news && r.turn.Status != timeline.Stopped && r.turn.Status != timeline.Waiting {
		c.Unread++
	}
	err = r.commit(c, func(tx *store.Tx) error {
		for i, e := range r.entries {
			// Streamed text moves from its chunks into its item.
			if e.saved < 0 || len(e.item.Text) != e.text.Len() {
				if err := tx.SaveItem(r.owner, items[i]); err != nil {
					return err
				}
			}
		}
		return tx.SaveTurn(r.owner, r.id, r.turn)
	})
	if err == nil {
		// First, since a client that hears of the end may leave, and would no longer count as watching.
		if news {
			r.Rested(r.owner, c, r.turn, items)
		} else if c.ContinueAt != 0 {
			signal(r.timersChanged)
		}
		r.publishItems(r.settled)
		r.publishTurn(r.turn)
		if r.turn.Status == timeline.Waiting {
			signal(r.cardsChanged)
		}
		r.forget()
	}
	return err
}

func (r *run) forget() {
	r.run = nil
	r.closePurse()
	r.release()
}

func (r *run) saveInTime() {
	if r.turn.Status == timeline.Running {
		if err := r.saveText(); err != nil {
			r.cancel(err)
		}
		return
	}
	r.hold()
	defer r.release()
	switch {
	case r.saveEnding() == nil:
		r.advance()
	case r.ctx.Err() != nil:
		r.forget()
	default:
		r.saveDue = time.After(saveRetry)
	}
}
