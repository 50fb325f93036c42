package acp

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/timeline"
	"parley/internal/tool"
)

func TestAgentStartsInAModeThatAsks(t *testing.T) {
	for _, quirks := range []string{"", "old-settings"} {
		t.Run(quirks, func(t *testing.T) {
			w := newWorld(t, "ACPTEST_QUIRKS="+quirks)
			assert.Equal(t, "model=small depth=low mode=default servers=", w.ask("settings").text())
			w.seat.Choices.Settings = map[string]string{"model": "large", "mode": "auto"}
			assert.Contains(t, w.ask("settings").text(), "model=large depth=low mode=auto")
			w.seat.Choices.Settings = map[string]string{"mode": "gone"}
			r := w.ask("settings ;; mode auto")
			assert.Contains(t, r.text(), "model=small depth=low mode=default")
			assert.Equal(t, []timeline.NoticeCode{timeline.SettingRefused, timeline.SettingChanged}, r.notices())
			w.seat.Choices.Settings = nil
			assert.Contains(t, w.ask("settings").text(), "mode=default")
			w.restart()
			assert.Contains(t, w.ask("settings").text(), "mode=default")
		})
	}
}

func TestAgentThatWillNotAskDoesNotRun(t *testing.T) {
	w := newWorld(t, "ACPTEST_QUIRKS=stuck-mode")
	w.ask("edit a.txt x").fault(fault.AgentFailed)
	assert.NoFileExists(t, filepath.Join(w.seat.Folder, "a.txt"))
}

func TestBrokenAgentGivesItsFaultAndTheNextMessageResumes(t *testing.T) {
	for step, code := range map[string]fault.Code{"die": fault.AgentDied, "rubbish ;; wait": fault.AgentGarbled, "burst 500": fault.AgentFlooded, "hang": fault.AgentSilent} {
		t.Run(step, func(t *testing.T) {
			w := newWorld(t)
			if w.limits.updates = 100; step == "hang" {
				w.limits.silence = 200 * time.Millisecond
			}
			w.ask(step).fault(code)
			w.limits.silence = time.Minute
			r := w.ask("history")
			assert.Equal(t, "I was told: "+step, r.text())
			assert.Equal(t, []timeline.NoticeCode{timeline.Resumed}, r.notices())
		})
	}
}

func TestDeathShowsStatusAndMaskedErrorOutput(t *testing.T) {
	r := newWorld(t, "TOKEN=hunter2-hunter2").ask("say last words ;; die no luck with hunter2-hunter2")
	assert.Equal(t, map[string]string{"name": "Scripted", "status": "3", "detail": "no luck with •••"}, r.fault(fault.AgentDied))
	assert.Equal(t, "last words", r.only(timeline.Assistant).Text)
}

func TestAgentThatHangsAtTheStartOrAfterAStopIsEnded(t *testing.T) {
	w := newWorld(t)
	w.limits.cancel = 10 * time.Millisecond
	r := w.stopAt(`say a ;; send {"sessionUpdate":"tool_call","toolCallId":"1"} ;; hang`, func(item timeline.Item) bool { return item.Call != nil })
	require.ErrorIs(t, r.err, engine.ErrStopped)
	assert.Equal(t, timeline.CallEnded, r.only(timeline.Tool).Call.State)

	w.restart()
	w.env, w.limits.answer = []string{"ACPTEST_QUIRKS=mute"}, 10*time.Millisecond
	w.ask("hi").fault(fault.AgentSilent)
	w.seat.Agent.Agent.Coding.Command = []string{"no-such-agent"}
	w.ask("hi").fault(fault.AgentMissing)
}

func TestReplayOfALoadedOrResumedSessionIsDropped(t *testing.T) {
	for _, quirks := range []string{"late-replay", "terse", "resumes"} {
		t.Run(quirks, func(t *testing.T) {
			w := newWorld(t, "ACPTEST_QUIRKS="+quirks)
			w.ask("say one")
			session := w.heldBy(w.seat.Conversation).kept.ID
			w.restart()
			assert.Equal(t, "two", w.ask("say two").text())
			assert.Equal(t, session, w.heldBy(w.seat.Conversation).kept.ID)
		})
	}
}

func TestReplacedMessageIsForgotten(t *testing.T) {
	w := newWorld(t)
	w.seat.Agent.Project.Instructions = "Use tabs."
	w.ask("say zero")
	w.replaceLast()
	assert.Empty(t, w.ask("edit a.txt x").notices())
	w.ask("say regretted")
	w.replaceLast()
	r := w.ask("history")
	assert.Equal(t, []timeline.NoticeCode{timeline.Retold}, r.notices())
	for _, part := range []string{"Use tabs.", "User: edit a.txt x", "changed a.txt (+1 -0)", "Scripted: Edited."} {
		assert.Contains(t, r.text(), part)
	}
	assert.NotContains(t, r.text(), "regretted")
	assert.NotContains(t, r.text(), "zero")
	assert.Equal(t, 1, strings.Count(w.ask("history").text(), "Use tabs."))
}

