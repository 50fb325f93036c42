//go:build unix

package tmuxtest

import (
	"syscall"
	"testing"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/client"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

func TestClientsFollowEachOtherAndLeavingEndsNoWork(t *testing.T) {
	reply, goOn := pausing("Begun", " and finished.")
	u := newUser(t, reply)
	here := u.terminal()
	here.start("sh", "-c", `"$0" tui; echo "Left with $?."; exec cat`, program)
	here.enter("work")
	id := u.awaitStatus("work", timeline.Running).ID
	there := u.tui("--in", id)
	there.see("┃ work", "Begun")
	there.enter("/rename Named there")
	here.see("Parley  Named there")
	require.NoError(t, u.other.Conversations.Change(protocol.Change{ID: id, Title: new("Named in the window")}))
	here.see("Parley  Named in the window")
	there.see("Parley  Named in the window")

	// The key follows the text at once, before a draft is saved in passing.
	here.press("half a thought", "C-c")
	here.see("Left with 0.", "parley tui --in "+id)
	assert.Equal(t, "00", here.fact("#{alternate_on}#{mouse_any_flag}"), "the terminal is as it was")
	goOn()
	there.see("Begun and finished.", "NOT Working…")
	here.start(program, "tui", "--in", id)
	here.see("Begun and finished.", "› half a thought")

	require.NoError(t, u.other.Conversations.Delete(protocol.ID{ID: id}))
	here.see("New conversation", "› half a thought")
}

func TestSaysThatTheRuntimeIsGoneAndReconnects(t *testing.T) {
	u := newUser(t, echo)
	s := u.tui()
	s.enter("stall")
	s.see("Echo: stall")
	s.write("kept")
	s.see("› kept")
	hello, err := u.other.System.Hello()
	require.NoError(t, err)
	// No client starts a runtime while another has the turn to, so the notice stays until it has been seen.
	turn := flock.New(u.folders.Lock("start"))
	require.NoError(t, turn.Lock())
	defer turn.Close()
	require.NoError(t, syscall.Kill(hello.PID, syscall.SIGKILL))
	s.see("Reconnecting…")
	require.NoError(t, turn.Unlock())
	s.see("Interrupted: Parley ended", "› kept", "NOT Reconnecting…")
	s.press("Enter")
	s.see("┃ kept", emptyComposer)
	u.awaitStatus("stall", timeline.Completed)

	u.run("quit")
	s.see("Parley's runtime has quit.")
	s.write("again")
	s.see("› again")
	assert.False(t, client.Running(u.folders), "a runtime that was told to quit stays away")
	s.press("Enter")
	s.see("› again", "NOT has quit", "NOT Reconnecting…")
	s.press("Enter")
	s.see("Echo: again", "NOT Working…")

	u.run("quit")
	s.see("Parley's runtime has quit.")
	u.run("list")
	s.see("Echo: again", "NOT has quit")
}
