// Package notify tells the user, through the system's notifications, that a
// turn has finished, failed or begun to wait. It touches the system only when
// it has something to say, and where there is nobody to tell it does nothing.
package notify

import (
	"context"
	"log/slog"
	"time"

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
	// Settings returns the switches as they are now.
	Settings func() protocol.Notifications
	// InFront reports whether the owner is looking at the conversation. It must not block.
	InFront func(owner, conversation string) bool
	// Open is called for a click, where the system reports one.
	Open func(owner, conversation string)
}

// Notifier is safe for concurrent use.
type Notifier struct {
	options Options
	queue   chan rest
	stop    context.CancelFunc
	done    chan struct{}
	system  *sender
}

// subject is what a notification is about, and what a click on it opens.
type subject struct{ owner, conversation string }

// New returns a notifier, which must be closed.
func New(options Options) *Notifier {
	ctx, stop := context.WithCancel(context.Background())
	n := &Notifier{options: options, queue: make(chan rest, backlog), stop: stop, done: make(chan struct{})}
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
	select {
	case n.queue <- restOf(subject{owner, c.ID}, c.Title, turn, items):
	default:
	}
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
	on := n.options.Settings()
	switches := map[timeline.Status]bool{timeline.Completed: on.Finished, timeline.Failed: on.Failed, timeline.Waiting: on.Waiting}
	return switches[r.status] && !n.options.InFront(r.owner, r.conversation)
}
