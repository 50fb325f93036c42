package acp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/timeline"
)

func TestUpdatesBecomeItemsInOrder(t *testing.T) {
	w := newWorld(t)
	r := w.ask("think hm\nsay a\nbanner\nsay b\nplan One|Two|Three\nimage\nsend {\"sessionUpdate\":\"unheard_of\"}\nsay c\nusage\nstop max_tokens")
	var kinds []timeline.Kind
	for _, item := range r.Items() {
		kinds = append(kinds, item.Kind)
	}
	assert.Equal(t, []timeline.Kind{"user", "reasoning", "assistant", "plan", "assistant", "assistant", "notice"}, kinds)
	assert.Equal(t, "abc", r.text())
	assert.Equal(t, []timeline.Step{{Text: "One", State: "completed"}, {Text: "Two", State: "in_progress"}, {Text: "Three", State: "pending"}}, r.only(timeline.Plan).Steps)
	assert.Equal(t, "image/png", r.kept[0].MIME)
	assert.Equal(t, &timeline.Fill{Used: 25_000, Size: 100_000}, r.turn.Fill)
	assert.Equal(t, "Small", r.turn.ModelName)
	assert.Equal(t, timeline.Usage{Input: 120, Output: 12, Cost: new(0.01)}, r.turn.Usage)
	assert.InDelta(t, 0.01, *w.ask("usage").turn.Usage.Cost, 1e-9, "the rise in the session's cost")
}

func TestBurstArrivesWholeAndInOrder(t *testing.T) {
	var want strings.Builder
	for i := range 5000 {
		fmt.Fprint(&want, i, " ")
	}
	assert.Equal(t, want.String(), newWorld(t).ask("burst 5000").text())
}

func TestCommandShowsOutputAndExitStatus(t *testing.T) {
	w := newWorld(t)
	item := w.ask("run false").only(timeline.Tool)
	assert.Equal(t, "$ false\ndone\n", item.Text)
	assert.Equal(t, timeline.CallFailed, item.Call.State)
	assert.Equal(t, timeline.Effect{
		Kind: timeline.Executes, Summary: "false", Reason: "The script says to run it.", Command: "false", Folder: w.seat.Folder, Exit: new(1), Events: 3,
	}, *item.Call.Effect)

	item = w.ask("run yes").only(timeline.Tool)
	assert.Len(t, item.Text, maxShown)
	assert.Greater(t, item.Call.Whole.Size, 200<<10)
}

func TestEditAsksAndShowsItsDiff(t *testing.T) {
	w := newWorld(t)
	r := w.ask(`edit a.txt one\n`)
	call := r.only(timeline.Tool)
	assert.Equal(t, call.Seq, r.only(timeline.Approval).Card.Call)
	assert.Equal(t, timeline.CallDone, call.Call.State)
	assert.True(t, call.Call.Effect.Diffs[0].Created)
	assert.Equal(t, "a.txt", call.Call.Effect.Diffs[0].Path)

	w.answer = answering(timeline.Denied)
	r = w.ask(`edit a.txt two\n`)
	assert.Equal(t, "Denied.", r.text())
	assert.Equal(t, timeline.CallDenied, r.only(timeline.Tool).Call.State)
	assert.Contains(t, r.only(timeline.Tool).Call.Effect.Diffs[0].Patch, "-one\n+two\n")
}

func TestStandingPermissionStopsAtGitAndTheWorkspace(t *testing.T) {
	w := newWorld(t)
	w.allowed, w.answer = true, answering(timeline.Denied)
	r := w.ask("edit a.txt x")
	assert.Equal(t, "Edited.", r.text())
	assert.Empty(t, r.all(timeline.Approval))
	for _, step := range []string{"edit .git/config x", "edit " + filepath.Join(t.TempDir(), "b") + " x", "write .git/config x"} {
		r = w.ask(step)
		assert.True(t, r.only(timeline.Tool).Call.Effect.Guarded, step)
		assert.Equal(t, timeline.CallDenied, r.only(timeline.Tool).Call.State, step)
	}
}

