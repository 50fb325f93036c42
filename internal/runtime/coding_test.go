package runtime

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

func TestCodingAgentAsksAndAllowMeansOnce(t *testing.T) {
	s := newStudio(t)
	id := s.code("edit a.txt two ;; edit a.txt three")
	assert.Equal(t, timeline.Waiting, s.summary(id).Status)
	assert.Equal(t, "one\n", s.files()["a.txt"])

	s.decide(protocol.Decision{Allow: true})
	assert.Equal(t, "two", s.files()["a.txt"])
	page := s.decide(protocol.Decision{})
	assert.Equal(t, "two", s.files()["a.txt"])
	assert.Equal(t, []timeline.CallState{timeline.CallDone, timeline.CallDenied}, states(page))
	assert.Equal(t, timeline.Completed, lastTurn(page).Status)
}

func TestAlwaysCoversThePickedPrefixInOneConversation(t *testing.T) {
	s := newStudio(t)
	id := s.code("run go test ./a ;; run go test ./b ;; run go test ./c && rm -r src")
	card := s.cards()[0]
	assert.Contains(t, card.Card.Scopes, "$ go test …")
	assert.ErrorContains(t, s.Approvals.Decide(protocol.Decision{ID: card.ID, Allow: true, Always: true, Scope: "$ rm *"}), "$ go test …")

	page := s.decide(protocol.Decision{Allow: true, Always: true, Scope: "$ go test …"})
	assert.Equal(t, []timeline.CallState{timeline.CallDone, timeline.CallDone, timeline.CallWaiting}, states(page))
	assert.Empty(t, s.cards()[0].Card.Scopes)
	require.NoError(t, s.Conversations.Stop(protocol.ID{ID: id}))
	assert.Empty(t, s.cards())
	assert.Equal(t, timeline.Waiting, s.summary(s.code("run go test ./a")).Status)
}

func TestChoicesAreRememberedPerProjectAndAgent(t *testing.T) {
	s := newStudio(t)
	assert.Contains(t, s.reply(s.code("settings")), "mode=default")
	id := s.say(protocol.Send{Agent: "coder", Where: s.in(timeline.Local), Text: "settings", Choices: &timeline.Choices{
		Settings: map[string]string{"mode": "auto", "model": "large", "depth": "high"}, OwnTools: true, Servers: []string{"box"},
	}})
	assert.Equal(t, "model=large depth=high mode=auto servers=box", s.reply(id))
	s.restart()
	assert.Equal(t, "model=large depth=high mode=auto servers=", s.reply(s.code("settings")))

	s.addCoder("other", nil)
	assert.Contains(t, s.reply(s.say(protocol.Send{Agent: "other", Where: s.in(timeline.Local), Text: "settings"})), "mode=default")
	elsewhere := &protocol.Where{Place: timeline.Local, Dir: t.TempDir()}
	assert.Contains(t, s.reply(s.say(protocol.Send{Agent: "coder", Where: elsewhere, Text: "settings"})), "mode=default")
}

func TestProfileReachesTheAgentAndNoRecord(t *testing.T) {
	s := newStudio(t)
	require.NoError(t, s.Coding.SetProfile(protocol.ProfileChange{Agent: "coder", Name: "work", Env: map[string]string{"ACCOUNT": "hunter2"}}))
	assert.NotContains(t, string(must(os.ReadFile(s.folders.Database()+"-wal"))(t)), "hunter2")

	assert.Empty(t, s.reply(s.code("env ACCOUNT")))
	id := s.say(protocol.Send{Agent: "coder", Text: "env ACCOUNT", Choices: &timeline.Choices{Profile: "work"}})
	assert.Equal(t, "hunter2", s.reply(id))
	assert.Equal(t, "work", lastTurn(s.page(id)).Profile)
}

func TestSignInUsesTheAgentsOwnMethod(t *testing.T) {
	s := newStudio(t)
	locked := s.addCoder("locked", map[string]string{"ACPTEST_SIGN_IN": filepath.Join(t.TempDir(), "token")})
	seating := protocol.Seating{Agent: locked.ID, Site: protocol.Site{Where: s.in(timeline.Local)}}
	controls := must(s.Coding.Controls(seating))(t)
	require.NotNil(t, controls.Fault)
	require.NoError(t, s.Coding.SignIn(protocol.SignIn{Seating: seating, Method: "browser"}))
	assert.Nil(t, must(s.Coding.Controls(seating))(t).Fault)
}

func TestFormIsValidatedAndCancellingTellsTheAgent(t *testing.T) {
	s := newStudio(t)
	id := s.code("form ;; form")
	err := s.Approvals.Decide(protocol.Decision{ID: s.cards()[0].ID, Allow: true, Values: map[string][]string{"name": {"n"}, "age": {"old"}}})
	require.Error(t, err)
	s.decide(protocol.Decision{Allow: true, Values: map[string][]string{"name": {"Parley"}, "age": {"3"}}})
	s.decide(protocol.Decision{})
	assert.Regexp(t, `accept.*"age":3.*cancel`, s.reply(id))
}

