package runtime

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
)

func TestVersionsStayReadableAndTheNextMessageFixesTheChoice(t *testing.T) {
	w := newWorld(t, echo)
	id := w.say(protocol.Send{Text: "first", Model: "mock/m2"})
	version := func(n int) protocol.Version { return protocol.Version{Conversation: id, Position: 1, Version: n} }
	first := lastTurn(w.page(id))

	must(w.Conversations.Regenerate(protocol.Regenerate{Conversation: id, Turn: first.ID, Depth: timeline.Deep}))(t)
	second := lastTurn(w.settle(id))
	assert.Equal(t, []any{2, 2, "mock/m2", timeline.Deep}, []any{second.Version, second.Versions, second.Model, second.Depth})
	assert.Equal(t, []string{"first"}, w.heard(), "the old reply is not sent")
	_, err := w.Conversations.Regenerate(protocol.Regenerate{Conversation: id, Turn: first.ID})
	assert.True(t, fault.Is(err, fault.NotLastTurn))

	w.say(protocol.Send{Conversation: id, Text: "edited", Model: "mock/m1", Replaces: second.ID})
	assert.Equal(t, []string{"edited", "m1: edited"}, texts(w.page(id)))

	require.NoError(t, w.Conversations.Choose(version(1)))
	w.say(protocol.Send{Conversation: id, Text: "next"})
	assert.Equal(t, []string{"first", "m2: first", "next"}, w.heard())
	assert.True(t, fault.Is(w.Conversations.Choose(version(3)), fault.NotLastTurn))
	assert.Equal(t, []string{"edited", "m1: edited"}, texts(must(w.Conversations.Version(version(3)))(t)))
}

func TestModelOfARemovedProviderGivesWayToTheDefault(t *testing.T) {
	w := newWorld(t, echo)
	w.addProvider("spare", provider.Compatible, w.model.URL)
	id := w.say(protocol.Send{Text: "hi", Model: "spare/m2"})
	require.NoError(t, w.Providers.Remove(protocol.ID{ID: "spare"}))
	w.say(protocol.Send{Conversation: id, Text: "again"})
	page := w.page(id)
	assert.Equal(t, []string{"spare/m2", "mock/m1"}, []string{page.Turns[0].Model, page.Turns[1].Model})
}

var longQuestion = strings.Repeat("tell me more ", 10)

// titled echoes, but names a conversation once the gate is closed.
func titled(gate chan struct{}) func(*providertest.Exchange) {
	return func(e *providertest.Exchange) {
		if !strings.Contains(e.Request.Messages[0].Content, "title") {
			echo(e)
			return
		}
		<-gate
		e.Text("「更多細節」\n")
		e.Finish()
	}
}

func TestTitleComesAfterTheAnswer(t *testing.T) {
	gate := make(chan struct{})
	w := newWorld(t, titled(gate))
	id := w.say(protocol.Send{Text: longQuestion})
	assert.Equal(t, "tell me more tell me more tell me more tell me…", must(w.Conversations.Get(protocol.ID{ID: id}))(t).Title)
	close(gate)
	w.until(func(e protocol.Event) bool { return e.Summary != nil && e.Summary.Title == "更多細節" })
}

func TestUsersOwnTitleWins(t *testing.T) {
	gate := make(chan struct{})
	w := newWorld(t, titled(gate))
	id := w.say(protocol.Send{Text: longQuestion})
	require.NoError(t, w.Conversations.Change(protocol.Change{ID: id, Title: new(" Mine\n")}))
	close(gate)
	for w.System.Quit(protocol.QuitRequest{IfIdle: true}) != nil { // until the title request is over
		time.Sleep(time.Millisecond)
	}
	w.restart()
	assert.Equal(t, "Mine", must(w.Conversations.Get(protocol.ID{ID: id}))(t).Title)
}

func TestNoTitleIsAskedForWhenSwitchedOff(t *testing.T) {
	w := newWorld(t, echo)
	w.set(func(s *protocol.Settings) { s.ModelTitles = false })
	w.restart()
	w.say(protocol.Send{Text: longQuestion})
	w.say(protocol.Send{Text: "short"})
	assert.Len(t, w.model.Requests(), 2)
}

func TestDraftOutlivesARestartAndGoesWithItsMessage(t *testing.T) {
	w := newWorld(t, echo)
	id := w.say(protocol.Send{Text: "hi"})
	draft := func(id string) string { return must(w.Conversations.Draft(protocol.ID{ID: id}))(t) }
	require.NoError(t, w.Conversations.SaveDraft(protocol.Draft{Conversation: id, Text: "草稿"}))
	require.NoError(t, w.Conversations.SaveDraft(protocol.Draft{Text: "new"}))
	w.restart()

	w.say(protocol.Send{Conversation: id, Text: "from a command"})
	assert.Equal(t, "草稿", draft(id))
	w.say(protocol.Send{Conversation: id, Text: "草稿", ClearDraft: true})
	assert.Equal(t, []string{"", "new"}, []string{draft(id), draft("")})
	assert.Equal(t, []string{"草稿", "from a command", "hi"}, must(w.Conversations.Recall(protocol.ID{ID: id}))(t))
	assert.Equal(t, []string{"草稿"}, must(w.Conversations.Recall(protocol.ID{}))(t))
}

func TestDeleteStopsTheReply(t *testing.T) {
	w := newWorld(t, echo)
	id := protocol.ID{ID: must(w.Conversations.Send(protocol.Send{Text: "stall"}))(t).Conversation.ID}
	w.untilText(id.ID, "m1: stall")
	require.NoError(t, w.Conversations.Delete(id))
	w.until(func(e protocol.Event) bool { return e.Type == protocol.ConversationDeleted })
	w.restart()
	_, err := w.Conversations.Get(id)
	assert.True(t, fault.Is(err, fault.NotFound))
}
