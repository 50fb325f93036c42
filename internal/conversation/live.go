package conversation

import (
	"context"
	"slices"
	"time"

	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

// mailboxSize lets an engine run ahead while the conversation waits for a commit.
const mailboxSize = 256

// live is a conversation with a goroutine, which lasts as long as something holds it.
type live struct {
	*Manager
	key
	mailbox chan func()
	holders int // guarded by the manager's mutex

	// run is the turn that is running, or has ended and is not yet saved.
	run *run
	// retrying is true while advanceLater waits.
	retrying bool
}

func (l *live) loop() {
	for {
		var publishDue, saveDue <-chan time.Time
		if l.run != nil {
			publishDue, saveDue = l.run.publishDue, l.run.saveDue
		}
		select {
		case step, held := <-l.mailbox:
			if !held {
				return
			}
			step()
		case <-publishDue:
			l.run.publishText()
		case <-saveDue:
			l.run.saveDue = nil
			l.run.saveInTime()
		}
	}
}

// call runs step on the conversation's goroutine. The caller must hold the conversation.
func (l *live) call(step func() error) error {
	done := make(chan error, 1)
	l.mailbox <- func() { done <- step() }
	return <-done
}

func (l *live) hold() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.holders++
}

func (l *live) release() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.holders--; l.holders == 0 {
		delete(l.conversations, l.key)
		close(l.mailbox)
	}
}

func (l *live) load(ctx context.Context) (timeline.Conversation, error) {
	c, err := l.Store.Conversation(ctx, l.owner, l.id)
	if l.run != nil {
		c.Status = l.run.shown().Status
	}
	return c, err
}

// commit saves the conversation with the other steps, then publishes its summary.
func (l *live) commit(c timeline.Conversation, steps ...func(*store.Tx) error) error {
	err := l.Store.Write(context.Background(), func(tx *store.Tx) error {
		if err := tx.SaveConversation(l.owner, c); err != nil {
			return err
		}
		return all(steps)(tx)
	})
	if err == nil {
		l.publishSummary(c)
	}
	return err
}

func (l *live) publishSummary(c timeline.Conversation) {
	l.Events.Publish(l.owner, protocol.Event{Type: protocol.ConversationChanged, Conversation: l.id, Summary: &c})
	l.wakeAwaiting()
}

// nextChange returns a channel that closes when the conversation's summary next changes.
func (l *live) nextChange() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.awaited[l.key] == nil {
		l.awaited[l.key] = make(chan struct{})
	}
	return l.awaited[l.key]
}

func (l *live) wakeAwaiting() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if changed := l.awaited[l.key]; changed != nil {
		close(changed)
		delete(l.awaited, l.key)
	}
}

// lastTurn is zero in a conversation that has had none.
func (l *live) lastTurn(ctx context.Context, c timeline.Conversation) (timeline.Turn, error) {
	if c.Status == "" || c.Status == timeline.Queued {
		return timeline.Turn{}, nil
	}
	return l.Store.LastTurn(ctx, l.id)
}

func (l *live) publish(e protocol.Event) {
	e.Conversation = l.id
	l.Events.PublishTimeline(e)
}

func (l *live) publishTurn(turn timeline.Turn, items ...timeline.Item) {
	l.publish(protocol.Event{Type: protocol.TurnChanged, Turn: &turn, Items: items})
}

// publishItems tells of items that are committed.
func (l *live) publishItems(items []timeline.Item) {
	if len(items) > 0 {
		l.publish(protocol.Event{Type: protocol.ItemChanged, Items: items})
	}
	if slices.ContainsFunc(items, func(item timeline.Item) bool { return item.Card != nil }) {
		l.Events.Publish(l.owner, protocol.Event{Type: protocol.ApprovalsChanged})
		signal(l.cardsChanged)
	}
}

func all(steps []func(*store.Tx) error) func(*store.Tx) error {
	return func(tx *store.Tx) (err error) {
		for i := 0; err == nil && i < len(steps); i++ {
			err = steps[i](tx)
		}
		return err
	}
}

func signal(wake chan struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}
