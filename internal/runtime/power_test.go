package runtime

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
	"parley/internal/tool"
)

func (w *world) empower(to person, kind access.PowerKind, target string, on bool) {
	must(w.Accounts.Grant(protocol.PowerGrant{Account: to.id, Power: access.Power{Kind: kind, Target: target}, On: on}))(w.t)
}

func TestAServerIsReachedByNoRouteUntilItIsGranted(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__act").withBoss(map[string]agent.Rule{"box__act": agent.Allow})
	ada := w.member("ada")
	w.permit("worker", ada, agent.View)
	w.permit("boss", ada, agent.View)
	routes := func() int32 {
		before := w.runs.Load()
		ada.say(protocol.Send{Agent: "worker", Text: "box__act"})
		ada.say(protocol.Send{Agent: "boss", Text: handing("worker", "box__act")})
		return w.runs.Load() - before
	}
	picked := func() []string {
		ada.say(protocol.Send{Agent: "Assistant", Text: "hello", Choices: &timeline.Choices{OwnTools: true, Servers: []string{"box", "BOX"}, Tools: []string{tool.SendEmail}}})
		return w.lastRequest().Tools
	}
	assert.Zero(t, routes())
	assert.Empty(t, picked())
	assert.Empty(t, must(ada.Servers.List())(t))
	assert.NotContains(t, jsonOf(must(ada.Tools.BuiltIn())(t)), tool.SendEmail)

	w.empower(ada, access.UseServer, "box", true)
	assert.EqualValues(t, 2, routes())
	assert.Contains(t, picked(), "box__act")
	assert.Regexp(t, `"name":"box".*"url":""`, jsonOf(must(ada.Servers.List())(t)))

	require.NoError(t, w.Servers.Remove(protocol.ID{ID: "box"}))
	assert.Empty(t, must(ada.Accounts.Me())(t).Account.Powers, "a later server of that name is not granted")
}

func TestTakingAPowerOrTheAccountAwayStopsItsWork(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__slow")
	ada := w.member("ada")
	w.permit("worker", ada, agent.View)
	for _, takeAway := range []func(){
		func() { w.empower(ada, access.UseServer, "box", false) },
		func() { must(w.Accounts.Change(protocol.AccountChange{ID: "ada", Disabled: new(true)}))(t) },
	} {
		w.empower(ada, access.UseServer, "box", true)
		id := must(ada.Conversations.Send(protocol.Send{Agent: "worker", Text: "box__slow"}))(t).Conversation.ID
		<-w.begun
		takeAway()
		must(w.Accounts.Change(protocol.AccountChange{ID: "ada", Disabled: new(false)}))(t)
		ada = w.as(ada.id)
		assert.Equal(t, timeline.Stopped, ada.summary(id).Status)
	}
	assert.Equal(t, fault.OwnerStays, codeOf(w.Accounts.Change(protocol.AccountChange{ID: access.House, Admin: new(false)})))
}

func TestAFolderAndCommandsAreGrantedApart(t *testing.T) {
	s := newStudio(t)
	ada := s.member("ada")
	require.NoError(t, s.Agents.SetMember(protocol.Membership{Project: s.project.ID, Account: ada.id, Member: true}))
	assert.NotContains(t, jsonOf(must(ada.Agents.List())(t)), s.folder)
	assert.Equal(t, fault.AdminsOnly, codeOf(ada.Agents.SaveProject(agent.Project{Name: "root", Folder: s.folder})))
	plain := ada.say(protocol.Send{Agent: "Assistant", Text: "hello"})
	refused := func(places ...*protocol.Where) {
		for _, where := range places {
			rivals := []protocol.Rival{{Agent: "Assistant"}, {Agent: "Assistant"}}
			assert.Equal(t, []fault.Code{fault.AdminsOnly, fault.AdminsOnly, fault.AdminsOnly}, []fault.Code{
				codeOf(ada.Conversations.Send(protocol.Send{Text: "hello", Where: where})),
				codeOf(nil, ada.Workspaces.Relocate(protocol.Relocation{Conversation: plain, Where: *where})),
				codeOf(ada.Groups.Compare(protocol.Compare{Send: protocol.Send{Text: "hello", Where: where}, Rivals: rivals})),
			}, where)
		}
	}
	never := []*protocol.Where{s.in(timeline.Worktree), {Place: timeline.Local, Project: s.project.ID, Dir: t.TempDir()}, {Place: timeline.Temporary}}
	refused(append(never, s.in(timeline.Local))...)
	assert.Equal(t, fault.AdminsOnly, codeOf(ada.Workspaces.Find(protocol.FileQuery{Site: protocol.Site{Where: s.in(timeline.Local)}})))

	s.empower(ada, access.WorkInFolder, s.project.Name, true)
	refused(never...)
	id := ada.say(protocol.Send{Agent: "Assistant", Where: s.in(timeline.Local), Text: callOf(tool.ReadFile, "path", "a.txt")})
	assert.Contains(t, ada.reply(id), "one")
	assert.NotContains(t, s.lastRequest().Tools, tool.RunCommand)
	must(ada.Changes.List(protocol.Scope{Conversation: id}))(t)
	assert.Contains(t, ada.then(id, callOf(tool.WriteFile, "path", ".git/config", "content", "x")), "may run commands")
	s.empower(ada, access.RunCommands, "", true)
	ada.then(id, "hello")
	assert.Contains(t, s.lastRequest().Tools, tool.RunCommand)

	s.project.Folder = t.TempDir()
	must(s.Agents.SaveProject(s.project))(t)
	ada.then(id, "hello")
	assert.NotContains(t, s.lastRequest().Tools, tool.ReadFile, "the grant is of the project's present folder")
	assert.Contains(t, notices(ada.page(id)), timeline.ToolLeftOut)
	assert.Equal(t, fault.AdminsOnly, codeOf(ada.Changes.List(protocol.Scope{Conversation: id})))
	assert.Empty(t, must(ada.Workspaces.Find(protocol.FileQuery{Site: protocol.Site{Conversation: id}}))(t))
	assert.Zero(t, must(ada.Conversations.Fork(protocol.Fork{Conversation: id}))(t).Workspace)
	require.NoError(t, s.Agents.SetMember(protocol.Membership{Project: s.project.ID, Account: ada.id}))
	assert.Equal(t, []access.Power{{Kind: access.RunCommands}}, must(ada.Accounts.Me())(t).Account.Powers)
}

