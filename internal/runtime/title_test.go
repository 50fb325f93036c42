package runtime

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
)

func TestAnAutomaticTitleFollowsTheFirstMessage(t *testing.T) {
	gate := make(chan struct{})
	close(gate)
	w := newWorld(t, titled(gate))
	id := w.say(protocol.Send{Text: longQuestion})
	w.eventually(id, func() bool { return w.summary(id).Title == "更多細節" })
	w.restart()
	edit := func(text string) string {
		w.say(protocol.Send{Conversation: id, Text: text, Replaces: lastTurn(w.page(id)).ID})
		return w.summary(id).Title
	}
	assert.Equal(t, "更多細節", edit(longQuestion), "the same words keep the model's title")
	assert.Equal(t, "Mei's salary", edit("Mei's salary"))
	assert.Equal(t, "A salary", edit("A salary"))
	assert.NotContains(t, w.export(id, "shared"), "Mei")

	require.NoError(t, w.Conversations.Choose(protocol.Version{Conversation: id, Position: 1, Version: 3}))
	assert.Equal(t, "Mei's salary", w.summary(id).Title)
	assert.Equal(t, "A salary", must(w.Conversations.Fork(protocol.Fork{Conversation: id, Position: 1, Version: 4}))(t).Title)

	require.NoError(t, w.Conversations.Change(protocol.Change{ID: id, Title: new("Mine")}))
	assert.Equal(t, "Mine", edit("Something else"))
}
