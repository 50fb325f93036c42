// Package notify tells a conversation's starter that a turn has finished, failed or begun to wait:
// in their browsers, and the local owner also through the system's notifications. It touches
// the system only when it has something to say, and where there is nobody to tell it does nothing.
package notify

import (
	"context"
	"log/slog"
	"time"

	"parley/internal/access"
	"parley/internal/notify/desktop"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

const (
	// backlog is how many notifications may wait for a slow system. Later ones are dropped.
	backlog = 64
	// settling lets a window that has only just started a conversation say that it is in front.
	settling = 400 * time.Millisecond
	// closingGrace is how long Close waits for those that are on their way.
	closingGrace = time.Second
)

// Options connect a Notifier to the runtime. The functions must be safe for concurrent use.
type Options struct {
	Paths paths.Paths
	// Switches returns an account's as they are now.
	Switches func(owner string) protocol.Notifications
	// Publish reaches the owner's clients. It must not block.
	Publish func(owner string, event protocol.Event)
	// InFront reports whether the owner is looking at the conversation. It must not block.
	InFront func(owner, conversation string) bool
	// Open is called for a click, where the system reports one.
	Open func(owner, conversation string)
}

// Notifier is safe for concurrent use.
type Notifier struct {
	options Options
	queue   chan rest
	closing context.Context
	stop    context.CancelFunc
	done    chan struct{}
	system  *sender
}

// subject is what a notification is about, and what a click on it opens.
type subject struct{ owner, conversation string }

// New returns a notifier, which must be closed.
func New(options Options) *Notifier {
	ctx, stop := context.WithCancel(context.Background())
	n := &Notifier{options: options, queue: make(chan rest, backlog), closing: ctx, stop: stop, done: make(chan struct{})}
	n.system = newSender(func(clicked subject) { options.Open(clicked.owner, clicked.conversation) })
	go n.run(ctx)
	return n
}

// Rested is for a turn that has ended or begun to wait. It never blocks, and keeps none of its arguments.
func (n *Notifier) Rested(owner string, c timeline.Conversation, turn timeline.Turn, items []timeline.Item) {
	// Asked now as well as later, because a command that was following the turn is about to leave.
	if n.options.InFront(owner, c.ID) {
		return
	}
	r := restOf(subject{owner, c.ID}, c.Title, turn, items)
	// Not through the queue, where a slow desktop would hold up everyone's.
	time.AfterFunc(settling, func() { n.tellBrowsers(r) })
	if owner != access.House {
		return
	}
	select {
	case n.queue <- r:
	default:
	}
}

func (n *Notifier) tellBrowsers(r rest) {
	if n.closing.Err() != nil || !n.wanted(r) {
		return
	}
	told := protocol.Notification{Bodies: map[string]string{}}
	for language := range wording {
		told.Title, told.Bodies[string(language)] = r.text(language)
	}
	n.options.Publish(r.owner, protocol.Event{Type: protocol.Notified, Conversation: r.conversation, Notification: &told})
}

// Listening reports whether a recent notification is still there to be clicked, which needs this process.
func (n *Notifier) Listening() bool { return n.system.listening() }

// Close waits briefly for notifications that are on their way. Those on screen stay there.
func (n *Notifier) Close() {
	n.stop()
	select {
	case <-n.done:
	case <-time.After(closingGrace):
	}
}

func (n *Notifier) run(ctx context.Context) {
	defer close(n.done)
	defer n.system.close()
	for ctx.Err() == nil || len(n.queue) > 0 {
		select {
		case <-ctx.Done():
		case r := <-n.queue:
			select {
			case <-ctx.Done():
			case <-time.After(settling - time.Since(r.at)):
			}
			if !n.wanted(r) {
				continue
			}
			title, body := r.text(desktop.LanguageOf(n.options.Paths))
			if err := n.system.send(r.subject, title, body); err != nil {
				slog.Info("no notification was shown", "cause", err)
			}
		}
	}
}

func (n *Notifier) wanted(r rest) bool {
	on := n.options.Switches(r.owner)
	switches := map[timeline.Status]bool{timeline.Completed: on.Finished, timeline.Failed: on.Failed, timeline.Waiting: on.Waiting}
	return switches[r.status] && !n.options.InFront(r.owner, r.conversation)
}