func TestGoalIsFollowedAndSteered(t *testing.T) {
	s := newStudio(t)
	id := s.code("/goal ship it")
	assert.Equal(t, "ship it", s.summary(id).Goal.Objective)
	steer := func(action timeline.GoalAction, objective string) {
		require.NoError(t, s.Coding.SteerGoal(protocol.GoalChange{Conversation: id, Action: action, Objective: objective}))
	}
	steer(timeline.PauseGoal, "")
	s.eventually(id, func() bool { return s.summary(id).Goal.Phase == timeline.GoalPaused })
	steer(timeline.SetGoal, "test it")
	s.eventually(id, func() bool { return s.reply(id) == "Working on test it." && s.summary(id).Status.Ended() })
	steer(timeline.ClearGoal, "")
	s.eventually(id, func() bool { return s.summary(id).Goal == nil })
	assert.Len(t, slices.DeleteFunc(s.page(id).Items, func(item timeline.Item) bool { return item.Goal == nil }), 4)
}

func TestAgentThatDiesSaysWhyAndReconnects(t *testing.T) {
	s := newStudio(t)
	id := s.code("say first")
	s.then(id, "say half ;; die out of memory")
	failed := lastTurn(s.page(id))
	assert.Equal(t, timeline.Failed, failed.Status)
	assert.Contains(t, failed.Error.Values["detail"], "out of memory")

	assert.Equal(t, 1, strings.Count(s.then(id, "history"), "say first"))
	assert.Equal(t, 1, strings.Count(strings.Join(texts(s.page(id)), "|"), "|first|"))
}

func TestConversationResumesOrIsRetoldAfterRestart(t *testing.T) {
	s := newStudio(t)
	s.addCoder("forgetful", nil)
	kept, lost := s.code("remember plums"), s.say(protocol.Send{Agent: "forgetful", Text: "remember plums"})
	waiting := s.code("edit a.txt two")
	s.restart()

	assert.Equal(t, timeline.Interrupted, s.summary(waiting).Status)
	assert.Empty(t, s.cards())
	for id, notice := range map[string]timeline.NoticeCode{kept: timeline.Resumed, lost: timeline.Retold} {
		assert.Contains(t, s.then(id, "history"), "remember plums")
		assert.Equal(t, []timeline.NoticeCode{notice}, notices(s.page(id)))
	}
}

func TestAgentForgetsAnEditedMessage(t *testing.T) {
	s := newStudio(t)
	id := s.code("remember plums")
	s.then(id, "remember pears")
	s.say(protocol.Send{Conversation: id, Text: "history", Replaces: lastTurn(s.page(id)).ID})
	assert.Contains(t, s.reply(id), "plums")
	assert.NotContains(t, s.reply(id), "pears")
}

func TestHandOverTellsTheStoryBothWays(t *testing.T) {
	s := newStudio(t)
	id := s.ask("hello")
	s.say(protocol.Send{Conversation: id, Agent: "coder", Text: "say plums ;; history"})
	assert.Contains(t, s.reply(id), "hello")
	s.say(protocol.Send{Conversation: id, Agent: "worker", Text: "hello"})
	assert.Contains(t, strings.Join(s.heard(), "\n"), "plums")

	page := s.page(id)
	var authors []string
	for _, turn := range page.Turns {
		authors = append(authors, turn.AgentName)
	}
	assert.Equal(t, []string{"worker", "coder", "worker"}, authors)
	assert.Equal(t, []timeline.NoticeCode{timeline.HandedOver, timeline.HandedOver}, slices.DeleteFunc(notices(page), func(n timeline.NoticeCode) bool { return n == timeline.Retold }))
}

func TestBurstIsStoredWholeAndInOrder(t *testing.T) {
	s := newStudio(t)
	id := s.code("burst 20000")
	s.restart()
	for i, word := range strings.Fields(s.reply(id)) {
		require.Equal(t, strconv.Itoa(i), word)
	}
	assert.True(t, strings.HasSuffix(s.reply(id), " 19999 "))
}

func TestMissingFolderBlocksNothing(t *testing.T) {
	s := newStudio(t)
	id := s.code("hi")
	require.NoError(t, os.RemoveAll(s.folder))
	s.then(id, "hi")
	assert.Equal(t, fault.FolderMissing, lastTurn(s.page(id)).Error.Code)

	require.NoError(t, s.Conversations.Change(protocol.Change{ID: id, Archived: new(true)}))
	require.NoError(t, s.Workspaces.Relocate(protocol.Relocation{Conversation: id, Where: protocol.Where{Place: timeline.Temporary}}))
	assert.Equal(t, "back", s.then(id, "say back"))
	require.NoError(t, s.Conversations.Delete(protocol.ID{ID: id}))
}
