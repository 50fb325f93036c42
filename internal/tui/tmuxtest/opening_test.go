//go:build unix

package tmuxtest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
	"parley/internal/timeline"
)

func TestOpensOnANewConversationForTheFolder(t *testing.T) {
	u := newUser(t, echo)
	s := u.terminal()
	s.start(program) // bare, with no display
	s.see("New conversation", "~/work")
	s.enter("here")
	s.see("Echo: here")
	assert.Equal(t, u.work, u.awaitStatus("here", timeline.Completed).Workspace.Path)

	// An agent reads its folder unasked, so the home folder is never taken for granted.
	s.start("sh", "-c", `cd && exec "$0" tui`, program)
	s.see("New conversation", "NOT Echo", "NOT ~")
	s.enter("at home")
	assert.Empty(t, u.awaitStatus("at home", timeline.Completed).Workspace.Path)
}

func TestListShowsStatesAndSearchesMessages(t *testing.T) {
	u := newUser(t, echo)
	u.send(protocol.Send{Text: "Recipes"})
	id := u.awaitStatus("Recipes", timeline.Completed).ID
	s := u.tui()
	s.press("C-l")
	s.match(`● Recipes +1 unread`)
	u.send(protocol.Send{Text: "a long stall"})
	s.match(`◐ a long stall +running`)

	u.send(protocol.Send{Conversation: id, Text: "saffron rice"})
	u.send(protocol.Send{Conversation: id, Text: strings.Repeat("filler\n\n", 40) + "finis"})
	u.awaitReply(id, "finis")
	u.eventually("the index", func() bool {
		found, _ := u.other.Search.Query(protocol.Query{Text: "saffron"})
		return len(found.Hits) > 0
	})
	s.write("saffron")
	s.see("» Recipes", "saffron rice", "NOT a long stall")
	s.press("Enter")
	s.see("Echo: saffron rice", "More below", "NOT finis")
	s.press("Escape")
	s.see("finis", "NOT saffron")
	u.await("the mark to go", func(c timeline.Conversation) bool { return c.ID == id && c.Unread == 0 })
}

func TestOlderHistoryPagesIn(t *testing.T) {
	u := newUser(t, echo)
	u.addCoder()
	id := u.send(protocol.Send{Agent: "Coder", Text: "say Long ago."})
	u.send(protocol.Send{Conversation: id, Text: "calls 150"})
	u.send(protocol.Send{Conversation: id, Text: "say Today."})
	u.awaitReply(id, "Today.")
	require.NoError(t, u.other.Events.Subscribe())
	snapshot, err := u.other.Conversations.Watch(protocol.ID{ID: id})
	require.NoError(t, err)
	require.True(t, snapshot.Page.HasEarlier, "the history must be longer than a page")

	s := u.tui("--in", id)
	s.see("  Today.", "NOT ┃ say Long ago.")
	s.until("the first message", func(shown string) bool {
		s.press("PageUp")
		return strings.Contains(shown, "┃ say Long ago.")
	})
	s.press("Escape")
	s.see("  Today.", "NOT More below")
}
