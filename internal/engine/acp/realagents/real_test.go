//go:build realagents

package realagents

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
	"parley/internal/timeline"
)

func TestAgents(t *testing.T) {
	for _, a := range agents {
		t.Run(a.name, func(t *testing.T) {
			w := newWorld(t, a)
			first := w.send(t, nil)
			require.Equal(t, []string{answer}, w.end(t, timeline.Completed).said())
			t.Run("edit", func(t *testing.T) { editAsks(t, w, a) })
			t.Run("command", func(t *testing.T) { commandAsks(t, w, a) })
			t.Run("cancel", func(t *testing.T) { stopEndsCardAndCommand(t, w, a) })
			t.Run("form", func(t *testing.T) { formReachesTheModel(t, w, a) })
			t.Run("attachments", func(t *testing.T) { attachmentsReachTheModel(t, w) })
			t.Run("mcp", func(t *testing.T) { assert.True(t, w.notesListed.Load()) })
			t.Run("resume", func(t *testing.T) {
				w.stop()
				w.start(t)
				w.send(t, nil)
				if said := w.end(t, timeline.Completed).said(); !a.forgets {
					assert.Equal(t, []string{string(timeline.Resumed), answer}, said)
				}
				assert.True(t, strings.Contains(w.model.seen(), first), "the model has the first message")
				w.send(t, a.write(filepath.Join(w.folder, "denied.txt"), "no"))
				w.decide(t, protocol.Decision{})
				assert.Equal(t, timeline.CallDenied, w.end(t, timeline.Completed).call(t).Call.State)
				assert.NoFileExists(t, filepath.Join(w.folder, "denied.txt"))
			})
			t.Run("goal", func(t *testing.T) { goalIsSetAndCleared(t, w, a) })
		})
	}
}

func editAsks(t *testing.T, w *world, a realAgent) {
	path := filepath.Join(w.folder, "hello.txt")
	w.send(t, a.write(path, "hello"))
	_, waiting := w.card(t)
	effect := waiting.call(t).Call.Effect
	assert.Equal(t, []timeline.Diff{{Path: "hello.txt", Patch: "@@ -0,0 +1 @@\n+hello\n", Added: 1, Created: true}}, effect.Diffs)
	assert.False(t, effect.Guarded)
	assert.NoFileExists(t, path)
	w.decide(t, protocol.Decision{Allow: true})
	done := w.end(t, timeline.Completed)
	assert.Equal(t, timeline.CallDone, done.call(t).Call.State)
	assert.Equal(t, 1, done.Changed)
	written, _ := os.ReadFile(path)
	assert.Equal(t, "hello\n", string(written))
}

func commandAsks(t *testing.T, w *world, a realAgent) {
	w.send(t, a.shell("touch made.txt && echo made-it"))
	w.decide(t, protocol.Decision{Allow: true})
	assert.Equal(t, timeline.CallDone, w.end(t, timeline.Completed).call(t).Call.State)
	assert.FileExists(t, filepath.Join(w.folder, "made.txt"))
}

func stopEndsCardAndCommand(t *testing.T, w *world, a realAgent) {
	w.send(t, a.shell("touch never.txt"))
	w.card(t)
	require.NoError(t, w.Conversations.Stop(protocol.ID{ID: w.conversation}))
	assert.Equal(t, timeline.CallCancelled, w.end(t, timeline.Stopped).call(t).Call.State)
	assert.NoFileExists(t, filepath.Join(w.folder, "never.txt"))

	w.send(t, a.shell("echo $$ > pid && sleep 600"))
	w.decide(t, protocol.Decision{Allow: true})
	var pid int
	w.until(t, func(turn) bool {
		text, _ := os.ReadFile(filepath.Join(w.folder, "pid"))
		pid, _ = strconv.Atoi(strings.TrimSpace(string(text)))
		return pid > 0
	})
	require.NoError(t, w.Conversations.Stop(protocol.ID{ID: w.conversation}))
	assert.Equal(t, timeline.CallEnded, w.end(t, timeline.Stopped).call(t).Call.State)
	assert.Eventually(t, func() bool { return syscall.Kill(pid, 0) != nil }, 10*time.Second, 20*time.Millisecond, "the command ends")
}

func formReachesTheModel(t *testing.T, w *world, a realAgent) {
	if a.question == nil {
		t.Skip("it has no forms")
	}
	w.send(t, a.question)
	card, _ := w.card(t)
	w.decide(t, protocol.Decision{Allow: true, Values: map[string][]string{card.Card.Form.Fields[0].Name: {"Azure"}}})
	result := w.end(t, timeline.Completed).call(t).Text
	assert.Contains(t, result, "Azure")
	assert.NotContains(t, result, "Crimson")
}

func goalIsSetAndCleared(t *testing.T, w *world, a realAgent) {
	if !a.goals {
		t.Skip("it has no goals")
	}
	goal := func() *timeline.Goal {
		c, err := w.Conversations.Get(protocol.ID{ID: w.conversation})
		require.NoError(t, err)
		return c.Goal
	}
	w.sendAs(t, protocol.Send{Text: "/goal Begin"}, nil)
	w.until(t, func(now turn) bool { return goal() != nil && (now.Status.Ended() || now.items[0].Text == "") })
	require.NoError(t, w.Coding.SteerGoal(protocol.GoalChange{Conversation: w.conversation, Action: timeline.SetGoal, Objective: "Finish"}))
	w.until(t, func(now turn) bool {
		return goal().Objective == "Finish" && now.items[0].Text == "" && len(now.said()) > 0
	})
	if slices.Contains(goal().Actions, timeline.PauseGoal) {
		require.NoError(t, w.Coding.SteerGoal(protocol.GoalChange{Conversation: w.conversation, Action: timeline.PauseGoal}))
		w.until(t, func(now turn) bool { return goal().Phase == timeline.GoalPaused && now.Status.Ended() })
	}
	require.NoError(t, w.Coding.SteerGoal(protocol.GoalChange{Conversation: w.conversation, Action: timeline.ClearGoal}))
	w.until(t, func(now turn) bool { return goal() == nil && now.Status.Ended() })
}

func TestUsersOwnRulesHold(t *testing.T) {
	t.Run("opencode", func(t *testing.T) {
		a := openCode(`{"bash": {"touch denied*": "deny", "touch allowed*": "allow"}}`)
		w := newWorld(t, a)
		w.send(t, a.shell("touch denied.txt"))
		assert.Equal(t, timeline.CallFailed, w.end(t, timeline.Completed).call(t).Call.State)
		w.send(t, a.shell("touch allowed.txt"))
		assert.Equal(t, timeline.CallDone, w.end(t, timeline.Completed).call(t).Call.State)
		w.send(t, a.shell("touch other.txt"))
		w.decide(t, protocol.Decision{})
		w.end(t, timeline.Completed)

		path := filepath.Join(w.folder, "a.txt")
		choose := func(id, value string) {
			w.sendAs(t, protocol.Send{Text: "With " + value, Choices: &timeline.Choices{Settings: map[string]string{id: value}}}, a.write(path, "a"))
			w.end(t, timeline.Completed)
		}
		choose("mode", "plan")
		assert.NoFileExists(t, path)
		w.conversation = ""
		choose("parley-approvals", "own")
		assert.FileExists(t, path)
	})
}
