package runtime

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
)

func TestReplyIsStoredWithItsReasoningModelAndUsage(t *testing.T) {
	w := newWorld(t, func(e *providertest.Exchange) {
		e.Reasoning("hmm")
		e.Text("an ")
		e.Text("answer")
		e.Finish()
	})
	id := w.say(protocol.Send{Text: "hello", Model: "mock/m2", Depth: timeline.Deep})
	w.restart()

	page := w.page(id)
	assert.Equal(t, []string{"hello", "hmm", "an answer"}, texts(page))
	assert.Equal(t, timeline.Reasoning, page.Items[1].Kind)
	turn := lastTurn(page)
	assert.Equal(t, []any{timeline.Completed, "mock/m2", timeline.Deep, 10, 3}, []any{turn.Status, turn.Model, turn.Depth, turn.Usage.Input, turn.Usage.Output})
	assert.Equal(t, 1, must(w.Conversations.Get(protocol.ID{ID: id}))(t).Unread)

	w.say(protocol.Send{Conversation: id, Text: "more"})
	assert.Equal(t, []string{"hello", "an answer", "more"}, w.heard())
	assert.Equal(t, "mock/m2", lastTurn(w.page(id)).Model, "the conversation keeps its model")
}

func TestRefusedMessageCreatesNothing(t *testing.T) {
	w := newWorld(t, echo)
	for code, send := range map[fault.Code]protocol.Send{
		fault.EmptyMessage:   {Text: " \n"},
		fault.MessageTooLong: {Text: strings.Repeat("x", timeline.MaxMessage+1)},
		fault.ModelGone:      {Text: "hi", Model: "nobody/m1"},
		fault.NotFound:       {Text: "hi", Conversation: "nothing"},
		fault.Invalid:        {Text: "hi", Depth: "bottomless"},
	} {
		_, err := w.Conversations.Send(send)
		assert.True(t, fault.Is(err, code), "%s: %v", code, err)
	}
	assert.Empty(t, must(w.Conversations.List(protocol.List{}))(t).Conversations)
}

func TestStopKeepsWhatWasWritten(t *testing.T) {
	w := newWorld(t, echo)
	id := must(w.Conversations.Send(protocol.Send{Text: "stall"}))(t).Conversation.ID
	w.untilText(id, "m1: stall")
	_, err := w.Conversations.Send(protocol.Send{Conversation: id, Text: "too soon", Replaces: lastTurn(w.page(id)).ID})
	assert.True(t, fault.Is(err, fault.Busy))

	require.NoError(t, w.Conversations.Stop(protocol.ID{ID: id}))
	assert.Equal(t, timeline.Stopped, lastTurn(w.page(id)).Status)
	w.say(protocol.Send{Conversation: id, Text: "go on"})
	assert.Equal(t, []string{"stall", "m1: stall", "go on"}, w.heard())
}

func TestLeavingRuntimeKeepsTheReplyAsInterrupted(t *testing.T) {
	w := newWorld(t, echo)
	id := must(w.Conversations.Send(protocol.Send{Text: "stall"}))(t).Conversation.ID
	w.untilText(id, "m1: stall")
	w.restart()
	assert.Equal(t, timeline.Interrupted, lastTurn(w.page(id)).Status)
	assert.Equal(t, []string{"stall", "m1: stall"}, texts(w.page(id)))
}

func TestEachFailureHasItsOwnFaultAndKeepsTheText(t *testing.T) {
	w := newWorld(t, func(e *providertest.Exchange) {
		switch fault.Code(lastMessage(e.Request)) {
		case fault.BadKey:
			e.Fail(401, `{"error":{"message":"Incorrect API key"}}`)
		case fault.UnknownModel:
			e.Fail(404, `{"error":{"message":"The model m1 does not exist","code":"model_not_found"}}`)
		case fault.ContextFull:
			e.Fail(400, `{"error":{"message":"maximum context length is 8 tokens","code":"context_length_exceeded"}}`)
		case fault.StreamCut:
			e.Text("half")
		case fault.EmptyReply:
			e.Reasoning("only thoughts")
			e.Finish()
		}
	})
	for code, kept := range map[fault.Code][]string{
		fault.BadKey: nil, fault.UnknownModel: nil, fault.ContextFull: nil, fault.StreamCut: {"half"}, fault.EmptyReply: {"only thoughts"},
	} {
		page := w.page(w.say(protocol.Send{Text: string(code)}))
		assert.Equal(t, timeline.Failed, lastTurn(page).Status)
		assert.Equal(t, code, lastTurn(page).Error.Code)
		assert.Equal(t, append([]string{string(code)}, kept...), texts(page))
	}
}

func TestRetryIsAnnounced(t *testing.T) {
	watching := make(chan struct{})
	var attempts atomic.Int32
	w := newWorld(t, func(e *providertest.Exchange) {
		if <-watching; attempts.Add(1) == 1 {
			e.Fail(429, `{"error":{"message":"slow down"}}`)
			return
		}
		echo(e)
	})
	id := must(w.Conversations.Send(protocol.Send{Text: "hi"}))(t).Conversation.ID
	must(w.Conversations.Watch(protocol.ID{ID: id}))(t)
	close(watching)
	retry := w.until(func(e protocol.Event) bool { return e.Turn != nil }).Turn.Activity
	assert.Equal(t, fault.RateLimited, retry.Cause.Code)
	assert.Equal(t, []string{"hi", "m1: hi"}, texts(w.settle(id)))
}

func TestOutputLimitLeavesANotice(t *testing.T) {
	w := newWorld(t, func(e *providertest.Exchange) {
		e.Text("as I was")
		e.Truncate()
	})
	page := w.page(w.say(protocol.Send{Text: "hi"}))
	assert.Equal(t, timeline.OutputLimit, page.Items[2].Notice)
}

// Whenever a client starts to watch, the snapshot and the events after it add up to the reply.
func TestWatchersOfManyStreamsMissAndRepeatNothing(t *testing.T) {
	const pieces = 300
	reply := func(name string) (all []string) {
		for i := range pieces {
			all = append(all, fmt.Sprintf("%s字%d ", name, i))
		}
		return all
	}
	w := newWorld(t, func(e *providertest.Exchange) {
		for _, piece := range reply(lastMessage(e.Request)) {
			e.Text(piece)
			time.Sleep(time.Millisecond)
		}
		e.Finish()
	})
	random := rand.New(rand.NewPCG(1, 2))
	var watchers sync.WaitGroup
	for i := range 12 {
		name, late, c := fmt.Sprint("c", i), time.Duration(random.IntN(pieces))*time.Millisecond, w.another()
		id := must(w.Conversations.Send(protocol.Send{Text: name}))(t).Conversation.ID
		watchers.Go(func() {
			time.Sleep(late)
			snapshot := must(c.Conversations.Watch(protocol.ID{ID: id}))(t)
			text, revision := strings.Join(texts(snapshot.Page)[1:], ""), snapshot.Revision
			for status := lastTurn(snapshot.Page).Status; !status.Ended(); {
				for _, e := range must(c.Events.Next())(t) {
					if e.Revision == 0 {
						continue
					}
					revision++
					assert.Equal(t, revision, e.Revision)
					text += e.Text + strings.Join(texts(timeline.Page{Items: e.Items}), "")
					if e.Turn != nil {
						status = e.Turn.Status
					}
				}
			}
			assert.Equal(t, strings.Join(reply(name), ""), text)
		})
	}
	watchers.Wait()
}
