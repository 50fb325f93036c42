package conversation

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/store"
	"parley/internal/timeline"
)

// saveRetry is the wait before an ending that could not be saved is tried again.
const saveRetry = time.Second

// run is a turn in progress. It belongs to its conversation's goroutine, and
// holds the conversation until its ending is saved.
type run struct {
	*live
	turn   timeline.Turn
	cancel context.CancelCauseFunc
	ended  chan struct{}
	stream
}

func (l *live) launch(job engine.Job, message timeline.Item) {
	ctx, cancel := context.WithCancelCause(l.ctx)
	r := &run{live: l, turn: job.Turn, cancel: cancel, ended: make(chan struct{})}
	r.entries = []*entry{wholeEntry(message)}
	l.run = r
	l.hold() // for the run
	l.hold() // for its engine, which may go on to write a title
	go func() {
		defer l.release()
		defer cancel(nil)
		err := runEngine(ctx, l.Engine, job, sink{r})
		if ctx.Err() != nil && err != nil {
			err = context.Cause(ctx)
		}
		l.mailbox <- func() { r.end(err) }
		if err == nil && job.Turn.Position == 1 {
			l.improveTitle(job)
		}
	}()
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
	defer close(r.ended)
	r.publishText()
	r.turn.Activity, r.turn.EndedAt = nil, timeline.Now()
	switch {
	case err == nil:
		r.turn.Status = timeline.Completed
	case errors.Is(err, errStopped):
		r.turn.Status = timeline.Stopped
	case errors.Is(err, errClosing):
		r.turn.Status = timeline.Interrupted
	default:
		r.turn.Status, r.turn.Error = timeline.Failed, fault.From(err)
		slog.Warn("turn failed", "conversation", r.id, "model", r.turn.Model, "code", r.turn.Error.Code)
	}
	if err := r.saveEnding(); err != nil {
		// Nothing can be committed, yet the user must hear of it. The text
		// stays in memory, and is saved as soon as the disk allows.
		slog.Error("save a turn", "conversation", r.id, "error", err)
		r.turn.Status, r.turn.Error = timeline.Failed, fault.From(err)
		r.publishTurn(r.turn)
		if c, err := r.load(context.Background()); err == nil {
			r.publishSummary(c)
		}
		r.saveDue = time.After(saveRetry)
	}
}

func (r *run) saveEnding() error {
	c, err := r.load(context.Background())
	if err != nil {
		return err
	}
	c.LastMessageAt = r.turn.EndedAt
	if r.turn.Status != timeline.Stopped {
		c.Unread++
	}
	err = r.commit(c, func(tx *store.Tx) error {
		for _, e := range r.entries[1:] {
			if err := tx.SaveItem(r.owner, e.whole()); err != nil {
				return err
			}
		}
		return tx.SaveTurn(r.owner, r.id, r.turn)
	})
	if err == nil {
		r.publishTurn(r.turn)
		r.forget()
	}
	return err
}

func (r *run) forget() {
	r.run = nil
	r.release()
}

func (r *run) saveInTime() {
	if !r.turn.Status.Ended() {
		if err := r.saveText(); err != nil {
			r.cancel(err)
		}
	} else if r.saveEnding() != nil {
		if r.ctx.Err() != nil {
			r.forget()
			return
		}
		r.saveDue = time.After(saveRetry)
	}
}

// Stop ends the conversation's running turn, if there is one, and returns once that is saved.
func (m *Manager) Stop(ctx context.Context, owner, id string) error {
	var ended chan struct{}
	err := m.with(ctx, owner, id, func(l *live, _ timeline.Conversation) error {
		if l.run != nil {
			l.run.cancel(errStopped)
			ended = l.run.ended
		}
		return nil
	})
	if ended == nil {
		return err
	}
	select {
	case <-ended:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
