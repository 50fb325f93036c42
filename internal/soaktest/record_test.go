//go:build linux && soak

package soaktest

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// The kinds of thread, and their fates.
const (
	chat   = "chat"
	task   = "task"
	coding = "coding agent"
	tried  = "workflow"

	archived = "archived"
	deleted  = "deleted"
)

// thread is the record of one conversation.
type thread struct {
	id, kind  string
	workspace timeline.Workspace
	messages  []*message
	// titles has more than one if a kill hid the outcome of a rename.
	titles []string
	// completed has the text of each turn that was seen completed, by its id.
	completed map[string]string
	// forked is set if its first turn is a copy.
	forked bool
	fate   string
	// shelvedAt is when its fate was acknowledged.
	shelvedAt time.Time
}

// outcome is how a call was last seen to end.
type outcome struct {
	timeline.Call
	// A call that is shown as cancelled may yet get its yes: in the original, if this is a fork's copy; and after
	// a kill, if the disk took its card and not the turn's end.
	copied, unsaved bool
}

// message was acknowledged, unless it is doubtful or was refused.
type message struct {
	name, text        string
	file              []byte
	doubtful, refused bool
	// searched is set once it has been found, with its file.
	searched bool
}

func (r *rig) timeline(id string) (turns []timeline.Turn, items []timeline.Item, ok bool) {
	for read, more := (protocol.Read{Conversation: id, After: &timeline.Cursor{}, Limit: 200}), true; more; {
		page, err := r.Conversations.Read(read)
		if !r.read(err) {
			return nil, nil, false
		}
		turns, items, read.After, more = append(turns, page.Turns...), append(items, page.Items...), &page.Last, page.HasLater
	}
	return slices.CompactFunc(turns, func(a, b timeline.Turn) bool { return a.ID == b.ID }), items, true
}

// check compares a conversation with its record, and reports whether it could read all of it.
func (u *user) check(th *thread) bool {
	c, err := u.Conversations.Get(protocol.ID{ID: th.id})
	if th.fate == deleted {
		assert.True(u.t, th.shelvedAt.IsZero() || fault.Is(err, fault.NotFound), "a deleted conversation is back: %+v", c)
		return true
	} else if !u.read(err) {
		return false
	}
	th.workspace = c.Workspace
	assert.True(u.t, th.titles == nil || slices.Contains(th.titles, c.Title), "the title is %q, and not one of %q", c.Title, th.titles)
	assert.True(u.t, c.Archived || th.shelvedAt.IsZero(), "%s has left the archive", c.ID)
	// The queue first, since a message may move from there to the timeline meanwhile.
	queue, err := u.Queue.List(protocol.ID{ID: th.id})
	turns, items, ok := u.timeline(th.id)
	if !u.read(err) || !ok {
		return false
	}
	for _, m := range th.messages {
		u.checkMessage(th, m, queue, items)
	}
	u.checkTurns(th, turns, items)
	below, err := u.Delegations.Below(protocol.ID{ID: th.id})
	for _, child := range below {
		kind := "delegation"
		if turns, items, ok = u.timeline(child.ID); ok && turns[0].Workflow != "" {
			kind = tried
		}
		u.checkTurns(&thread{kind: kind}, turns, items)
	}
	return u.read(err) && !u.dying.Load()
}

func (u *user) checkMessage(th *thread, m *message, queue []protocol.Queued, items []timeline.Item) {
	found := slices.DeleteFunc(slices.Clone(items), func(item timeline.Item) bool { return item.Kind != timeline.User || item.Text != m.text })
	queued := slices.ContainsFunc(queue, func(q protocol.Queued) bool { return q.Text == m.text })
	assert.LessOrEqual(u.t, len(found), 1, "%q is doubled in %s", m.text, th.id)
	assert.True(u.t, m.doubtful || m.refused == (len(found) == 0 && !queued), "%q in %s: refused %t, there %d times", m.text, th.id, m.refused, len(found))
	// The index cannot catch up on a disk that fails.
	if len(found) == 0 || m.searched || u.troubled.Load() {
		return
	}
	hits, err := u.search(m.name, true)
	if m.searched = u.read(err); m.searched {
		u.add("found by search")
		assert.True(u.t, slices.ContainsFunc(hits.Hits, func(hit protocol.Hit) bool { return hit.Item == found[0].ID }), "search misses %q in %s", m.text, th.id)
	}
	if m.file != nil && assert.Len(u.t, found[0].Attachments, 1) {
		var content []byte
		file, err := u.Fetch("/files/attachments/" + found[0].Attachments[0].ID + "/original")
		if err == nil {
			content, err = io.ReadAll(file)
			_ = file.Close()
		}
		assert.True(u.t, !u.read(err) || slices.Equal(m.file, content), "the file of %q has changed", m.text)
	}
}

func (u *user) checkTurns(th *thread, turns []timeline.Turn, items []timeline.Item) {
	completed := map[string]string{}
	for _, turn := range turns {
		own := slices.DeleteFunc(slices.Clone(items), func(item timeline.Item) bool { return item.Turn != turn.ID })
		whole, said := "", ""
		for _, item := range own {
			if whole += item.Text; item.Kind == timeline.Assistant {
				said += item.Text
			}
			u.checkItem(th, turn, item)
		}
		if turn.Status == timeline.Completed {
			completed[turn.ID] = whole
		}
		if name, isChat := strings.CutPrefix(own[0].Text, chatting+" "); isChat {
			assert.True(u.t, said == replyTo(name) || turn.Status != timeline.Completed && strings.HasPrefix(replyTo(name), said), "a %s reply is %q", turn.Status, said)
		}
		if turn.Status.Ended() && u.once(fmt.Sprintf("turn %s: %s", turn.Status, th.kind), turn.ID) && turn.Status == timeline.Failed {
			assert.True(u.t, u.trouble != nil && u.trouble.MatchString(turn.Error.Message), "%q failed: %s", own[0].Text, turn.Error)
		}
	}
	for id, text := range th.completed {
		assert.Equal(u.t, text, completed[id], "a completed turn of %s has changed", th.id)
	}
	th.completed = completed
}

func (u *user) checkItem(th *thread, turn timeline.Turn, item timeline.Item) {
	open := item.Waits() || item.Call != nil && !item.Call.State.Over()
	assert.False(u.t, open && turn.Status.Ended(), "left open in a %s turn: %+v %+v", turn.Status, item, item.Call)
	if answer, given := u.answers.Load(item.ID); given && !item.Waits() {
		assert.Equal(u.t, answer, item.Card.Answer, "an answer is lost")
	}
	if isOneOf(item.Notice, timeline.NoCheckpoint, timeline.ToolLeftOut) && u.once("notice: "+string(item.Notice), item.ID) {
		assert.NotNil(u.t, u.trouble, "%s: %v", item.Notice, item.Values)
	}
	if item.Call == nil || !isOneOf(item.Call.Tool, "post__send", "run_command") || !item.Call.State.Over() {
		return
	}
	if u.once(fmt.Sprintf("call %s: %s", item.Call.State, item.Call.Tool), item.ID) {
		assert.NotEqual(u.t, timeline.CallMissing, item.Call.State, "the agent has lost %s", item.Call.Tool)
		u.outcomes.Store(item.ID, outcome{*item.Call, th.forked && turn.Position == 1, turn.Status == timeline.Failed && u.troubled.Load()})
	}
}