func TestLostSessionGetsTheNewestOfTheTranscript(t *testing.T) {
	w := newWorld(t)
	for _, word := range strings.Fields("oldest b c d newest") {
		w.ask("say " + word + strings.Repeat(".", maxRetold))
	}
	w.env = []string{"ACPTEST_STATE=" + t.TempDir()}
	r := w.ask("history")
	assert.Equal(t, "2", r.only(timeline.Notice).Values["turns"])
	assert.Contains(t, r.text(), "newest")
	assert.NotContains(t, r.text(), "oldest")
}

func TestAgentsOwnCommandGoesUnchanged(t *testing.T) {
	w := newWorld(t)
	w.seat.Agent.Agent.Instructions = "Use tabs."
	assert.Equal(t, "You said: /review $tidyI was told: ", w.ask("/review $tidy\nhistory").text())
	r := w.ask("$tidy\nhistory")
	assert.Contains(t, r.text(), "You said: be tidy")
	assert.Contains(t, r.text(), "Use tabs.")
}

func TestFirstTurnAdoptsTheSpareSession(t *testing.T) {
	w := newWorld(t)
	w.servers = []tool.ServerDraft{{Name: "a", Command: []string{"a"}}, {Name: "b", URL: "http://127.0.0.1"}, {Name: "c", Transport: tool.SSE}}
	seat := w.seat
	seat.Conversation = ""
	controls, err := w.Controls(t.Context(), seat)
	require.NoError(t, err)
	require.Nil(t, controls.Fault)
	assert.Equal(t, "default", controls.Settings[2].Value)
	spare := w.spares[0]
	r := w.ask("settings")
	assert.Same(t, spare, w.heldBy("c"))
	assert.Contains(t, r.text(), "servers=a,b")
	assert.Equal(t, "c", r.only(timeline.Notice).Values["name"])

	for _, seat.Folder = range []string{"", t.TempDir(), t.TempDir()} {
		_, err = w.Controls(t.Context(), seat)
		require.NoError(t, err)
	}
	w.Engine.mu.Lock()
	defer w.Engine.mu.Unlock()
	assert.Len(t, w.spares, maxSpares)
}

func TestSignInUsesTheAgentsMethods(t *testing.T) {
	w := newWorld(t, "ACPTEST_SIGN_IN="+filepath.Join(t.TempDir(), "proof"))
	w.ask("hi").fault(fault.AgentSignIn)
	controls, err := w.Controls(t.Context(), w.seat)
	require.NoError(t, err)
	assert.Equal(t, fault.AgentSignIn, controls.Fault.Code)
	assert.Equal(t, append(w.seat.Agent.Agent.Coding.Command, "login"), controls.SignIn[1].Terminal)
	require.NoError(t, w.SignIn(t.Context(), w.seat, "browser"))
	w.replaceLast()
	assert.Equal(t, "You said: hi", w.ask("hi").text())
}

func TestIdleOrReleasedAgentEnds(t *testing.T) {
	w := newWorld(t)
	w.ask("goal Finish")
	s := w.heldBy("c")
	s.endIfIdle()
	require.NoError(t, s.life.Err(), "its goal is active")
	w.Release("c")
	<-s.done

	w.replaceLast()
	w.ask("say hi")
	s = w.heldBy("c")
	s.endIfIdle()
	<-s.done
}

func TestGoalIsSteeredAndRunsTurnsOfItsOwn(t *testing.T) {
	w := newWorld(t)
	goal := w.ask("/goal Finish ;; later say more").only(timeline.GoalItem).Goal
	assert.Equal(t, timeline.Goal{Phase: "active", Objective: "Finish", Seconds: 3, Tokens: 1200, Actions: []timeline.GoalAction{"set", "pause", "resume", "clear"}}, *goal)
	assert.Equal(t, "more", w.follow().text())

	require.NoError(t, w.SteerGoal(t.Context(), w.seat, timeline.PauseGoal, ""))
	paused := (<-w.notes).Goal
	assert.Equal(t, timeline.GoalPaused, paused.Phase)
	assert.Equal(t, 2, paused.Turns)

	w.restart()
	require.NoError(t, w.SteerGoal(t.Context(), w.seat, timeline.SetGoal, "Other"))
	assert.Equal(t, "Other", (<-w.notes).Goal.Objective)
	assert.Equal(t, "Working on Other.", w.follow().text())

	w.replaceLast()
	assert.Equal(t, timeline.GoalCleared, w.ask("say anew").only(timeline.GoalItem).Goal.Phase, "a new session has no goal")
}
