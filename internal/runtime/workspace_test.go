package runtime

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/workspace/workspacetest"
)

func TestRestoreSparesOthersChangesAndCanBeUndone(t *testing.T) {
	s := newStudio(t)
	id := s.codeUnasked(timeline.Local, "edit a.txt two ;; edit b.txt new")
	turn := lastTurn(s.page(id))
	assert.Equal(t, 2, turn.Changed)
	workspacetest.Write(t, s.folder, map[string]string{"a.txt": "mine"})

	restore := protocol.Restore{Scope: protocol.Scope{Conversation: id, Turn: turn.ID}, Target: turn.Before}
	plan := must(s.Changes.Preview(restore))(t)
	foreign := map[string]bool{}
	for _, file := range plan.Files {
		foreign[file.Diff.Path] = file.Foreign
	}
	assert.Equal(t, map[string]bool{"a.txt": true, "b.txt": false}, foreign)
	restore.Now, restore.Paths = plan.Now, []string{"b.txt"}
	require.NoError(t, s.Changes.Restore(restore))
	assert.NotContains(t, s.files(), "b.txt")
	assert.Equal(t, "mine", s.files()["a.txt"])

	restore.Target = lastTurn(s.page(id)).Restores[0].Before
	restore.Now = must(s.Changes.Preview(restore))(t).Now
	require.NoError(t, s.Changes.Restore(restore))
	assert.Equal(t, "new", s.files()["b.txt"])

	s.then(id, "hi")
	assert.Contains(t, s.then(id, "history"), "restored files")
	assert.Equal(t, "1", workspacetest.Git(t, s.folder, "rev-list", "--count", "--all"))
}

func TestRestoreWaitsForARunningTurn(t *testing.T) {
	s := newStudio(t)
	id := s.codeUnasked(timeline.Local, "edit a.txt two")
	other := must(s.Conversations.Send(protocol.Send{Agent: "coder", Where: s.in(timeline.Local), Text: "say here ;; wait 300 ;; edit late.txt x"}))(t).Conversation.ID
	s.eventually(other, func() bool { return s.reply(other) != "" })
	plan := must(s.Changes.Preview(protocol.Restore{Scope: protocol.Scope{Conversation: id}, Target: lastTurn(s.page(id)).Before}))(t)
	require.Len(t, plan.Files, 2)
	assert.True(t, plan.Files[1].Foreign)
}

func TestChangesOfATurnAndOfTheWholeConversation(t *testing.T) {
	s := newStudio(t)
	id := s.codeUnasked(timeline.Local, "edit a.txt two")
	s.then(id, "edit b.txt new")
	whole := protocol.Scope{Conversation: id}
	set := must(s.Changes.List(whole))(t)
	assert.Len(t, set.Files, 2)
	assert.Len(t, must(s.Changes.List(protocol.Scope{Conversation: id, Turn: lastTurn(s.page(id)).ID}))(t).Files, 1)
	assert.Contains(t, must(s.Changes.Patch(protocol.FileChange{Scope: whole, Before: set.Before, After: set.After, Path: "a.txt"}))(t).Patch, "-one\n+two")

	must(s.Changes.Commit(protocol.Commit{Scope: whole, Message: "Add b", Paths: []string{"b.txt"}}))(t)
	assert.Equal(t, " M a.txt", workspacetest.Git(t, s.folder, "status", "--short"))
}

func TestWorktreeIsSetUpMergedAndRemoved(t *testing.T) {
	s := newStudio(t)
	workspacetest.Write(t, s.folder, map[string]string{".env": "secret"})
	s.project.Copy, s.project.Setup = []string{".env"}, "echo ready >> .env"
	must(s.Agents.SaveProject(s.project))(t)
	id := s.codeUnasked(timeline.Worktree, "edit a.txt two")
	w := s.summary(id).Workspace
	assert.Equal(t, "secretready\n", workspacetest.Read(t, w.Path)[".env"])
	assert.Equal(t, "one\n", s.files()["a.txt"])

	which := protocol.WorktreeOf{Project: s.project.ID, Branch: w.Branch}
	assert.Equal(t, []string{"a.txt"}, must(s.Workspaces.Losses(which))(t).Files)
	assert.Error(t, s.Workspaces.Remove(which))
	require.NoError(t, s.Conversations.Change(protocol.Change{ID: id, Archived: new(true)}))
	must(s.Changes.Commit(protocol.Commit{Scope: protocol.Scope{Conversation: id}, Message: "Two", Paths: []string{"a.txt"}}))(t)
	require.NoError(t, s.Workspaces.Merge(protocol.Merging{Worktree: which}))
	assert.Equal(t, "two", s.files()["a.txt"])

	which.Stamp = must(s.Workspaces.Losses(which))(t).Stamp
	require.NoError(t, s.Workspaces.Remove(which))
	assert.NoDirExists(t, w.Path)
	assert.Equal(t, "Edited.", s.reply(id))
}

