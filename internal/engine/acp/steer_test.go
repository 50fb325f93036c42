package acp

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/timeline"
)

func TestSteeringReachesTheAgentOnceAndInOrder(t *testing.T) {
	for _, quirk := range []string{"", "late-steering", "failed-steering"} {
		t.Run(quirk, func(t *testing.T) {
			w := newWorld(t, "ACPTEST_QUIRKS=steers,"+quirk)
			w.steering = []string{"say one ;; listen", "say two"}
			r := w.ask("say Ready. ;; listen")
			assert.True(t, w.Steers(w.seat))
			assert.Equal(t, "Ready.onetwo", r.text())
			assert.Len(t, r.all(timeline.User), 3)
			assert.Equal(t, "I was told: say Ready. ;; listen\nsay one ;; listen\nsay two", w.ask("history").text())
		})
	}
}

func TestAgentThatDeclaresNoSteeringLeavesTheMessage(t *testing.T) {
	w := newWorld(t)
	w.steering = []string{"say one"}
	r := w.ask("say Ready. ;; wait 30")
	assert.False(t, w.Steers(w.seat))
	assert.Equal(t, []string{"say one"}, r.queue)
}

func TestTurnThatTheAgentBeganIsSteered(t *testing.T) {
	w := newWorld(t, "ACPTEST_QUIRKS=steers")
	w.ask("later say Ready.")
	w.steering = []string{"say one"}
	// The turn may end before it hears the message, which then waits for the next.
	if r := w.follow(); len(r.queue) == 0 {
		assert.Equal(t, "Ready.one", r.text())
	}
}

func TestSteeringThatATurnsEndCutOffGoesWithTheNextPrompt(t *testing.T) {
	for _, ending := range []string{"wait", "die", "fail no"} {
		t.Run(ending, func(t *testing.T) {
			w := newWorld(t, "ACPTEST_QUIRKS=steers,late-steering")
			w.steering = []string{"use tabs"}
			r := w.stopAt("say Ready. ;; listen ;; say Heard. ;; "+ending, func(item timeline.Item) bool { return ending == "wait" && item.Text == "Heard." })
			require.Error(t, r.err)
			w.restart()
			r = w.ask("history")
			assert.Contains(t, r.text(), "User, during the turn: use tabs")
			assert.Equal(t, []timeline.NoticeCode{timeline.Resumed}, r.notices())
			assert.Equal(t, 1, strings.Count(w.ask("history").text(), "use tabs"))
		})
	}
}

func TestCommandAsTheFirstMessageIsNotRetold(t *testing.T) {
	w := newWorld(t)
	w.ask("/review this")
	r := w.ask("history")
	assert.Equal(t, "I was told: /review this", r.text())
	assert.Empty(t, r.notices())

	w.replaceLast()
	w.ask("/review that")
	r = w.ask("history")
	assert.Contains(t, r.text(), "User: /review this")
	assert.NotContains(t, r.text(), "User: /review that")
	assert.Equal(t, []timeline.NoticeCode{timeline.Retold}, r.notices())
}

// add puts in a turn that the agent did not run.
func (w *world) add(turn timeline.Turn, items ...timeline.Item) {
	turn.ID, turn.Position, turn.Status = timeline.NewID(), len(w.turns)+1, timeline.Completed
	r := &record{turn: turn, items: map[int]timeline.Item{}}
	for seq, item := range items {
		r.items[seq] = item
	}
	w.turns = append(w.turns, r)
}

var delegated = timeline.Item{
	Kind: timeline.DelegationItem, Text: "Forty-two.", Call: &timeline.Call{Tool: "delegate", Arguments: `{"agent":"Ada"}`, State: timeline.CallDone},
}

func TestTranscriptHasSteeringDelegationsAndContinuations(t *testing.T) {
	w := newWorld(t)
	w.add(timeline.Turn{AgentName: "Lead"}, timeline.Item{Kind: timeline.User, Text: "Count."}, timeline.Item{Kind: timeline.User, Text: "Faster.", Via: timeline.Steering})
	w.add(timeline.Turn{AgentName: "Lead"}, timeline.Item{Kind: timeline.User, Via: timeline.Continuation}, delegated)
	assert.Contains(t, w.ask("history").text(), `User: Count.

User, during the turn: Faster.

[The turn had reached a limit, and was continued.]

[Lead used delegate: {"agent":"Ada"} (done)]
[Its answer: Forty-two.]`)
}

func TestTurnThatTheUserDelegatedIsToldOnceInTheSameSession(t *testing.T) {
	w := newWorld(t)
	for told := 1; told <= 2; told++ {
		w.add(timeline.Turn{Delegates: []string{"ada"}}, timeline.Item{Kind: timeline.User, Text: "Count."}, delegated)
		w.ask("/review this")
		assert.Empty(t, w.ask("hi").notices())
		history := w.ask("history").text()
		assert.Equal(t, told, strings.Count(history, "User, to other agents: Count.\n\n[The user used delegate"))
		assert.Equal(t, told, strings.Count(history, "/review this"))
	}
}

// fork moves the world to a fork at its last turn, and returns the way back.
func (w *world) fork(folder string) (back func(), err error) {
	seat, turns, last := w.seat, w.turns, w.turns[len(w.turns)-1]
	w.seat.Conversation, w.seat.Folder, w.turns = "fork", folder, append([]*record{}, turns[:len(turns)-1]...)
	w.add(last.turn, last.Items()...)
	err = w.Fork(w.t.Context(), engine.Point{Seat: seat, Turn: last.turn.ID}, engine.Point{Seat: w.seat, Turn: w.turns[len(turns)-1].turn.ID})
	return func() { w.seat, w.turns = seat, turns }, err
}

func TestForkCopiesTheSessionAndLeavesTheOriginal(t *testing.T) {
	for _, quirk := range []string{"", "late-replay", "restart"} {
		t.Run(quirk, func(t *testing.T) {
			w := newWorld(t, "ACPTEST_QUIRKS=forks,"+quirk)
			pid := w.ask("pid").text()
			back, err := w.fork(w.seat.Folder)
			require.NoError(t, err)
			if quirk == "restart" {
				w.restart()
			}
			r := w.ask("history ;; settings")
			assert.Equal(t, "I was told: pidmodel=small depth=low mode=default servers=", r.text())
			assert.NotContains(t, r.notices(), timeline.Retold)
			back()
			assert.Equal(t, "I was told: pid", w.ask("history").text())
			assert.Equal(t, quirk != "restart", pid == w.ask("pid").text())
		})
	}
}

func TestForkThatCannotBeACopyGetsTheTranscript(t *testing.T) {
	for _, why := range []string{"undeclared", "earlier turn", "other folder", "goal", "refused"} {
		t.Run(why, func(t *testing.T) {
			w := newWorld(t, "ACPTEST_QUIRKS=forks")
			folder := w.seat.Folder
			if why == "undeclared" {
				w.env = w.env[:1]
			}
			w.ask("say one")
			switch why {
			case "earlier turn":
				w.ask("say two")
				w.replaceLast()
			case "other folder":
				folder = t.TempDir()
			case "goal":
				w.ask("goal win")
			case "refused":
				w.env[0] = "ACPTEST_STATE=" + t.TempDir()
			}
			_, err := w.fork(folder)
			assert.Equal(t, why == "refused", fault.Is(err, fault.AgentFailed), err)
			r := w.ask("history")
			assert.Contains(t, r.text(), "User: say one")
			assert.NotContains(t, r.text(), "two")
			assert.Equal(t, []timeline.NoticeCode{timeline.Retold}, r.notices())
		})
	}
}
