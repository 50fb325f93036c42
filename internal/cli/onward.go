package cli

import (
	"errors"
	"os"
	"slices"

	"golang.org/x/term"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// followAll follows a message out of the queue, through its turn's cards, and into the turns that continue it.
func (f *follower) followAll(approve string) error {
	if f.turn.Status == timeline.Queued {
		if term.IsTerminal(int(os.Stderr.Fd())) {
			remark("The message is in the queue.")
		}
		if err := f.awaitDelivery(); err != nil || f.turn.Position == 0 {
			return err
		}
	}
	for {
		err := f.follow()
		if fault.Is(err, fault.Disconnected) {
			err = f.follow() // the next runtime knows how the turn ended
		}
		goesOn := false
		if err == nil && f.turn.Status == timeline.Waiting {
			f.endLine()
			goesOn, err = f.answerCards(f.conversation, approve)
		} else if err == nil && f.turn.Status == timeline.Completed && (f.turn.Budget != nil || f.turn.Coding) {
			goesOn, err = f.awaitContinuation()
		}
		if !goesOn {
			return err
		}
	}
}

func (f *follower) childWaits() bool {
	cards, _ := f.client.Approvals.List() // whose failure the next event shows too
	return slices.ContainsFunc(cards, func(card protocol.Pending) bool { return slices.Contains(card.Above, f.conversation) })
}

// until returns the conversation once it is as wanted.
func (f *follower) until(wanted func(timeline.Conversation) (bool, error)) (c timeline.Conversation, err error) {
	if err := f.client.Events.Subscribe(); err != nil {
		return c, err
	}
	for {
		if c, err = f.client.Conversations.Get(protocol.ID{ID: f.conversation}); err != nil {
			return c, err
		} else if done, err := wanted(c); done || err != nil {
			return c, err
		}
		for changed := false; !changed; {
			events, err := f.client.Events.Next()
			if err != nil {
				return c, err
			} else if slices.ContainsFunc(events, func(e protocol.Event) bool { return e.Type == protocol.Quit }) {
				return c, errors.New("the wait has ended, because Parley was told to quit; nothing is lost")
			}
			changed = slices.ContainsFunc(events, func(e protocol.Event) bool {
				return e.Summary != nil || e.Type == protocol.Missed || e.Type == protocol.ConversationDeleted
			})
		}
	}
}

// awaitDelivery finds the turn that the message became. It leaves the turn with no position if the queue waits for the user.
func (f *follower) awaitDelivery() error {
	queued := true
	c, err := f.until(func(c timeline.Conversation) (bool, error) {
		queue, err := f.client.Queue.List(protocol.ID{ID: c.ID})
		queued = slices.ContainsFunc(queue, func(q protocol.Queued) bool { return q.ID == f.turn.ID })
		return !queued || c.Paused || c.Manual || c.Status == timeline.Waiting || f.childWaits(), err
	})
	if err != nil || queued {
		if !c.Paused && !c.Manual {
			f.turn.Status = timeline.Waiting
		}
		return err
	}
	// It has left the queue since the last look, so it is among the latest turns.
	read := protocol.Read{Conversation: c.ID, Limit: pageSize}
	for {
		page, err := f.client.Conversations.Read(read)
		for _, turn := range page.Turns {
			steered := slices.ContainsFunc(page.Items, func(item timeline.Item) bool { return item.ID == f.turn.ID && item.Turn == turn.ID })
			if turn.ID == f.turn.ID || steered {
				f.turn = turn
				return nil
			}
		}
		if read.Before = &page.First; err != nil || !page.HasEarlier {
			return errors.Join(err, errors.New("the message was deleted from the queue"))
		}
	}
}

func (f *follower) awaitContinuation() (bool, error) {
	c, err := f.until(func(c timeline.Conversation) (bool, error) { return c.ContinueAt == 0, nil })
	if err != nil {
		return false, err
	}
	page, err := f.client.Conversations.Read(protocol.Read{Conversation: f.conversation, After: &timeline.Cursor{Position: f.turn.Position + 1, Seq: -1}, Limit: 1})
	if err != nil || len(page.Items) == 0 || page.Items[0].Via != timeline.Continuation {
		if c.Limited {
			f.shortfall = errors.New("the task stopped at a limit, and may not be done; send another message to go on")
		}
		return false, err
	}
	f.turn = page.Turns[0]
	return true, nil
}
