package runtime

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
	"parley/internal/workspace/workspacetest"
)

// foreign says, for each file that restoring to before a turn would change, whether it starts unticked.
func (s *studio) foreign(id string, turn timeline.Turn) map[string]bool {
	files := map[string]bool{}
	for _, file := range must(s.Changes.Preview(protocol.Restore{Scope: protocol.Scope{Conversation: id, Turn: turn.ID}, Target: turn.Before}))(s.t).Files {
		files[file.Diff.Path] = file.Foreign
	}
	return files
}

// busy begins a turn that goes on until it is stopped, and returns once its script has run.
func (s *studio) busy(place timeline.Place, script string) string {
	id := must(s.Conversations.Send(protocol.Send{Agent: "coder", Where: s.in(place), Choices: unasked, Text: script + " ;; run sleep"}))(s.t).Conversation.ID
	s.eventually(id, func() bool {
		call := lastItem(s.page(id)).Call
		return call != nil && call.Effect.Command == "sleep"
	})
	return id
}

func (s *studio) byHand(name string) {
	workspacetest.Write(s.t, s.folder, map[string]string{name: "by hand"})
}

func TestChangesAreRefusedWhileATurnRuns(t *testing.T) {
	s := newStudio(t)
	id := s.codeUnasked(timeline.Local, "edit a.txt two")
	restore := protocol.Restore{Scope: protocol.Scope{Conversation: id}, Target: lastTurn(s.page(id)).Before, Paths: []string{"a.txt"}}
	restore.Now = must(s.Changes.Preview(restore))(t).Now
	s.busy(timeline.Local, "say here")
	assert.True(t, fault.Is(s.Changes.Restore(restore), fault.FolderBusy))

	which := protocol.WorktreeOf{Project: s.project.ID, Branch: s.summary(s.busy(timeline.Worktree, "say here")).Workspace.Branch}
	assert.True(t, fault.Is(s.Workspaces.Remove(which), fault.FolderBusy))
	assert.True(t, fault.Is(s.Workspaces.Merge(protocol.Merging{Worktree: which}), fault.FolderBusy))
}

func TestWhatChangesWhileACardWaitsIsNotTheTurns(t *testing.T) {
	for name, send := range map[string]protocol.Send{
		"live":   {Agent: "coder", Text: "edit a.txt two ;; edit b.txt new"},
		"stored": {Agent: "worker", Text: `write_file {"path":"a.txt","content":"two"};write_file {"path":"b.txt","content":"new"}`},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStudio(t)
			send.Where = s.in(timeline.Local)
			id := s.say(send)
			s.byHand("mine.txt")
			s.decide(protocol.Decision{Allow: true})
			s.byHand("a.txt")
			turn := lastTurn(s.decide(protocol.Decision{Allow: true}))
			assert.Equal(t, map[string]bool{"mine.txt": true, "a.txt": true, "b.txt": false}, s.foreign(id, turn))
			assert.Equal(t, 2, turn.Changed)
			assert.Equal(t, []string{"a.txt", "mine.txt"}, must(s.Changes.List(protocol.Scope{Conversation: id, Turn: turn.ID}))(t).Foreign)
		})
	}
}

func TestWhatAnotherConversationChangesMeanwhileIsNotTheTurns(t *testing.T) {
	s := newStudio(t)
	first := s.busy(timeline.Local, "edit first.txt x ;; edit both.txt x")
	second := s.busy(timeline.Local, "edit second.txt y ;; edit both.txt y")
	s.byHand("unnamed.txt")
	require.NoError(t, s.Conversations.Stop(protocol.ID{ID: second}))
	s.byHand("afterwards.txt") // as a command of the first would
	require.NoError(t, s.Conversations.Stop(protocol.ID{ID: first}))

	assert.Equal(t, map[string]bool{"first.txt": false, "afterwards.txt": false, "both.txt": true, "second.txt": true, "unnamed.txt": true},
		s.foreign(first, lastTurn(s.page(first))))
	assert.Equal(t, map[string]bool{"second.txt": false, "afterwards.txt": true, "both.txt": true, "unnamed.txt": true},
		s.foreign(second, lastTurn(s.page(second))))
}

func TestDelegatedWorkIsTheTurnsOwnButNotItsWaits(t *testing.T) {
	for name, task := range map[string]string{"coder": "edit b.txt new", "worker": `write_file {"path":"b.txt","content":"new"}`} {
		t.Run(name, func(t *testing.T) {
			s := newStudio(t)
			id := must(s.Conversations.Send(protocol.Send{Where: s.in(timeline.Local), Delegates: []string{name}, Text: task}))(t).Conversation.ID
			for len(s.cards()) == 0 {
				s.until(func(protocol.Event) bool { return true })
			}
			s.settle(s.cards()[0].Conversation)
			s.byHand("mine.txt")
			s.decide(protocol.Decision{Allow: true})
			assert.Equal(t, map[string]bool{"mine.txt": true, "b.txt": false}, s.foreign(id, lastTurn(s.settle(id))))
		})
	}
}

func TestTurnCutByACrashGetsItsLastCheckpoint(t *testing.T) {
	// With the status already settled, it is as if the start after the crash could take none either.
	for _, status := range []timeline.Status{timeline.Running, timeline.Interrupted} {
		t.Run(string(status), func(t *testing.T) {
			s := newStudio(t)
			id := s.codeUnasked(timeline.Local, "edit a.txt two")
			turn := lastTurn(s.page(id))
			s.stop()
			data := must(store.Open(t.Context(), s.folders.Database()))(t)
			turn.Status, turn.After, turn.Changed = status, "", 0
			require.NoError(t, data.Write(t.Context(), func(tx *store.Tx) error { return tx.SaveTurn("local", id, turn) }))
			require.NoError(t, data.Close())
			s.byHand("meanwhile.txt")
			s.start()
			if status == timeline.Running {
				assert.Equal(t, 1, lastTurn(s.page(id)).Changed)
			}

			s.then(id, "edit later.txt x")
			assert.Len(t, must(s.Changes.List(protocol.Scope{Conversation: id, Turn: turn.ID}))(t).Files, 2)
			assert.Equal(t, map[string]bool{"a.txt": false, "meanwhile.txt": true, "later.txt": false}, s.foreign(id, turn))
		})
	}
}

func TestRestoreOutlastsEditingTheLastMessage(t *testing.T) {
	s := newStudio(t)
	id := s.codeUnasked(timeline.Local, "edit a.txt two")
	restore := protocol.Restore{Scope: protocol.Scope{Conversation: id}, Target: lastTurn(s.page(id)).Before, Paths: []string{"a.txt"}}
	restore.Now = must(s.Changes.Preview(restore))(t).Now
	require.NoError(t, s.Changes.Restore(restore))
	for range 2 {
		s.say(protocol.Send{Conversation: id, Replaces: lastTurn(s.page(id)).ID, Text: "edit b.txt new"})
	}
	turn := lastTurn(s.page(id))
	require.Len(t, turn.Restores, 1)
	assert.Contains(t, s.then(id, "history"), "restored files to an earlier state, among them: a.txt]\n\nedit b.txt")
	assert.Equal(t, map[string]bool{"a.txt": false, "b.txt": false}, s.foreign(id, timeline.Turn{Before: turn.Restores[0].Before}))
}
