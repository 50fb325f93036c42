package runtime

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

func (w *world) enqueue(id, text string) string {
	sent := must(w.Conversations.Send(protocol.Send{Conversation: id, Text: text}))(w.t)
	require.Equal(w.t, timeline.Queued, sent.Turn.Status)
	return sent.Turn.ID
}

func (w *world) queued(id string) []protocol.Queued {
	return must(w.Queue.List(protocol.ID{ID: id}))(w.t)
}

func (w *world) act(id string, action protocol.QueueAction, message string) {
	require.NoError(w.t, w.Queue.Change(protocol.QueueChange{Conversation: id, Action: action, ID: message}))
}

// drain waits until a conversation rests with so many messages left in its queue.
func (w *world) drain(id string, left int) timeline.Page {
	w.eventually(id, func() bool {
		c := w.summary(id)
		return c.Queued == left && c.Status != timeline.Running
	})
	return w.page(id)
}

func (w *world) stall() string {
	id := must(w.Conversations.Send(protocol.Send{Text: "stall"}))(w.t).Conversation.ID
	w.untilText(id, "m1: stall")
	return id
}

func messages(page timeline.Page) (all []string) {
	for _, item := range page.Items {
		if item.Kind == timeline.User {
			all = append(all, strings.TrimSpace(item.Text+" "+string(item.Via)))
		}
	}
	return all
}

func TestStopPausesTheQueueWhichIsEditedAndResumed(t *testing.T) {
	w := newWorld(t, echo)
	id := w.stall()
	a, b, c := w.enqueue(id, "a"), w.enqueue(id, "b"), w.enqueue(id, "c")
	require.NoError(t, w.Conversations.Stop(protocol.ID{ID: id}))
	w.restart()
	assert.True(t, w.summary(id).Paused)

	require.NoError(t, w.Queue.Change(protocol.QueueChange{Conversation: id, Action: protocol.EditQueued, ID: a, Text: "A"}))
	require.NoError(t, w.Queue.Change(protocol.QueueChange{Conversation: id, Action: protocol.MoveQueued, ID: c, By: -2}))
	w.act(id, protocol.DeleteQueued, b)
	w.act(id, protocol.ResumeQueue, "")
	assert.Equal(t, []string{"stall", "c", "A"}, messages(w.drain(id, 0)))
	assert.True(t, fault.Is(w.Queue.Change(protocol.QueueChange{Conversation: id, Action: protocol.DeleteQueued, ID: a}), fault.NotQueued))
}

func TestManualQueueSendsOnlyWhatTheUserDoes(t *testing.T) {
	w := newWorld(t, echo)
	id := w.stall()
	require.NoError(t, w.Conversations.Change(protocol.Change{ID: id, Manual: new(true)}))
	w.enqueue(id, "a")
	w.act(id, protocol.SendNow, w.enqueue(id, "b"))
	page := w.drain(id, 1)
	assert.Equal(t, []string{"stall", "b interrupted"}, messages(page))
	assert.Equal(t, timeline.Superseded, page.Turns[0].Status)
	assert.Equal(t, "m1: stall", page.Items[1].Text)
	w.act(id, protocol.ClearQueue, "")
	assert.Empty(t, w.queued(id))
}

func TestMessageSentNowArrivesOnceThoughTheAgentIsSlowToStop(t *testing.T) {
	s := newStudio(t)
	id := must(s.Conversations.Send(protocol.Send{Agent: "coder", Where: s.in(timeline.Local), Text: "say on it ;; hang"}))(t).Conversation.ID
	s.untilText(id, "on it")
	s.act(id, protocol.SendNow, s.enqueue(id, "y"))
	s.restart()
	sent := messages(s.drain(id, 0))
	require.Len(t, sent, 2)
	assert.Regexp(t, `^y\b`, sent[1])
}

func TestQueueKeepsItsFilesAndGoesOnAfterARestart(t *testing.T) {
	w := newWorld(t, echo)
	id := w.stall()
	file := func(text string) []string {
		return w.attach(id, fileOf("a.txt", []byte(text)))
	}
	must(w.Conversations.Send(protocol.Send{Conversation: id, Text: "read", Attachments: file("plums")}))(t)
	dropped := must(w.Conversations.Send(protocol.Send{Conversation: id, Attachments: file("pears")}))(t)
	assert.Empty(t, w.chips(id))
	w.act(id, protocol.DeleteQueued, dropped.Turn.ID)
	w.awaitStoredFiles(1)

	w.restart()
	w.drain(id, 0)
	assert.Contains(t, w.reply(id), "plums")
}

func TestMessageThatCannotGoStaysAndSaysWhy(t *testing.T) {
	w := newWorkshop(t, echo)
	id := w.stall()
	sent := must(w.Conversations.Send(protocol.Send{Conversation: id, Agent: "worker", Text: "a"}))(t)
	require.NoError(t, w.Agents.Delete(protocol.ID{ID: "worker"}))
	w.act(id, protocol.SendNow, sent.Turn.ID)
	w.eventually(id, func() bool { return w.summary(id).Paused })
	assert.Equal(t, fault.NotFound, w.queued(id)[0].Fault.Code)
}

func TestSteerEntersBetweenRounds(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__slow")
	id := w.begin("box__slow;box__slow")
	<-w.begun
	message := w.enqueue(id, "hello")
	assert.True(t, w.queued(id)[0].Steerable)
	w.act(id, protocol.Steer, message)
	close(w.finish)

	page := w.drain(id, 0)
	assert.Len(t, page.Turns, 1)
	assert.Equal(t, []string{"box__slow;box__slow", "hello steered"}, messages(page))
	assert.Equal(t, []string{"box__slow;box__slow", "", "at last", "hello"}, w.heard())
	assert.EqualValues(t, 1, w.runs.Load())
	w.then(id, "hello")
	assert.Contains(t, w.heard()[0], "hello")
}

func TestScheduledMessageWaitsBehindACard(t *testing.T) {
	w := newWorkshop(t, obedient)
	id := w.ask("box__act")
	must(w.Conversations.Send(protocol.Send{Conversation: id, Text: "hello", At: timeline.Now() + 20}))(t)
	w.eventually(id, func() bool { return w.queued(id)[0].Due })
	require.Len(t, w.cards(), 1)
	w.decide(protocol.Decision{Allow: true})
	assert.Equal(t, []string{"box__act", "hello"}, messages(w.drain(id, 0)))
}

func TestScheduledMessageGoesPastAnEarlierPause(t *testing.T) {
	w := newWorld(t, echo)
	id := w.stall()
	w.enqueue(id, "held")
	require.NoError(t, w.Conversations.Stop(protocol.ID{ID: id}))
	must(w.Conversations.Send(protocol.Send{Conversation: id, Text: "on time", At: timeline.Now() + 20}))(t)
	assert.Equal(t, []string{"stall", "on time"}, messages(w.drain(id, 1)))
}

func TestChatsMessageDoesNotOvertakeItsQueue(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__slow")
	id := w.begin("box__slow;box__act")
	<-w.begun
	w.enqueue(id, "hello")
	close(w.finish)
	w.settle(id)
	w.enqueue(id, "current_time")
	w.decide(protocol.Decision{})
	assert.Equal(t, []string{"box__slow;box__act", "hello", "current_time"}, messages(w.drain(id, 0)))
}
