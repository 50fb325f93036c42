//go:build unix

package tmuxtest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
)

func TestQueueStopAndSteer(t *testing.T) {
	u := newUser(t, echo)
	u.addCoder("--env", "ACPTEST_QUIRKS=steers")
	s := u.tui()
	s.enter("stall")
	s.see("Echo: stall")
	id := u.awaitStatus("stall", timeline.Running).ID
	s.enter("apples")
	s.enter("beans")
	s.see("Queued (2)")
	u.send(protocol.Send{Conversation: id, Text: "cherries"})
	s.see("Queued (3)")
	s.press("C-q")
	s.see("▌ apples", "cherries")
	s.press("d")
	s.see("▌ beans", "NOT apples")
	s.press("J")
	s.match(`cherries\s+▌ beans`)
	s.press("e")
	s.enter(" on toast")
	s.match(`cherries\s+beans on toast`)
	s.press("Escape")
	s.see("Queued (2)")

	s.press("Escape")
	s.see("Press Esc again")
	s.press("Escape")
	s.see("Stopped", "Echo: stall", "waiting for you")
	s.press("C-q", "r")
	s.see("The queue is empty.")
	s.press("Escape")
	s.match(`(?s)Echo: cherries.*Echo: beans on toast`)

	s.press("C-n")
	s.pick("M-a", "Coder")
	s.enter("say Ready. ;; listen")
	s.see("   Ready.")
	s.write("turn left")
	s.press("C-s")
	s.see("Steered the running turn", "You said: turn left")
}

func TestRetryForkRenameAndArchive(t *testing.T) {
	u := newUser(t, echo)
	s := u.tui()
	s.enter("first")
	s.see("Echo: first", "NOT Working…")
	original := u.awaitStatus("first", timeline.Completed)
	s.press("C-r")
	s.see("‹ 2/2 ›")
	assert.Len(t, u.model.Requests(), 2)
	s.press("M-,")
	s.see("‹ 1/2 ›")

	s.enter("/fork")
	s.see("This is the fork.", "Echo: first")
	s.press("F2", "C-u")
	s.enter("Second thoughts")
	s.see("Parley  Second thoughts")
	s.enter("/archive")
	s.see("Second thoughts · archived")
	fork := u.await("the fork", func(c timeline.Conversation) bool { return c.Archived })
	assert.Equal(t, []string{"Second thoughts", original.ID}, []string{fork.Title, fork.ForkOf})
	s.press("C-l")
	s.match(`▌ +first`)
	s.press("Tab")
	s.match(`(?s)Archived conversations.*▌ +Second thoughts`)
}

func TestTCancelsTheCountdown(t *testing.T) {
	u := newUser(t, func(e *providertest.Exchange) {
		e.Text("Half of it")
		e.Truncate()
	})
	s := u.tui()
	s.pick("M-o", "Task")
	s.enter("long job")
	s.see("Continues by itself in")
	s.press("t")
	s.see("NOT Continues by itself", emptyComposer)
	c, err := u.other.Conversations.Get(protocol.ID{ID: u.awaitStatus("long job", timeline.Completed).ID})
	require.NoError(t, err)
	assert.Zero(t, c.ContinueAt)
	assert.Len(t, u.model.Requests(), 1)
}

func TestTwoEscapesThatArriveTogetherStop(t *testing.T) {
	s := newUser(t, echo).tui()
	s.enter("stall")
	s.see("Echo: stall")
	s.press("Escape", "Escape")
	s.see("Stopped")
}