func TestFileRequestsStayInTheWorkspaceAndWritesAsk(t *testing.T) {
	w := newWorld(t)
	outside := filepath.Join(t.TempDir(), "outside")
	require.NoError(t, os.WriteFile(outside, []byte("private"), 0o600))
	assert.Contains(t, w.ask("read "+outside).text(), "Error: ")
	assert.Contains(t, w.ask("write "+outside+" x").text(), "Error: ")

	r := w.ask("write a.txt hello ;; read a.txt")
	assert.Equal(t, "Written.hello", r.text())
	r.only(timeline.Approval)
	w.answer = answering(timeline.Denied)
	assert.Equal(t, "Error: The user did not allow the write.hello", w.ask("write a.txt bye ;; read a.txt").text())
}

func TestFormsAreAnsweredOrCancelled(t *testing.T) {
	w := newWorld(t)
	w.answer = func(card timeline.Item) timeline.Item {
		card.Card.Form.Values = map[string][]string{"name": {"Ann"}, "age": {"7"}}
		return card.Answered(timeline.Allowed)
	}
	assert.Equal(t, `accept {"age":7,"name":"Ann"}`, w.ask("form").text())
	w.answer = answering(timeline.Denied)
	assert.Equal(t, "cancel", w.ask("form").text())
}

func TestStopEndsTheCallAndKeepsTheAgent(t *testing.T) {
	w := newWorld(t)
	pid := w.ask("pid").text()
	r := w.stopAt("run sleep 100", func(item timeline.Item) bool { return item.Text == "$ sleep 100\n" })
	require.ErrorIs(t, r.err, engine.ErrStopped)
	assert.Equal(t, timeline.CallEnded, r.only(timeline.Tool).Call.State)

	w.answer = answering(timeline.Unanswered)
	r = w.stopAt("edit a.txt x", func(item timeline.Item) bool { return item.Kind == timeline.Approval })
	require.ErrorIs(t, r.err, engine.ErrStopped)
	assert.Equal(t, timeline.CallCancelled, r.only(timeline.Tool).Call.State)
	assert.NoFileExists(t, filepath.Join(w.seat.Folder, "a.txt"))
	assert.Equal(t, pid, w.ask("pid").text())
}

func TestCallWithNoOutcomeIsUnknown(t *testing.T) {
	r := newWorld(t).ask(`send {"sessionUpdate":"tool_call","toolCallId":"1","title":"Look it up","rawInput":{"env":{"API_KEY":"sk-12345678"}}}`)
	call := r.only(timeline.Tool).Call
	assert.Equal(t, timeline.CallUnknown, call.State)
	assert.NotContains(t, call.Arguments, "sk-12345678")
}

func TestAttachmentsGoAsTheAgentAllows(t *testing.T) {
	for quirks, want := range map[string][]timeline.NoticeCode{"": {timeline.FilesInPart}, "blind": {timeline.FilesInPart, timeline.PicturesUnseen}} {
		t.Run(quirks, func(t *testing.T) {
			w := newWorld(t, "ACPTEST_QUIRKS="+quirks)
			long := strings.Repeat("字", allText)
			require.NoError(t, os.WriteFile(filepath.Join(w.parts, timeline.TextPart), []byte(long), 0o600))
			require.NoError(t, os.WriteFile(filepath.Join(w.parts, "picture-1"), []byte("png"), 0o600))
			require.NoError(t, os.WriteFile(filepath.Join(w.seat.Folder, "a b.go"), nil, 0o600))
			r := w.run(engine.Job{Message: "history\n@\"a b.go\" @missing", Attachments: []timeline.Attachment{
				{Name: "long.txt", Content: timeline.Content{TextSize: len(long)}},
				{Name: "photo.png", Content: timeline.Content{Format: timeline.PictureFormat, TextSize: 11, Pictures: []timeline.Picture{{Part: "picture-1", MIME: "image/png"}}}},
			}}, nil)
			assert.Equal(t, want, r.notices())
			assert.Equal(t, quirks == "", strings.Contains(r.text(), "<image image/png>"))
			assert.Equal(t, 2, strings.Count(r.text(), "<resource_link file:///"))
			assert.Less(t, len(r.text()), 2*startOfText)
		})
	}
}

func TestAgentsErrorFailsOnlyTheTurn(t *testing.T) {
	w := newWorld(t, "TOKEN=hunter2-hunter2")
	assert.Equal(t, "bad key •••", w.ask("fail bad key hunter2-hunter2").fault(fault.AgentFailed)["detail"])
	assert.Empty(t, w.ask("say hi").notices())
}
