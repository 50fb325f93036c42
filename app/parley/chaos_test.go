package main

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"parley/internal/client"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

const (
	chaosRounds   = 10
	stepsPerRound = 20
	// faraway is a time that no test reaches.
	faraway = timeline.Time(1 << 42)
)

// TestRandomWorkAndCrashes checks a ledger of what was acknowledged against what the runtime holds.
// PARLEY_SEEDS=7 or PARLEY_SEEDS=1-100 picks the seeds. A seed fixes the dice, and not the timing.
func TestRandomWorkAndCrashes(t *testing.T) {
	from, to, _ := strings.Cut(cmp.Or(os.Getenv("PARLEY_SEEDS"), "1"), "-")
	first, err := strconv.ParseUint(from, 10, 32)
	last, lastErr := strconv.ParseUint(cmp.Or(to, from), 10, 32)
	require.NoError(t, cmp.Or(err, lastErr), "PARLEY_SEEDS is N or FIRST-LAST")
	for seed := first; seed <= last; seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			cast := newCast(t)
			d := &driver{cast: cast, t: t, dice: rand.New(rand.NewPCG(seed, seed)), cancelled: map[string]int{}, done: map[string]int{}}
			defer func() { t.Logf("PARLEY_SEEDS=%d did %v, and %d tools ran", seed, d.done, len(cast.ran())) }()
			d.runtime, d.Client = d.user.foreground()
			for _, first := range []protocol.Send{{Agent: "Lead"}, {Agent: "Lead", Task: true}, {Agent: "Coder"}} {
				first.Text = "hello"
				sent, err := d.Conversations.Send(first)
				require.NoError(t, err)
				d.roots = append(d.roots, sent.Conversation.ID)
			}
			for range chaosRounds {
				for range stepsPerRound {
					d.step()
					time.Sleep(time.Duration(d.dice.IntN(12)) * time.Millisecond)
				}
				d.crash()
				d.checkMessages()
			}
			d.settle()
			d.checkMessages()
			d.checkWork()
		})
	}
}

// driver is a user who acts at random.
type driver struct {
	*cast
	*client.Client
	t       *testing.T
	dice    *rand.Rand
	runtime *exec.Cmd
	// dying is set just before the kill. From then on, a call that fails may have been done all the same.
	dying  atomic.Bool
	roots  []string
	ledger []*message
	// cancelled has the number of turns of each task when it, or one above it, was cancelled.
	cancelled map[string]int
	done      map[string]int
}

// verdict is what the driver knows of a request.
type verdict int

const (
	refused verdict = iota
	unknown
	acknowledged
)

// judge fails the test for an error that neither the kill nor one of the reasons explains.
func (d *driver) judge(what string, err error, reasons ...fault.Code) verdict {
	d.t.Helper()
	switch {
	case err == nil:
		d.done[what]++
		return acknowledged
	case slices.Contains(reasons, fault.From(err).Code):
		return refused
	case !d.dying.Load():
		require.NoError(d.t, err, what)
	}
	return unknown
}

// read is for a request that changes nothing.
func (d *driver) read(err error) {
	d.t.Helper()
	if !d.dying.Load() {
		require.NoError(d.t, err)
	}
}

func pick[T any](d *driver, from []T) (picked T) {
	if at := d.dice.Float64(); len(from) > 0 {
		picked = from[int(at*float64(len(from)))]
	}
	return picked
}

func (d *driver) below(id string) (ids []string) {
	tasks, err := d.Delegations.Below(protocol.ID{ID: id})
	d.read(err)
	for _, task := range tasks {
		ids = append(ids, task.ID)
	}
	return ids
}

// recentTask is one of a conversation's last, which may still be at work.
func (d *driver) recentTask(root string) string {
	tasks := d.below(root)
	return pick(d, tasks[max(len(tasks)-3, 0):])
}

func (d *driver) step() {
	root := pick(d, d.roots)
	id := root
	if d.dice.IntN(5) == 0 {
		id = cmp.Or(d.recentTask(root), root)
	}
	switch roll := d.dice.IntN(100); {
	case roll < 24:
		d.send(protocol.Send{Conversation: id})
	case roll < 28:
		d.send(protocol.Send{Conversation: id, At: d.someTime()})
	case roll < 32:
		d.send(protocol.Send{Conversation: root, Delegates: []string{pick(d, []string{"Helper", "Coder"})}})
	case roll < 44:
		if m := d.send(protocol.Send{Conversation: id}); m.queued != "" {
			d.changeQueue(m, protocol.Steer)
		}
	case roll < 62:
		queue := d.queued(id)
		if m := pick(d, queue); m != nil {
			d.changeQueue(m, pick(d, []protocol.QueueAction{protocol.SendNow, protocol.Steer, protocol.EditQueued, protocol.MoveQueued, protocol.DeleteQueued}))
		}
	case roll < 67:
		d.judge("resume", d.Queue.Change(protocol.QueueChange{Conversation: id, Action: protocol.ResumeQueue}))
	case roll < 68:
		queue := d.queued(id)
		mayVanish(queue, d.judge("clear", d.Queue.Change(protocol.QueueChange{Conversation: id, Action: protocol.ClearQueue})))
	case roll < 73:
		d.judge("stop", d.Conversations.Stop(protocol.ID{ID: id}))
	case roll < 77:
		d.cancel(d.recentTask(root))
	default:
		cards, err := d.Approvals.List()
		d.read(err)
		d.decide(pick(d, cards), d.dice.IntN(4) > 0)
	}
}

