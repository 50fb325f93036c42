package conversation

import (
	"log/slog"
	"time"

	"parley/internal/fault"
	"parley/internal/store"
	"parley/internal/timeline"
)

const (
	// clockCheck bounds a wait, since a timer heeds neither sleep nor a change of the clock.
	clockCheck = 10 * time.Second
	// mostLate is how late something may be at a start, and still be done unasked.
	mostLate = time.Hour
)

// HasTimers reports whether a message is scheduled, or a countdown runs.
func (m *Manager) HasTimers() bool { return m.timed.Load() }

// keepTime takes up the queues that the last runtime left, and then acts on each timer, until the manager closes.
func (m *Manager) keepTime() {
	left, err := m.Store.Queues(m.ctx)
	m.finishCancels(left)
	resume := true
	for missedBefore := timeline.Now() - timeline.Time(mostLate.Milliseconds()); ; left, missedBefore = nil, 0 {
		resume = resume && m.resumeWorkflows()
		timers, timersErr := m.Store.Timers(m.ctx)
		m.timed.Store(len(timers) > 0)
		wait := clockCheck
		for _, timer := range append(left, timers...) {
			if until := time.Until(time.UnixMilli(int64(timer.At))); until > 0 {
				wait = min(wait, until)
			} else if err := m.ripen(timer, missedBefore); err != nil && m.ctx.Err() == nil && !fault.Is(err, fault.NotFound) {
				slog.Error("act on a timer", "conversation", timer.Conversation, "error", err)
			}
		}
		var due <-chan time.Time
		if len(timers) > 0 || resume || err != nil || timersErr != nil {
			due, err = time.After(wait), nil
		}
		select {
		case <-due:
		case <-m.timersChanged:
		case <-m.ctx.Done():
			return
		}
	}
}

// ripen marks the messages whose time has come, which then wait only for their turn.
func (m *Manager) ripen(timer store.Timer, missedBefore timeline.Time) error {
	return m.with(m.ctx, timer.Owner, timer.Conversation, func(l *live, c timeline.Conversation) error {
		queue, err := l.queue(m.ctx, c)
		var ripe []store.Queued
		for _, q := range queue {
			if q.Scheduled() && q.At <= timeline.Now() {
				if q.Due, q.Missed = q.At >= missedBefore, q.At < missedBefore; q.Missed {
					c.Unread++
				}
				ripe = append(ripe, q)
			}
		}
		stale := c.ContinueAt != 0 && c.ContinueAt < missedBefore
		if stale {
			c.ContinueAt = 0
		}
		if err == nil && (stale || ripe != nil) {
			err = l.commitQueue(c, l.saving(ripe...))
		}
		l.advance()
		return err
	})
}
