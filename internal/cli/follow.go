package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// follower prints one turn as it is written.
type follower struct {
	*app
	conversation string
	turn         timeline.Turn
	text         strings.Builder
	// shown is the bytes printed of each answer and notice.
	shown map[string]int
}

// await follows the turn to its end, and fails unless it completed.
func (a *app) await(sent protocol.Sent) error {
	id := protocol.ID{ID: sent.Conversation.ID}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	go func() {
		<-interrupts
		signal.Stop(interrupts) // a second one ends this program
		_ = a.client.Conversations.Stop(id)
	}()

	f := &follower{app: a, conversation: id.ID, turn: sent.Turn, shown: map[string]int{}}
	err := f.follow()
	if fault.Is(err, fault.Disconnected) {
		err = f.follow() // the next runtime knows how the turn ended
	}
	if !a.json && f.text.Len() > 0 && !strings.HasSuffix(f.text.String(), "\n") {
		say("\n")
	}
	if err != nil {
		return err
	}
	if f.turn.Status != timeline.Interrupted { // or this would start a runtime that was told to quit
		_ = a.client.Conversations.Change(protocol.Change{ID: id.ID, Read: true})
	}
	return errors.Join(a.report(answer{id.ID, f.turn.Status, f.text.String(), f.turn.Error}, func() {
		if term.IsTerminal(int(os.Stdout.Fd())) {
			remark("\nGo on with: parley ask --in %s", id.ID)
		}
	}), outcome(f.turn))
}

func outcome(turn timeline.Turn) error {
	switch {
	case turn.Status == timeline.Completed:
		return nil
	case turn.Error != nil:
		return turn.Error
	}
	return fmt.Errorf("the reply was %s; what it had written is kept", turn.Status)
}

func (f *follower) follow() error {
	revision, err := f.catchUp()
	for err == nil && !f.turn.Status.Ended() {
		var events []protocol.Event
		events, err = f.client.Events.Next()
		for _, e := range events {
			if e.Type == protocol.Missed {
				revision, err = f.catchUp()
				break
			}
			if e.Conversation == f.conversation && e.Revision > revision {
				f.apply(e)
			}
		}
	}
	return err
}

func (f *follower) catchUp() (revision int, err error) {
	if err := f.client.Events.Subscribe(); err != nil {
		return 0, err
	}
	snapshot, err := f.client.Conversations.Watch(protocol.ID{ID: f.conversation})
	page := snapshot.Page
	if err == nil && !f.wholeIn(page) {
		// Others have moved the conversation on, so the turn is over.
		page, err = f.client.Conversations.Version(protocol.Version{Conversation: f.conversation, Position: f.turn.Position, Version: f.turn.Version})
	}
	f.apply(protocol.Event{Items: page.Items})
	for _, turn := range page.Turns {
		f.apply(protocol.Event{Turn: &turn})
	}
	return snapshot.Revision, err
}

func (f *follower) wholeIn(page timeline.Page) bool {
	return slices.ContainsFunc(page.Items, func(item timeline.Item) bool { return item.Turn == f.turn.ID && item.Seq == 0 })
}

func (f *follower) apply(e protocol.Event) {
	for _, item := range e.Items {
		shown, known := f.shown[item.ID]
		switch {
		case item.Turn != f.turn.ID:
		case item.Kind == timeline.Assistant:
			if !known && f.text.Len() > 0 {
				f.write("", answerBreak)
			}
			// After a crash, less may have been saved than was shown.
			f.write(item.ID, item.Text[min(shown, len(item.Text)):])
		case item.Kind == timeline.Notice && !known:
			f.shown[item.ID] = 0
			remark("%s", noticeText(item))
		}
	}
	if _, isAnswer := f.shown[e.Item]; isAnswer && e.Type == protocol.TextAdded {
		f.write(e.Item, e.Text)
	}
	if e.Turn != nil && e.Turn.ID == f.turn.ID {
		f.turn = *e.Turn
		if retry := f.turn.Activity; retry != nil && retry.Cause != nil {
			wait := max(0, time.Until(time.UnixMilli(int64(retry.At)))).Round(time.Second)
			remark("%s Trying again in %s (%d of %d).", retry.Cause.Message, wait, retry.Attempt, retry.Attempts)
		}
	}
}

// answerBreak parts the answers of one turn.
const answerBreak = "\n\n"

func (f *follower) write(item, text string) {
	f.shown[item] += len(text)
	f.text.WriteString(text)
	if !f.json {
		say("%s", text)
	}
}