func (d *driver) someTime() timeline.Time {
	return pick(d, []timeline.Time{faraway, timeline.Now() + 20, timeline.Now() + 300})
}

func (d *driver) send(send protocol.Send) *message {
	m := &message{conversation: send.Conversation, name: fmt.Sprintf("m%d.", len(d.ledger))}
	send.Text = "say " + m.name + " ;; " + pick(d, d.scripts())
	m.texts, d.ledger = []string{send.Text}, append(d.ledger, m)
	sent, err := d.Conversations.Send(send)
	v := d.judge("send", err, fault.TaskEnded)
	if m.required, m.barred = v == acknowledged, v == refused; sent.Turn.Status == timeline.Queued {
		m.queued = sent.Turn.ID
	}
	return m
}

// queued returns the ledger's messages that are in a queue.
func (d *driver) queued(id string) (found []*message) {
	queue, err := d.Queue.List(protocol.ID{ID: id})
	d.read(err)
	for _, q := range queue {
		if m := d.messageOf(id, q.Text); m != nil {
			m.queued, found = q.ID, append(found, m)
		}
	}
	return found
}

func (d *driver) changeQueue(m *message, action protocol.QueueAction) {
	change := protocol.QueueChange{Conversation: m.conversation, ID: m.queued, Action: action, By: d.dice.IntN(5) - 2}
	if action == protocol.EditQueued {
		change.Text, change.At = "say "+m.name+" ;; "+pick(d, d.scripts()), pick(d, []timeline.Time{0, d.someTime()})
	}
	switch v := d.judge(string(action), d.Queue.Change(change), fault.NotQueued); {
	case v == refused:
	case action == protocol.DeleteQueued:
		m.required, m.barred = false, v == acknowledged
	case action == protocol.EditQueued && v == acknowledged:
		m.texts = []string{change.Text}
	case action == protocol.EditQueued:
		m.texts = append(m.texts, change.Text)
	}
}

// mayVanish is for messages that were in a queue just before it was emptied.
func mayVanish(queue []*message, v verdict) {
	for _, m := range queue {
		m.required = m.required && v == refused
	}
}

func (d *driver) cancel(task string) {
	if task == "" {
		return
	}
	var queues []*message
	for _, id := range append(d.below(task), task) {
		queues = append(queues, d.queued(id)...)
	}
	v := d.judge("cancel", d.Delegations.Cancel(protocol.ID{ID: task}))
	mayVanish(queues, v)
	for _, id := range append(d.below(task), task) {
		if turns, _ := d.timeline(id); v == acknowledged && !d.dying.Load() {
			require.True(d.t, turns[len(turns)-1].Status.Ended(), "work goes on below a cancelled task")
			d.cancelled[id] = cmp.Or(d.cancelled[id], len(turns))
		}
	}
}

func (d *driver) decide(card protocol.Pending, allow bool) {
	if card.ID == "" {
		return
	}
	job := jobName.FindString(card.Call.Arguments)
	earlier := d.allow(job, allow)
	if d.judge(fmt.Sprint("allow=", allow), d.Approvals.Decide(protocol.Decision{ID: card.ID, Allow: allow}), fault.AlreadyDecided, fault.TaskEnded) == refused {
		d.allow(job, earlier)
	}
}

// crash kills the runtime at one of its next few commits, which is where a change that takes two would break.
func (d *driver) crash() {
	act, commits := d.step, 1+d.dice.IntN(3)
	switch root := pick(d, d.roots); d.dice.IntN(4) {
	case 0, 1:
		m := d.send(protocol.Send{Conversation: root, At: faraway})
		act = func() { d.changeQueue(m, protocol.Steer) }
		if d.dice.IntN(2) == 0 { // With no turn in its way, its delivery is the second commit.
			d.judge("stop", d.Conversations.Stop(protocol.ID{ID: root}))
			commits = 2
		}
	case 2:
		cards, err := d.Approvals.List()
		d.read(err)
		if card := pick(d, cards); len(card.Above) > 0 {
			act = func() { d.cancel(pick(d, append(card.Above[1:], card.Conversation))) }
		}
	}
	// The header of SQLite's WAL index counts commits.
	index, err := os.Open(d.user.folders().Database() + "-shm")
	require.NoError(d.t, err)
	defer index.Close()
	count := func() []byte {
		counter := make([]byte, 4)
		_, _ = index.ReadAt(counter, 8)
		return counter
	}
	dead, seen := make(chan struct{}), count()
	go func() {
		defer close(dead)
		for start := time.Now(); commits > 0 && time.Since(start) < 100*time.Millisecond; {
			if now := count(); !bytes.Equal(now, seen) {
				seen, commits = now, commits-1
			}
		}
		d.dying.Store(true)
		kill(d.runtime)
	}()
	for act(); !d.dying.Load(); {
		d.step()
	}
	<-dead
	d.Close()
	d.runtime, d.Client = d.user.foreground()
	d.dying.Store(false)
	d.done["crash"]++
}
