package runtime

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/workspace/workspacetest"
)

func TestForkOutlivesItsOriginalAndLeavesItsCard(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__big")
	id := w.say(protocol.Send{Agent: "worker", Text: "hello", Attachments: w.attach("", fileOf("a.txt", []byte("plums")))})
	w.then(id, "box__big")
	w.then(id, "box__act")
	whole := must(w.Conversations.Fork(protocol.Fork{Conversation: id}))(t)
	assert.Contains(t, states(w.page(whole.ID)), timeline.CallCancelled)
	assert.Equal(t, id, w.cards()[0].Conversation)
	assert.Len(t, w.cards(), 1)

	fork := must(w.Conversations.Fork(protocol.Fork{Conversation: id, Position: 2}))(t).ID
	require.NoError(t, w.Conversations.Delete(protocol.ID{ID: id}))
	w.restart()
	w.then(fork, "hello")
	page := w.page(fork)
	assert.Equal(t, []string{"hello", "box__big", "hello"}, messages(page))
	assert.Contains(t, w.heard()[0], "plums")
	long := page.Items[slices.IndexFunc(page.Items, func(item timeline.Item) bool { return item.Is(timeline.CallDone) })]
	assert.FileExists(t, filepath.Join(w.folders.Data, "files", fork, long.Call.Whole.ID))
}

func TestForkGoesOnFromAVersionThatWasNotChosen(t *testing.T) {
	w := newWorld(t, echo)
	id := w.say(protocol.Send{Text: "old"})
	w.say(protocol.Send{Conversation: id, Text: "new", Replaces: lastTurn(w.page(id)).ID})
	assert.Equal(t, []string{"old"}, messages(w.page(must(w.Conversations.Fork(protocol.Fork{Conversation: id, Position: 1, Version: 1}))(t).ID)))
}

func TestForkIntoAWorktreeHasThatTurnsFiles(t *testing.T) {
	s := newStudio(t)
	id := s.codeUnasked(timeline.Local, "edit a.txt two ;; edit b.txt new")
	s.then(id, "edit a.txt three")
	fork := must(s.Conversations.Fork(protocol.Fork{Conversation: id, Position: 1, Worktree: true}))(t)
	files := workspacetest.Read(t, fork.Workspace.Path)
	assert.Equal(t, []string{"two", "new", "three"}, []string{files["a.txt"], files["b.txt"], s.files()["a.txt"]})
	assert.Empty(t, lastTurn(s.page(fork.ID)).Before)
	told := s.then(fork.ID, "history")
	assert.Contains(t, told, "b.txt")
	assert.NotContains(t, told, "three")
}

func TestCompareGivesEachItsOwnWorktreeAndOneGroup(t *testing.T) {
	s := newStudio(t)
	s.addCoder("other", nil)
	workspacetest.Write(t, s.folder, map[string]string{"draft.txt": "mine"})
	rivals := []protocol.Rival{{Agent: "coder"}, {Agent: "other"}}
	for _, send := range []protocol.Send{{Where: s.in(timeline.Local)}, {Conversation: s.code("hi")}} {
		send.Text = "say ready"
		group := must(s.Groups.Compare(protocol.Compare{Send: send, Rivals: rivals}))(t)
		folders := map[string]bool{s.folder: true}
		for _, id := range group.Members {
			s.settle(id)
			assert.Equal(t, "ready", s.reply(id))
			folder := s.summary(id).Workspace.Path
			folders[folder] = true
			assert.Equal(t, "mine", workspacetest.Read(t, folder)["draft.txt"])
		}
		assert.Len(t, folders, 3)
	}
	_, err := s.Groups.Compare(protocol.Compare{Send: protocol.Send{Text: "hi"}, Rivals: append(rivals, protocol.Rival{Agent: "nobody"})})
	require.Error(t, err)
	assert.Len(t, must(s.Conversations.List(protocol.List{}))(t).Conversations, 5)
}

func TestGroupKeepsItsLayoutAndDeletesNothing(t *testing.T) {
	s := newStudio(t)
	a, b := s.code("a"), s.code("b")
	_, err := s.Groups.Save(protocol.Group{Name: "Mixed", Members: []string{a, s.ask("hello")}})
	assert.True(t, fault.Is(err, fault.MixedWorkspaces))
	group := must(s.Groups.Save(protocol.Group{Name: "Pair", Members: []string{b, a}, Split: true, Sizes: map[string]float64{a: 2}}))(t)
	require.NoError(t, s.Groups.SetAutoContinue(protocol.Switch{ID: group.ID}))
	s.restart()
	listed := must(s.Groups.List())(t)
	assert.Equal(t, []protocol.Group{group}, listed.Groups)
	assert.False(t, listed.Members[0].AutoContinue || listed.Members[1].AutoContinue)

	require.NoError(t, s.Groups.Dissolve(protocol.ID{ID: group.ID}))
	assert.Empty(t, must(s.Groups.List())(t).Groups)
	assert.Equal(t, "You said: a", s.reply(a))
}
