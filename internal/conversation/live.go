package conversation

import (
	"context"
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
		c.Status = l.run.turn.Status
	}
	return c, err
}

// commit saves the conversation with the other steps, then publishes its summary.
func (l *live) commit(c timeline.Conversation, steps ...func(*store.Tx) error) error {
	err := l.Store.Write(context.Background(), func(tx *store.Tx) error {
		err := tx.SaveConversation(l.owner, c)
		for _, step := range steps {
			if err == nil {
				err = step(tx)
			}
		}
		return err
	})
	if err == nil {
		l.publishSummary(c)
	}
	return err
}

func (l *live) publishSummary(c timeline.Conversation) {
	l.Events.Publish(l.owner, protocol.Event{Type: protocol.ConversationChanged, Conversation: l.id, Summary: &c})
}

func (l *live) publish(e protocol.Event) {
	e.Conversation = l.id
	l.Events.PublishTimeline(e)
}

func (l *live) publishTurn(turn timeline.Turn, items ...timeline.Item) {
	l.publish(protocol.Event{Type: protocol.TurnChanged, Turn: &turn, Items: items})
}