func TestWorktreeThatWasRemovedByHandBlocksNothing(t *testing.T) {
	s := newStudio(t)
	id := s.codeUnasked(timeline.Worktree, "edit untracked.txt mine")
	folder := s.summary(id).Workspace.Path
	require.NoError(t, s.Conversations.Change(protocol.Change{ID: id, Archived: new(true)}))
	assert.Equal(t, "mine", workspacetest.Read(t, folder)["untracked.txt"])

	require.NoError(t, os.RemoveAll(folder))
	require.NoError(t, s.Conversations.Change(protocol.Change{ID: id, Archived: new(false)}))
	require.NoError(t, s.Conversations.Delete(protocol.ID{ID: id}))
}

func TestTemporaryConversationGetsAProjectLater(t *testing.T) {
	s := newStudio(t)
	id := s.say(protocol.Send{Agent: "coder", Choices: unasked, Text: "edit note.txt hi"})
	scratch := s.summary(id).Workspace
	assert.Equal(t, timeline.Temporary, scratch.Place)
	assert.Equal(t, map[string]string{"note.txt": "hi"}, workspacetest.Read(t, scratch.Path))

	require.NoError(t, s.Workspaces.Relocate(protocol.Relocation{Conversation: id, Where: *s.in(timeline.Local)}))
	assert.Contains(t, s.then(id, "read "+filepath.Join(s.folder, "a.txt")), "one")
	assert.Len(t, must(s.Conversations.List(protocol.List{Group: &s.project.ID}))(t).Conversations, 1)
	assert.Equal(t, []string{"src/main.go"}, must(s.Workspaces.Find(protocol.FileQuery{Site: protocol.Site{Conversation: id}, Query: "smain"}))(t))
	assert.DirExists(t, scratch.Path)
}

func TestChatAgentWorksInAWorkspace(t *testing.T) {
	s := newStudio(t)
	id := s.say(protocol.Send{Agent: "worker", Where: s.in(timeline.Local), Text: `read_file {"path":"a.txt"}+read_file {"path":"../x"};` +
		`write_file {"path":"b.txt","content":"new"};write_file {"path":"c.txt","content":"new"};write_file {"path":".git/hook","content":"x"}`})
	assert.Equal(t, []timeline.CallState{timeline.CallDone, timeline.CallFailed, timeline.CallWaiting}, states(s.page(id)))
	s.restart()

	s.decide(protocol.Decision{Allow: true, Always: true})
	assert.Equal(t, "new", s.files()["c.txt"])
	assert.Empty(t, s.cards()[0].Card.Scopes)
	assert.Equal(t, 2, lastTurn(s.decide(protocol.Decision{})).Changed)
	assert.NoFileExists(t, filepath.Join(s.folder, ".git", "hook"))
}

func TestFirstStopEndsACommand(t *testing.T) {
	s := newStudio(t)
	id := s.say(protocol.Send{Agent: "worker", Where: s.in(timeline.Local), Text: `run_command {"command":"echo begun && sleep 600"}`})
	require.NoError(t, s.Approvals.Decide(protocol.Decision{ID: s.cards()[0].ID, Allow: true}))
	s.eventually(id, func() bool { return s.page(id).Items[1].Text == "begun\n" })
	require.NoError(t, s.Conversations.Stop(protocol.ID{ID: id}))
	page := s.page(id)
	assert.Equal(t, timeline.Stopped, lastTurn(page).Status)
	assert.Equal(t, []timeline.CallState{timeline.CallEnded}, states(page))
}

