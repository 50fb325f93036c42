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

	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/words"
)

// follower prints one turn as it is written.
type follower struct {
	*app
	conversation string
	turn         timeline.Turn
	text         strings.Builder
	// shown is the bytes printed of each answer, notice and call.
	shown   map[string]int
	calls   map[string]bool
	midLine bool
	// shortfall is set for a task that ended at a limit, and for one that the user delegated and that failed.
	shortfall error
}

// await follows the turn to its end, answering its cards as approve says, and fails unless it completed.
func (a *app) await(sent protocol.Sent, approve string) error {
	id := protocol.ID{ID: sent.Conversation.ID}
	f := &follower{app: a, conversation: id.ID, turn: sent.Turn, shown: map[string]int{}, calls: map[string]bool{}}
	f.stopOnInterrupt()
	err := f.followAll(approve)
	f.endLine()
	if err != nil {
		return err
	}
	if f.turn.Status != timeline.Interrupted && f.turn.Status != timeline.Waiting && f.turn.Status != timeline.Queued { // or this would start a runtime that was told to quit
		_ = a.client.Conversations.Change(protocol.Change{ID: id.ID, Read: true})
	}
	return errors.Join(a.report(answer{id.ID, f.turn.Status, f.text.String(), f.turn.Error}, func() {
		if term.IsTerminal(int(os.Stdout.Fd())) {
			remark("\nGo on with: parley ask --in %s", id.ID)
		}
	}), outcome(f.turn), f.shortfall)
}

// stopOnInterrupt makes Ctrl-C a Stop. The second ends running tools, and the third this program.
func (f *follower) stopOnInterrupt() {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	go func() {
		defer signal.Stop(interrupts)
		for range 2 {
			<-interrupts
			_ = f.client.Conversations.Stop(protocol.ID{ID: f.conversation})
		}
	}()
}

func outcome(turn timeline.Turn) error {
	switch {
	case turn.Status == timeline.Completed:
		return nil
	case turn.Status == timeline.Waiting:
		return errWaiting
	case turn.Status == timeline.Queued:
		return errors.New("the message stays in the queue, which is paused or manual; see `parley queue`")
	case turn.Error != nil:
		return turn.Error
	}
	return fmt.Errorf("the reply was %s; what it had written is kept", turn.Status)
}

func (f *follower) follow() error {
	revision, err := f.catchUp()
	for cardsChanged := true; err == nil && f.turn.Status == timeline.Running; {
		if cardsChanged && f.childWaits() {
			f.turn.Status = timeline.Waiting
			break
		}
		var events []protocol.Event
		events, err = f.client.Events.Next()
		cardsChanged = slices.ContainsFunc(events, func(e protocol.Event) bool { return e.Type == protocol.ApprovalsChanged || e.Type == protocol.Missed })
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
	// Whoever runs a command hears from it, and needs no notification.
	if err := f.client.Events.Focus(protocol.ID{ID: f.conversation}); err != nil {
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
		if item.Turn == f.turn.ID && len(f.turn.Delegates) > 0 && item.Kind == timeline.DelegationItem && item.Is(timeline.CallFailed) {
			f.shortfall = errors.New("a delegated task did not finish; `parley list` has its conversation, where you can go on")
		}
		switch {
		case item.Turn != f.turn.ID:
		case item.Text != "" && (item.Kind == timeline.Assistant || item.Kind == timeline.DelegationItem && len(f.turn.Delegates) > 0):
			if shown == 0 && f.text.Len() > 0 {
				f.text.WriteString(answerBreak)
				f.endLine()
				f.print("\n")
			}
			// After a crash, less may have been saved than was shown.
			f.write(item.ID, item.Text[min(shown, len(item.Text)):])
		case item.Kind == timeline.Notice && !known:
			f.shown[item.ID] = 0
			f.remark("%s", words.English.Notice(item))
		case item.Is(timeline.CallRunning) && !known:
			f.shown[item.ID] = 0
			f.calls[item.ID] = true
			f.remark("Using tool: %s", item.Call.Tool)
		}
	}
	if _, isAnswer := f.shown[e.Item]; isAnswer && !f.calls[e.Item] && e.Type == protocol.TextAdded {
		f.write(e.Item, e.Text)
	}
	if e.Turn != nil && e.Turn.ID == f.turn.ID {
		if e.Turn.Stopping && !f.turn.Stopping {
			f.remark("Stopping once the running tools have finished. Stop again to end them.")
		}
		f.turn = *e.Turn
		if retry := f.turn.Activity; retry != nil && retry.Cause != nil {
			wait := max(0, time.Until(time.UnixMilli(int64(retry.At)))).Round(time.Second)
			f.remark("%s Trying again in %s (%d of %d).", retry.Cause.Message, wait, retry.Attempt, retry.Attempts)
		}
	}
}

// answerBreak parts the answers of one turn.
const answerBreak = "\n\n"

func (f *follower) write(item, text string) {
	f.shown[item] += len(text)
	f.text.WriteString(text)
	f.print(text)
}

func (f *follower) print(text string) {
	if !f.json && text != "" {
		say("%s", text)
		f.midLine = !strings.HasSuffix(text, "\n")
	}
}

func (f *follower) endLine() {
	if f.midLine {
		f.print("\n")
	}
}

func (f *follower) remark(format string, args ...any) {
	f.endLine()
	remark(format, args...)
}
