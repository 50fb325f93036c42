package conversation

import (
	"context"
	"slices"

	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

const maxQueued = 100

var errNotQueued = fault.New(fault.NotQueued, "That message has left the queue.")

// queues reports whether a message must wait. In a chat, one that is first in line overtakes a turn that only waits at its cards.
func (l *live) queues(c timeline.Conversation, send protocol.Send) bool {
	return send.Replaces == "" && (send.At != 0 || l.running() || (c.Task || c.Queued > 0 && !c.Paused) && c.Status == timeline.Waiting)
}

func (l *live) running() bool { return l.run != nil && l.run.turn.Status == timeline.Running }

func (l *live) queue(ctx context.Context, c timeline.Conversation) ([]store.Queued, error) {
	if c.Queued == 0 {
		return nil, nil
	}
	return l.Store.Queue(ctx, l.id)
}

func (l *live) enqueue(ctx context.Context, c timeline.Conversation, o opening) (sent protocol.Sent, err error) {
	queue, err := l.queue(ctx, c)
	if err != nil {
		return sent, err
	} else if len(queue) >= maxQueued {
		return sent, fault.New(fault.QueueFull, "A queue holds %d messages. Delete some, or wait until they have been sent.", maxQueued)
	}
	// What would refuse it later refuses it now.
	last, err := l.lastTurn(ctx, c)
	if err != nil {
		return sent, err
	}
	files, who, _, err := l.vet(ctx, c, last, o)
	if err != nil {
		return sent, err
	}
	q := store.Queued{Queued: protocol.Queued{ID: timeline.NewID(), Text: o.Text, Attachments: files.all(), At: o.At}, Send: o.Send}
	q.Send.Text, q.Send.Attachments, q.Send.Where, q.Send.At, q.Send.ClearDraft, q.Send.Held = "", nil, nil, 0, false, false
	q.Send.Receipt = ""
	q.Missed = q.At != 0 && q.At < timeline.Now()-timeline.Time(mostLate.Milliseconds())
	if len(queue) > 0 {
		q.Position = queue[len(queue)-1].Position + 1
	}
	if c.Status == "" {
		c.Agent, c.Status, c.LastMessageAt, q.Send.Agent = who.Agent.ID, timeline.Queued, c.CreatedAt, who.Agent.ID
	}
	c.Queued, c.Archived = len(queue)+1, false
	err = l.commitQueue(c, l.saving(q), l.receipt(o), o.clearDraft(l.owner), func(tx *store.Tx) error { return files.save(tx, key{l.owner, q.ID}, "") })
	if err == nil {
		l.tookFiles(o)
		l.advance()
	}
	return protocol.Sent{Conversation: c, Turn: timeline.Turn{ID: q.ID, Status: timeline.Queued}}, err
}

func (l *live) saving(queue ...store.Queued) func(*store.Tx) error {
	return func(tx *store.Tx) (err error) {
		for i := 0; err == nil && i < len(queue); i++ {
			err = tx.SaveQueued(l.owner, l.id, queue[i])
		}
		return err
	}
}

// removing takes messages out of c's queue. An empty one is not paused.
func removing(c *timeline.Conversation, gone ...store.Queued) func(*store.Tx) error {
	c.Queued -= len(gone)
	c.Paused = c.Paused && c.Queued > 0
	return func(tx *store.Tx) (err error) {
		for i := 0; err == nil && i < len(gone); i++ {
			err = tx.DeleteQueued(gone[i].ID)
		}
		return err
	}
}

func (l *live) commitQueue(c timeline.Conversation, steps ...func(*store.Tx) error) error {
	err := l.commit(c, steps...)
	if err == nil {
		l.publishQueue()
	}
	return err
}

func (l *live) publishQueue() {
	l.Events.Publish(l.owner, protocol.Event{Type: protocol.QueueChanged, Conversation: l.id})
	l.Store.SweepFiles()
	signal(l.timersChanged)
}

// Queue returns the messages that wait in a conversation.
func (m *Manager) Queue(ctx context.Context, owner, id string) (listed []protocol.Queued, err error) {
	listed = []protocol.Queued{}
	err = m.with(ctx, owner, id, func(l *live, c timeline.Conversation) error {
		queue, err := l.queue(ctx, c)
		for _, q := range queue {
			q.Steerable = l.steerable(c, q)
			listed = append(listed, q.Queued)
		}
		return err
	})
	return listed, err
}

// steerable is true of words for the agent that is at work, if its engine takes them.
func (l *live) steerable(c timeline.Conversation, q store.Queued) bool {
	if !l.running() || l.run.turn.Stopping || len(l.run.turn.Delegates)+len(q.Attachments)+len(q.Send.Delegates) > 0 || q.Send.Agent != "" && q.Send.Agent != c.Agent {
		return false
	}
	steerer, able := l.engineOf(l.run.job.Agent).(engine.Steerer)
	return able && steerer.Steers(l.run.job.Seat)
}

// ChangeQueue acts on a queue, or on one of its messages.
func (m *Manager) ChangeQueue(ctx context.Context, owner string, change protocol.QueueChange) error {
	return m.with(ctx, owner, change.Conversation, func(l *live, c timeline.Conversation) error {
		queue, err := l.queue(ctx, c)
		if err != nil {
			return err
		}
		step, err := l.changeQueue(&c, queue, change)
		if err == nil {
			err = l.commitQueue(c, step)
		}
		if err == nil {
			l.advance()
		}
		return err
	})
}

func (l *live) changeQueue(c *timeline.Conversation, queue []store.Queued, change protocol.QueueChange) (func(*store.Tx) error, error) {
	at := slices.IndexFunc(queue, func(q store.Queued) bool { return q.ID == change.ID })
	switch {
	case change.Action == protocol.ResumeQueue:
		c.Paused = false
		return all(nil), nil
	case change.Action == protocol.ClearQueue:
		return removing(c, queue...), nil
	case at < 0:
		return nil, errNotQueued
	}
	q := queue[at]
	switch change.Action {
	case protocol.DeleteQueued:
		return removing(c, q), nil
	case protocol.EditQueued:
		if q.Text, q.Fault = change.Text, nil; change.At != q.At {
			q.At, q.Due, q.Missed, q.Via = change.At, false, false, ""
		}
		return l.saving(q), timeline.CheckMessage(q.Text, len(q.Attachments))
	case protocol.MoveQueued:
		queue = slices.Insert(slices.Delete(queue, at, at+1), min(max(at+change.By, 0), len(queue)-1), q)
		for i := range queue {
			queue[i].Position = i
		}
		return l.saving(queue...), nil
	case protocol.Steer, protocol.SendNow:
		if q.Via, q.Fault = timeline.Interruption, nil; change.Action == protocol.Steer && l.steerable(*c, q) {
			q.Via = timeline.Steering
		}
		return l.saving(q), nil
	}
	return nil, fault.BadRequest("a queue has no such action")
}
