package main

import (
	"os"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
)

// message is an entry of the ledger. One that is neither required nor barred may be there once, or not at all.
type message struct {
	conversation, name string
	// texts has more than one if a crash hid the outcome of an edit.
	texts            []string
	queued           string
	required, barred bool
}

func (m *message) isIn(text string) bool { return strings.HasPrefix(text, "say "+m.name) }

func (d *driver) messageOf(conversation, text string) *message {
	if at := slices.IndexFunc(d.ledger, func(m *message) bool { return m.conversation == conversation && m.isIn(text) }); at >= 0 {
		return d.ledger[at]
	}
	return nil
}

func (d *driver) timeline(id string) (turns []timeline.Turn, items []timeline.Item) {
	for read, more := (protocol.Read{Conversation: id, After: &timeline.Cursor{}, Limit: 200}), true; more; {
		page, err := d.Conversations.Read(read)
		d.read(err)
		turns, items, read.After, more = append(turns, page.Turns...), append(items, page.Items...), &page.Last, page.HasLater
	}
	return slices.CompactFunc(turns, func(a, b timeline.Turn) bool { return a.ID == b.ID }), items
}

func (d *driver) delivered(id string) (texts []string) {
	_, items := d.timeline(id)
	for _, item := range items {
		if item.Kind == timeline.User {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

// checkMessages reads a timeline on each side of its queue, since a message may move meanwhile.
func (d *driver) checkMessages() {
	ledgers := map[string][]*message{}
	for _, m := range d.ledger {
		ledgers[m.conversation] = append(ledgers[m.conversation], m)
	}
	for id, ledger := range ledgers {
		before := d.delivered(id)
		queue, err := d.Queue.List(protocol.ID{ID: id})
		require.NoError(d.t, err)
		after := d.delivered(id)
		for _, m := range ledger {
			own := func(texts []string) []string {
				return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return !m.isIn(text) })
			}
			var waiting []string
			for _, q := range queue {
				waiting = append(waiting, own([]string{q.Text})...)
			}
			found := append(own(after), waiting...)
			require.LessOrEqual(d.t, max(len(own(before))+len(waiting), len(own(after))), 1, "%s is doubled", m.name)
			require.False(d.t, m.required && len(found) == 0, "%s is lost", m.name)
			require.False(d.t, m.barred && len(found) > 0, "%s was refused or deleted, and is there", m.name)
			require.Subset(d.t, m.texts, found, "an edit is lost")
			// Whatever a crash left in doubt is now known, unless a cancel is still emptying the queue.
			m.required, m.barred = m.required || len(own(after)) > 0, len(found) == 0
		}
	}
}

func (d *driver) conversations() (all []timeline.Conversation) {
	for _, id := range d.roots {
		root, err := d.Conversations.Get(protocol.ID{ID: id})
		require.NoError(d.t, err)
		below, err := d.Delegations.Below(protocol.ID{ID: id})
		require.NoError(d.t, err)
		all = append(append(all, root), below...)
	}
	return all
}

// settle gives only what is asked of the user, since a Stop or a send would free a turn that is stuck.
func (d *driver) settle() {
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		busy := slices.DeleteFunc(d.conversations(), func(c timeline.Conversation) bool { return c.Status.Ended() && c.Queued == 0 })
		if len(busy) == 0 {
			return
		}
		require.Less(d.t, time.Since(start), time.Minute, "stuck: %+v", busy)
		cards, err := d.Approvals.List()
		require.NoError(d.t, err)
		for _, card := range cards {
			d.decide(card, true)
		}
		for _, c := range busy {
			queue, err := d.Queue.List(protocol.ID{ID: c.ID})
			require.NoError(d.t, err)
			if c.Paused {
				require.NoError(d.t, d.Queue.Change(protocol.QueueChange{Conversation: c.ID, Action: protocol.ResumeQueue}))
			} else if c.Status.Ended() && len(queue) > 0 && !slices.ContainsFunc(queue, func(q protocol.Queued) bool { return q.At != faraway || q.Via != "" }) {
				d.changeQueue(&message{conversation: c.ID, queued: queue[0].ID}, protocol.SendNow)
			}
		}
	}
}

func (d *driver) checkWork() {
	for job, runs := range d.ran() {
		assert.Equal(d.t, 1, runs, "runs of %s", job)
		assert.True(d.t, d.allow(job, true), "%s ran without a yes", job)
	}
	tasks, led := map[string]bool{}, map[string]bool{}
	for _, c := range d.conversations() {
		turns, items := d.timeline(c.ID)
		for _, item := range items {
			assert.False(d.t, item.Waits() || item.Call != nil && !item.Call.State.Over(), "left open: %+v", item)
			led[item.Values[timeline.ChildValue]] = true
		}
		for _, turn := range turns {
			d.done[string(turn.Status)]++
			assert.True(d.t, turn.Status.Ended(), "left running: %+v", turn)
			d.checkHeard(turn, slices.DeleteFunc(slices.Clone(items), func(item timeline.Item) bool { return item.Turn != turn.ID }))
		}
		if c.Parent != "" {
			assert.True(d.t, led[c.ID], "no timeline leads to the task %q", items[0].Text)
			assert.False(d.t, tasks[items[0].Text], "%q was delegated twice", items[0].Text)
			tasks[items[0].Text] = true
		}
		if count, cancelled := d.cancelled[c.ID]; cancelled {
			assert.Len(d.t, turns, count, "a cancelled task went on")
		}
	}
	log, err := os.ReadFile(d.user.folders().Log())
	require.NoError(d.t, err)
	for line := range strings.Lines(string(log)) {
		assert.NotContains(d.t, line, "ERROR")
	}
}

// checkHeard makes sure that the messages of a completed turn reached its agent.
func (d *driver) checkHeard(turn timeline.Turn, items []timeline.Item) {
	said := ""
	for _, item := range items {
		if item.Kind == timeline.Assistant {
			said += item.Text
		}
	}
	for _, item := range items {
		first, _, ours := strings.Cut(item.Text, " ;; ")
		if item.Kind != timeline.User || !ours || turn.Status != timeline.Completed || len(turn.Delegates) > 0 {
			continue
		} else if item.Via == timeline.Steering {
			d.done["heard"]++
		}
		if turn.Coding {
			assert.Equal(d.t, 1, strings.Count(said, strings.TrimPrefix(first, "say ")), "answers to %q", item.Text)
			continue
		}
		assert.True(d.t, slices.ContainsFunc(d.user.model.Requests(), func(r providertest.Request) bool {
			return slices.ContainsFunc(r.Messages, func(m providertest.Message) bool { return strings.Contains(m.Content, item.Text) })
		}), "the model never got %q", item.Text)
	}
}
