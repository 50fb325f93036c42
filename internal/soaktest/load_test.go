//go:build linux && soak

package soaktest

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/windowtest"
)

const (
	// Each user keeps so many conversations going, up to so many messages each. So the load is the same at any time.
	mostThreads  = 3
	mostMessages = 8
)

// user acts at random in conversations of their own, and keeps a record of what Parley acknowledged.
type user struct {
	*rig
	dice *rand.Rand
	// threads are in use, and shelved are archived or deleted.
	threads, shelved []*thread
}

func isOneOf[T comparable](value T, all ...T) bool { return slices.Contains(all, value) }

func pick[T any](dice *rand.Rand, from ...T) T { return from[dice.IntN(len(from))] }

// load keeps the users at work until stop, which waits for their last acts.
func (r *rig) load() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var all sync.WaitGroup
	repeat := func(dice *rand.Rand, pace time.Duration, act func()) {
		for !r.dying.Load() {
			select {
			case <-ctx.Done():
				return
			case <-time.After(upTo(dice, pace)):
				act()
			}
		}
	}
	for _, u := range r.users {
		all.Go(func() { repeat(u.dice, r.pace, u.act) })
	}
	dice := rand.New(rand.NewPCG(r.dice.Uint64(), 0))
	all.Go(func() { repeat(dice, r.pace/2, func() { r.answerCards(dice) }) })
	return func() {
		cancel()
		all.Wait()
	}
}

func (r *rig) work(span time.Duration) {
	defer r.load()()
	time.Sleep(span)
}

func (u *user) act() {
	if !u.clearDoubts() {
		return
	} else if len(u.threads) < mostThreads {
		u.begin()
		return
	}
	th := pick(u.dice, u.threads...)
	switch roll := u.dice.IntN(100); {
	case len(th.messages) >= mostMessages || len(u.threads) > mostThreads || th.kind == tried:
		u.shelve(th)
	case roll < 45:
		u.send(th, protocol.Send{})
	case roll < 52:
		u.send(th, protocol.Send{At: timeline.Now() + timeline.Time(u.dice.IntN(500))})
	case roll < 60:
		u.sendFile(th)
	case roll < 68:
		u.rename(th)
	case roll < 72:
		u.succeeded("stop", u.Conversations.Stop(protocol.ID{ID: th.id}))
	case roll < 75:
		u.fork(th)
	case roll < 78:
		u.importOne()
	case roll < 80:
		u.backUp()
	case roll < 85:
		_, err := u.search("point", false)
		u.succeeded("search", err)
	default:
		u.resume(th)
	}
}

// resume frees a queue that a Stop or a failure has paused, and reports whether the conversation has nothing left to do.
func (u *user) resume(th *thread) (idle bool) {
	c, err := u.Conversations.Get(protocol.ID{ID: th.id})
	if u.read(err) && c.Paused {
		u.succeeded("resume", u.Queue.Change(protocol.QueueChange{Conversation: th.id, Action: protocol.ResumeQueue}))
	}
	return err == nil && c.Status.Ended() && c.Queued == 0
}

// answerCards allows most calls. It denies one that a kill cut short, since it would be asking for the second run.
func (r *rig) answerCards(dice *rand.Rand) {
	cards, err := r.Approvals.List()
	r.read(err)
	for _, card := range cards {
		doubtful := card.Call.Effect != nil && card.Call.Effect.Doubtful
		allow, answer := !doubtful && dice.IntN(8) > 0, timeline.Denied
		if allow {
			answer = timeline.Allowed
			r.model.allow(jobName.FindString(card.Call.Arguments))
		}
		if r.succeeded("answer a card", r.Approvals.Decide(protocol.Decision{ID: card.ID, Allow: allow}), fault.AlreadyDecided, fault.TaskEnded, fault.NotFound) {
			r.answers.Store(card.ID, answer)
		}
	}
}

// settle waits for all work to end. It gives only what is asked of a user, since a Stop or a message would free a turn that is stuck.
func (r *rig) settle() {
	var busy []timeline.Conversation
	err := windowtest.Eventually("all work to end", func() bool {
		r.answerCards(r.dice)
		busy, _ = r.Conversations.Active()
		idle := len(busy) == 0
		for _, u := range r.users {
			idle = u.clearDoubts() && idle
			for _, th := range u.threads {
				if !u.resume(th) {
					c, _ := u.Conversations.Get(protocol.ID{ID: th.id})
					busy, idle = append(busy, c), false
				}
			}
		}
		return idle
	})
	require.NoError(r.t, err, "stuck: %+v", busy)
}