func TestFoldersHoldConversationsAndLetThemGo(t *testing.T) {
	s := newStudio(t)
	id := s.ask("hello")
	first, second := must(s.Folders.Save(protocol.Folder{Name: "First"}))(t), must(s.Folders.Save(protocol.Folder{Name: "Second"}))(t)
	require.NoError(t, s.Folders.Move(protocol.Move{ID: second.ID, By: -1}))
	assert.Equal(t, []protocol.Folder{second, first}, must(s.Folders.List())(t))

	count := func(group string) int {
		return len(must(s.Conversations.List(protocol.List{Group: &group}))(t).Conversations)
	}
	require.NoError(t, s.Conversations.Change(protocol.Change{ID: id, Folder: &first.ID}))
	assert.Equal(t, []int{1, 0}, []int{count(first.ID), count("")})
	require.NoError(t, s.Folders.Delete(protocol.ID{ID: first.ID}))
	assert.Equal(t, 1, count(""))
}

func TestDeleteErasesOnlyAScratchFolderThatIsStillItsOwn(t *testing.T) {
	s := newStudio(t)
	for name, meanwhile := range map[string]func(id, folder string){
		"own": nil,
		"moved": func(id, _ string) {
			require.NoError(t, s.Workspaces.Relocate(protocol.Relocation{Conversation: id, Where: *s.in(timeline.Local)}))
		},
		"a project": func(_, folder string) { must(s.Workspaces.ProjectAt(protocol.ID{ID: filepath.Join(folder, "app")}))(t) },
		"once a project": func(_, folder string) {
			other := s.say(protocol.Send{Agent: "coder", Where: &protocol.Where{Place: timeline.Local, Dir: folder}, Text: "hi"})
			require.NoError(t, s.Agents.DeleteProject(protocol.ID{ID: s.summary(other).Workspace.Project}))
		},
	} {
		id := protocol.ID{ID: s.say(protocol.Send{Agent: "coder", Choices: unasked, Text: "edit app/note.txt hi"})}
		folder := s.summary(id.ID).Workspace.Path
		want := protocol.Scratch{Erased: folder}
		if meanwhile != nil {
			meanwhile(id.ID, folder)
			want = protocol.Scratch{Kept: folder}
		}
		assert.Equal(t, want, must(s.Workspaces.Scratch(id))(t), name)
		require.NoError(t, s.Conversations.Delete(id))
		if meanwhile == nil {
			assert.NoDirExists(t, folder)
		} else {
			assert.FileExists(t, filepath.Join(folder, "app", "note.txt"), name)
		}
	}
}

func TestWorktreesComeBackWithTheirFolder(t *testing.T) {
	s := newStudio(t)
	w := s.summary(s.codeUnasked(timeline.Worktree, "edit a.txt two")).Workspace
	require.NoError(t, s.Agents.DeleteProject(protocol.ID{ID: s.project.ID}))
	again := must(s.Workspaces.ProjectAt(protocol.ID{ID: s.folder}))(t)
	assert.Equal(t, []string{"a.txt"}, must(s.Workspaces.Losses(protocol.WorktreeOf{Project: again.ID, Branch: w.Branch}))(t).Files)
}

func TestCardMasksASecretInTheCommand(t *testing.T) {
	s := newStudio(t)
	s.code("run API_TOKEN=abcdef123456789 ls")
	s.say(protocol.Send{Agent: "worker", Where: s.in(timeline.Local), Text: `run_command {"command":"API_TOKEN=abcdef123456789 env"}`})
	cards := s.cards()
	assert.NotContains(t, cards[0].Call.Arguments, "abcdef")
	for _, card := range cards {
		assert.Contains(t, card.Call.Effect.Command, "API_TOKEN=•••••• ")
		assert.NotContains(t, card.Call.Effect.Summary, "abcdef")
		assert.Empty(t, card.Card.Scopes)
	}
	require.NoError(t, s.Approvals.Decide(protocol.Decision{ID: cards[1].ID, Allow: true}))
	assert.Contains(t, s.settle(cards[1].Conversation).Items[1].Text, "API_TOKEN=abcdef123456789")
}

func TestCopyOfAWorkspaceHasItsFilesAndLeavesItAlone(t *testing.T) {
	s := newStudio(t)
	id := s.codeUnasked(timeline.Local, "edit a.txt two")
	s.then(id, "edit later.txt x")
	fork := must(s.Conversations.Fork(protocol.Fork{Conversation: id, Position: 1, Worktree: true}))(t)
	copied := workspacetest.Read(t, fork.Workspace.Path)
	assert.Equal(t, "two", copied["a.txt"])
	assert.NotContains(t, copied, "later.txt")
	assert.Contains(t, s.files(), "later.txt")
}
