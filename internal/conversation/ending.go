package conversation

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/store"
	"parley/internal/timeline"
)

// saveRetry is the wait before an ending that could not be saved is tried again.
const saveRetry = time.Second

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