func TestACodingAgentRunsForAMemberOnlyOnceGranted(t *testing.T) {
	s := newStudio(t)
	ada := s.member("ada")
	must(s.Agents.Save(agent.Agent{Name: "boss", AllowChat: true, Delegates: []string{"coder"}}))(t)
	s.permit("boss", ada, agent.View)
	s.permit("coder", ada, agent.Edit)
	assert.Equal(t, []bool{true, false}, []bool{ada.offer("coder").Withheld, ada.offer("coder").Editable})
	assert.Equal(t, fault.NotGranted, codeOf(ada.Conversations.Send(protocol.Send{Agent: "coder", Text: "pid"})))
	assert.Equal(t, fault.NotGranted, codeOf(ada.Coding.Controls(protocol.Seating{Agent: s.coder.ID})))
	assert.Equal(t, fault.NotGranted, codeOf(ada.Agents.Save(agent.Agent{Name: "own", Delegates: []string{"coder"}})))
	assert.Empty(t, ada.below(ada.say(protocol.Send{Agent: "boss", Text: handing("coder", "say hi")})))
	assert.Empty(t, ada.below(ada.say(protocol.Send{Agent: "Assistant", Delegates: []string{"coder"}, Text: "say hi"})))

	s.empower(ada, access.UseCodingAgent, "coder", true)
	assert.Equal(t, "hi", ada.reply(ada.say(protocol.Send{Agent: "coder", Text: "say hi"})))
	assert.Len(t, ada.below(ada.say(protocol.Send{Agent: "boss", Text: handing("coder", "say hi")})), 1)
}

func TestAllowedPrivateHostsAreNotAMembers(t *testing.T) {
	w := newWorkshop(t, obedient)
	ada := w.member("ada")
	var visits atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) {
		visits.Add(1)
		_, _ = io.WriteString(out, "GIF89a")
	}))
	defer site.Close()
	w.set(func(s *protocol.Settings) { s.Tools.AllowedHosts = []string{strings.TrimPrefix(site.URL, "http://")} })
	try := func() int32 {
		ada.say(protocol.Send{Agent: "Assistant", Text: callOf(tool.ReadPage, "url", site.URL)})
		_, _ = ada.System.FetchImage(protocol.Link{URL: site.URL})
		return visits.Load()
	}
	assert.Zero(t, try())
	w.empower(ada, access.ReadPrivate, "", true)
	assert.EqualValues(t, 2, try())
}

func TestARestoreGivesBackNoRoleOrPower(t *testing.T) {
	w := newWorld(t, echo)
	ada, ben := w.administrator("ada"), w.member("ben")
	w.empower(ben, access.RunCommands, "", true)
	w.empower(ben, access.SendEmail, "", true)
	file := filepath.Join(t.TempDir(), "backup")
	require.NoError(t, w.Save("/files/backup", file))
	must(w.Accounts.Change(protocol.AccountChange{ID: ada.id, Admin: new(false)}))(t)
	w.empower(ben, access.RunCommands, "", false)

	require.NoError(t, w.RestorePath(file))
	accounts := must(w.Accounts.List())(t)
	assert.Equal(t, []any{false, []access.Power{{Kind: access.SendEmail}}}, []any{accounts[1].Admin, accounts[2].Powers})
}

func TestAMemberIsNotToldAProvidersAddress(t *testing.T) {
	w := newWorld(t, func(e *providertest.Exchange) { e.Fail(http.StatusNotFound, "<html>") })
	ada := w.member("ada")
	failure := lastTurn(ada.page(ada.say(protocol.Send{Text: "hi"}))).Error
	assert.Equal(t, fault.ModelDown, failure.Code)
	assert.NotContains(t, jsonOf(failure), "127.0.0.1")
}
