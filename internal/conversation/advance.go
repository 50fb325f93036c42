package conversation

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/store"
	"parley/internal/timeline"
)

// countdown is how long the user has to cancel an auto-continue.
const countdown = 10 * time.Second

var errSuperseded = fmt.Errorf("overtaken by a newer message: %w", engine.ErrStopped)

// advance does what the stored state calls for next, if anything. So a crash at any point loses no step, and doubles none.
func (l *live) advance() {
	if l.ctx.Err() != nil {
		return
	}
	c, err := l.load(l.ctx)
	var queue []store.Queued
	if err == nil {
		queue, err = l.queue(l.ctx, c)
	}
	urgent := slices.IndexFunc(queue, func(q store.Queued) bool { return q.Via == timeline.Interruption })
	next := slices.IndexFunc(queue, func(q store.Queued) bool { return goesByItself(c, q) })
	switch {
	case err != nil:
	case l.running() && urgent >= 0:
		l.run.cancel(errSuperseded)
	case l.running():
		if slices.ContainsFunc(queue, steers) {
			l.run.steering = true
			signal(l.run.steered)
		}
	case l.run != nil: // until its ending is saved
	case urgent >= 0:
		err = l.deliver(c, queue[urgent])
	case c.Status == timeline.Waiting:
	case next >= 0:
		// One that just missed the turn that it was to steer goes first.
		if late := slices.IndexFunc(queue, steers); late >= 0 && !c.Paused {
			next = late
		}
		err = l.deliver(c, queue[next])
	case c.ContinueAt != 0 && c.ContinueAt <= timeline.Now():
		err = l.carryOn(c)
	}
	if err != nil && l.ctx.Err() == nil && !fault.Is(err, fault.NotFound) {
		slog.Error("go on with a conversation", "conversation", l.id, "error", err)
	}
	if isOfDisk(err) {
		l.advanceLater()
	}
}

func isOfDisk(err error) bool {
	return fault.Is(err, fault.DiskFull) || fault.Is(err, fault.StorageFailed)
}

// advanceLater is for a step that the disk refused, which nothing else would take up again.
func (l *live) advanceLater() {
	if l.retrying {
		return
	}
	l.retrying = true
	l.hold()
	go func() {
		defer l.release()
		select {
		case <-time.After(saveRetry):
			_ = l.call(func() error {
				l.retrying = false
				l.advance()
				return nil
			})
		case <-l.ctx.Done():
		}
	}()
}

func steers(q store.Queued) bool { return q.Via == timeline.Steering }

func goesByItself(c timeline.Conversation, q store.Queued) bool {
	if c.Paused {
		return q.Due && q.At > c.PausedAt
	}
	return steers(q) || q.Due || q.At == 0 && !c.Manual
}

// deliver moves a message from the queue to the timeline in one commit. One that cannot go stays, and pauses the queue.
func (l *live) deliver(c timeline.Conversation, q store.Queued) error {
	o := opening{Send: q.Send, queued: &q}
	o.Text = q.Text
	for _, a := range q.Attachments {
		o.added = append(o.added, store.Placed{Attachment: a, Conversation: q.ID})
	}
	last, err := l.lastTurn(l.ctx, c)
	if q.Via == timeline.Interruption && (last.Status == timeline.Superseded || last.Status == timeline.Waiting) {
		o.via = timeline.Interruption
	}
	if err == nil {
		_, err = l.start(l.ctx, c, last, o)
	}
	if err == nil || l.ctx.Err() != nil {
		return err
	}
	q.Via, q.Fault, c.ContinueAt = "", fault.From(err), 0
	c.Pause()
	c.Unread++
	return l.commitQueue(c, l.saving(q))
}

func (l *live) carryOn(c timeline.Conversation) error {
	last, err := l.lastTurn(l.ctx, c)
	if err == nil {
		o := opening{via: timeline.Continuation}
		o.Depth, o.Search = last.Depth, &last.Search
		_, err = l.start(l.ctx, c, last, o)
	}
	if err == nil {
		return nil
	}
	c.ContinueAt = 0
	c.Unread++
	return l.commit(c)
}

// afterTurn returns the conversation as a turn's end leaves it: with its queue paused, or its countdown begun.
func (l *live) afterTurn(c timeline.Conversation, turn timeline.Turn, items []timeline.Item) (timeline.Conversation, error) {
	if turn.Status.Ended() {
		c.Spent, c.Limited = c.Spent+turn.Cost(), c.Task && timeline.FellShort(items)
	}
	if d := c.Delegation; d != nil && slices.ContainsFunc(items, func(item timeline.Item) bool { return item.Kind == timeline.Assistant || item.Call != nil }) {
		d.Ran = true
	}
	if turn.Status == timeline.Stopped || turn.Status == timeline.Failed {
		queue, err := l.queue(context.Background(), c)
		if slices.ContainsFunc(queue, func(q store.Queued) bool { return goesByItself(c, q) }) {
			c.Pause()
		}
		return c, err
	}
	if turn.Status == timeline.Completed && c.Limited && c.AutoContinue && c.Continued < l.Tasks().MostContinues && !l.run.overspent() {
		c.ContinueAt = timeline.Now() + timeline.Time(countdown.Milliseconds())
	}
	return c, nil
}

func (s sink) Hear(seq, round int) (item timeline.Item, heard bool, err error) {
	r := s.r
	err = r.call(func() error {
		if !r.steering || r.turn.Stopping || r.work.Err() != nil {
			return nil
		}
		c, err := r.load(r.ctx)
		if err != nil {
			return err
		}
		queue, err := r.queue(r.ctx, c)
		at := slices.IndexFunc(queue, steers)
		if r.steering = at >= 0; !r.steering {
			return err
		}
		item = r.placed(timeline.Item{Kind: timeline.User, Seq: seq, Round: round, Text: queue[at].Text, Via: timeline.Steering})
		item.ID = queue[at].ID
		remove := removing(&c, queue[at])
		if err := r.commitItems([]timeline.Item{item}, remove, func(tx *store.Tx) error { return tx.SaveConversation(r.owner, c) }); err != nil {
			return err
		}
		heard = true
		r.publishSummary(c)
		r.publishQueue()
		return nil
	})
	return item, heard, err
}
