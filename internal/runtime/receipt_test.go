package runtime

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
)

func TestAMessageWhoseAnswerWasLostArrivesOnceOrNever(t *testing.T) {
	w := newWorld(t, echo)
	settle := func(w *world, receipt string) string {
		return must(w.Conversations.Settle(protocol.ID{ID: receipt}))(t)
	}
	id := w.say(protocol.Send{Text: "one", Receipt: "first"})
	w.restart()
	assert.Equal(t, id, settle(w, "first"))
	assert.Empty(t, settle(w.member("bob").world, "first"))
	assert.Empty(t, settle(w, "late"))
	for _, again := range []protocol.Send{{Receipt: "first"}, {Receipt: "first", Conversation: id}, {Receipt: "late", Conversation: id}} {
		again.Text = "never"
		_, err := w.Conversations.Send(again)
		require.Error(t, err)
	}
	assert.Len(t, must(w.Conversations.List(protocol.List{}))(t).Conversations, 1)

	must(w.Conversations.Send(protocol.Send{Conversation: id, Text: "stall"}))(t)
	must(w.Conversations.Send(protocol.Send{Conversation: id, Text: "queued", Receipt: "second"}))(t)
	assert.Equal(t, id, settle(w, "second"))
	queued := must(w.Queue.List(protocol.ID{ID: id}))(t)
	require.NoError(t, w.Queue.Change(protocol.QueueChange{Conversation: id, ID: queued[0].ID, Action: protocol.SendNow}))
	w.untilText(id, "m1: queued")

	group := must(w.Groups.Compare(protocol.Compare{Send: protocol.Send{Text: "both", Receipt: "third"}, Rivals: []protocol.Rival{{Agent: "assistant"}, {Agent: "editor"}}}))(t)
	assert.Len(t, group.Members, 2)
	assert.Equal(t, group.Members[0], settle(w, "third"))
}
