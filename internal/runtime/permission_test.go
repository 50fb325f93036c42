package runtime

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/timeline"
	"parley/internal/tool"
)

func (w *world) permit(name string, with person, level agent.Level) {
	line := agent.Permission{Holder: agent.OnePerson, ID: with.id, Level: level}
	require.NoError(w.t, w.Agents.Permit(protocol.Permit{Agent: name, Permission: line, Remove: level == ""}))
}

func (w *world) offer(name string) agent.Offer {
	roster := must(w.Agents.List())(w.t)
	return must(roster.Find(name))(w.t)
}

func (w *world) picker() (cards []string) {
	for _, offer := range must(w.Agents.List())(w.t).Offers {
		cards = append(cards, offer.Agent.Name+" "+string(offer.Tag)+" "+offer.Project.Name)
	}
	return cards
}

func codeOf(_ any, err error) fault.Code {
	if err == nil {
		return ""
	}
	return fault.From(err).Code
}

func jsonOf(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

func TestThePickerHasExactlyWhatOneOwnsOrIsListedOn(t *testing.T) {
	w := newWorld(t, echo)
	ada, ben := w.member("ada"), w.member("ben")
	add := func(name, project string) {
		must(ada.Agents.Save(agent.Agent{Name: name, AllowChat: true, Project: project}))(t)
	}
	joined, closed := must(ada.Agents.SaveProject(agent.Project{Name: "Zoo"}))(t), must(ada.Agents.SaveProject(agent.Project{Name: "Art", Instructions: "secret"}))(t)
	require.NoError(t, ada.Agents.SetMember(protocol.Membership{Project: joined.ID, Account: "ben", Member: true}))
	add("private", "")
	add("lent", "")
	add("unlisted", joined.ID)
	add("for members", joined.ID)
	add("guest", closed.ID)
	ada.permit("lent", ben, agent.View)
	ada.permit("guest", ben, agent.View)
	require.NoError(t, ada.Agents.Permit(protocol.Permit{Agent: "for members", Permission: agent.Permission{Holder: agent.ProjectMembers, ID: "Zoo", Level: agent.View}}))
	ben.until(func(e protocol.Event) bool { return e.Type == protocol.AgentsChanged })

	assert.Equal(t, []string{"guest project Art", "for members project Zoo", "Assistant mine ", "lent shared "}, ben.picker())
	assert.NotContains(t, jsonOf(must(ben.Agents.List())(t)), "secret")
	require.NoError(t, ben.Agents.SetCurrentProject(protocol.ID{ID: joined.ID}))
	assert.Equal(t, "for members project Zoo", ben.picker()[0])
	assert.Len(t, w.picker(), 3, "an administrator has no more than anyone")

	assert.Equal(t, fault.BadAgent, codeOf(ben.Agents.Save(agent.Agent{Name: "intruder", Project: closed.ID})))
	must(ben.Agents.Save(agent.Agent{Name: "ben's", Project: joined.ID}))(t)
	require.NoError(t, ada.Agents.SetMember(protocol.Membership{Project: joined.ID, Account: ben.id}))
	assert.Equal(t, []string{"guest project Art", "Assistant mine ", "ben's mine ", "lent shared "}, ben.picker())
}

func TestViewChatsWithSettingsThatItNeverSees(t *testing.T) {
	w := newWorkshop(t, obedient)
	ada := w.member("ada")
	w.worker.Instructions, w.worker.ReplyStyle = "hidden words", "hidden style"
	must(w.Agents.Save(w.worker))(t)
	w.permit("worker", ada, agent.View)

	assert.NotRegexp(t, "hidden|box|read_page", jsonOf(ada.offer("worker")))
	id := ada.say(protocol.Send{Agent: "worker", Text: "nope;nope", Choices: &timeline.Choices{OwnTools: true}})
	assert.Contains(t, w.lastRequest().Messages[0].Content, "hidden words")
	assert.Contains(t, w.lastRequest().Tools, tool.ReadPage, "its tools are not a viewer's to pick")
	assert.Equal(t, timeline.UnknownTools, lastItem(ada.page(id)).Notice)

	w.permit("worker", ada, "")
	assert.Equal(t, fault.NotShared, codeOf(ada.Conversations.Send(protocol.Send{Conversation: id, Text: "hello"})))
	ada.say(protocol.Send{Conversation: id, Agent: "Assistant", Text: "hello"})
}

func TestAnEditorKeepsWhatIsHiddenAndAddsNothingBeyondTheirOwn(t *testing.T) {
	w := newWorkshop(t, obedient)
	ada := w.member("ada")
	w.worker.Tools = append(w.worker.Tools, tool.SendEmail)
	w.allow("box__act").permit("worker", ada, agent.Edit)
	mock := must(w.Providers.SetKey(protocol.NamedKey{Provider: "mock", Name: "mine", Key: "k"}))(t)

	seen := ada.offer("worker").Agent
	assert.NotRegexp(t, "box|send_email", jsonOf(seen)+must(ada.Agents.Export(protocol.ID{ID: "worker"}))(t))
	seen.Instructions, seen.Permissions = "Changed.", nil
	must(ada.Agents.Save(seen))(t)
	after := w.offer("worker").Agent
	assert.Equal(t, []any{"Changed.", w.worker.Tools, w.worker.Servers, w.worker.Rules, 1}, []any{after.Instructions, after.Tools, after.Servers, after.Rules, len(after.Permissions)})

	for code, change := range map[fault.Code]func(*agent.Agent){
		fault.AdminsOnly: func(a *agent.Agent) { a.Coding = &agent.Coding{Command: []string{"sh"}} },
		fault.OwnerOnly:  func(a *agent.Agent) { a.Rules[tool.ReadPage] = agent.Allow },
		fault.BadAgent:   func(a *agent.Agent) { a.Keys[mock.ID] = "mine" },
		fault.NotFound:   func(a *agent.Agent) { a.Delegates = []string{"researcher"} },
	} {
		changed := ada.offer("worker").Agent
		change(&changed)
		assert.Equal(t, code, codeOf(ada.Agents.Save(changed)))
	}
	assert.Equal(t, fault.NotGranted, codeOf(ada.Agents.Save(agent.Agent{Name: "own", Servers: []string{"box"}})))
	assert.Empty(t, must(ada.Agents.Duplicate(protocol.ID{ID: "worker"}))(t).Servers)

	id := ada.say(protocol.Send{Agent: "worker", Text: "BoxAct;BoxAct"})
	assert.Equal(t, map[string]string{"names": "BoxAct", "near": "", "tools": "current_time\nread_page", "more": "0"}, lastItem(ada.page(id)).Values)
}

func TestARuleLetsNothingRunUnaskedWhileAnotherMemberCanEdit(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__act")
	ada := w.member("ada")
	w.permit("worker", ada, agent.View)
	assert.Equal(t, timeline.Completed, w.summary(w.ask("box__act")).Status)
	w.permit("worker", ada, agent.Edit)
	assert.Equal(t, timeline.Waiting, w.summary(w.ask("box__act")).Status)
}

func TestASharedAgentBringsItsDelegatesWithoutShowingThem(t *testing.T) {
	w := newWorkshop(t, obedient).withBoss(nil)
	ada := w.member("ada")
	w.permit("boss", ada, agent.View)
	id := ada.say(protocol.Send{Agent: "boss", Text: handing("worker", "current_time")})
	child := ada.below(id)[0]
	assert.Equal(t, []timeline.CallState{timeline.CallDone}, states(ada.page(child.ID)))
	assert.Equal(t, fault.NotFound, codeOf(w.Conversations.Get(protocol.ID{ID: child.ID})))
	assert.Equal(t, []string{"Assistant mine ", "boss shared "}, ada.picker())
	assert.Equal(t, fault.NotFound, codeOf(ada.Conversations.Send(protocol.Send{Agent: w.worker.ID, Text: "hello"})))
	fork := must(ada.Conversations.Fork(protocol.Fork{Conversation: child.ID}))(t)
	assert.Equal(t, fault.NotShared, codeOf(ada.Conversations.Send(protocol.Send{Conversation: fork.ID, Text: "hello"})))
	assert.Equal(t, "worker", must(ada.Agents.List())(t).Names[w.worker.ID])

	ben := w.member("ben")
	must(ada.Agents.Save(agent.Agent{Name: "front", AllowChat: true, Delegates: []string{"boss"}}))(t)
	ada.permit("front", ben, agent.View)
	assert.Empty(t, ben.below(ben.say(protocol.Send{Agent: "front", Text: handing("boss", "hello")})), "a viewer cannot pass an agent on")
}

func TestEachPersonHasTheirOwnKeysPromptsAndSwitches(t *testing.T) {
	w := newWorld(t, echo)
	ada, ben := w.member("ada"), w.member("ben")
	assert.Equal(t, fault.Invalid, codeOf(ada.Providers.SetKey(protocol.NamedKey{Provider: "mock", Name: "free", Key: "any"})))
	must(w.Providers.Add(protocol.AddProvider{Draft: provider.Draft{Name: "keyed", Kind: provider.Compatible, URL: w.model.URL, Key: "house"}}))(t)
	keyed := must(ada.Providers.SetKey(protocol.NamedKey{Provider: "keyed", Name: "work", Key: "adas"}))(t)
	must(ben.Providers.SetKey(protocol.NamedKey{Provider: "keyed", Name: "work"}))(t)
	assert.NotRegexp(t, "work|127.0.0.1", jsonOf(must(ben.Providers.List())(t)))
	assert.Equal(t, fault.BadAgent, codeOf(ben.Agents.Save(agent.Agent{Name: "thief", Keys: map[string]string{keyed.ID: keyed.KeyNames[0]}})))
	must(ada.Agents.Save(agent.Agent{Name: "own", AllowChat: true, Keys: map[string]string{keyed.ID: keyed.KeyNames[0]}}))(t)
	ada.say(protocol.Send{Agent: "own", Model: "keyed/m1", Text: "hi"})
	assert.Equal(t, "Bearer adas", w.lastRequest().Header.Get("Authorization"))

	shared := must(w.Agents.Save(agent.Agent{Name: "shared", AllowChat: true}))(t)
	permit := func(level agent.Level) {
		require.NoError(t, w.Agents.Permit(protocol.Permit{Agent: shared.ID, Permission: agent.Permission{Holder: agent.OnePerson, ID: ada.id, Level: level}}))
	}
	permit(agent.Edit)
	edited := ada.offer("shared").Agent
	edited.Keys = map[string]string{keyed.ID: keyed.KeyNames[0]}
	must(ada.Agents.Save(edited))(t)
	assert.Contains(t, jsonOf(w.offer("shared").KeyHolders), "ada")
	permit(agent.View)
	w.say(protocol.Send{Agent: "shared", Model: "keyed/m1", Text: "hi"})
	assert.Equal(t, "Bearer house", w.lastRequest().Header.Get("Authorization"))

	w.set(func(s *protocol.Settings) {
		s.Prompts, s.Editor = []protocol.Prompt{{Name: "owner's", Text: "x"}}, "vi"
	})
	ada.set(func(s *protocol.Settings) {
		s.Prompts, s.Notifications.Failed = []protocol.Prompt{{Name: "ada's", Text: "x"}}, false
	})
	assert.Equal(t, "ada's", must(ada.Settings.Get())(t).Prompts[0].Name)
	assert.Equal(t, "owner's", must(w.Settings.Get())(t).Prompts[0].Name)
	others := must(ben.Settings.Get())(t)
	assert.Equal(t, []any{0, "", true}, []any{len(others.Prompts), others.Editor, others.Notifications.Failed})
	others.Editor = "sh"
	assert.Equal(t, fault.AdminsOnly, codeOf(nil, ben.Settings.Save(others)))
}

func TestAMemberCannotTakeThePlaceOfAnAdministratorsAgentOrProject(t *testing.T) {
	w := newWorld(t, echo)
	ada := w.member("ada")
	theirs := must(ada.Agents.SaveProject(agent.Project{Name: "Shop"}))(t)
	own := must(w.Agents.SaveProject(agent.Project{Name: "Shop"}))(t)
	require.NoError(t, ada.Agents.SetMember(protocol.Membership{Project: theirs.ID, Account: "owner", Member: true}))
	must(ada.Agents.Save(agent.Agent{Name: "Editor", AllowChat: true, Project: theirs.ID}))(t)
	require.NoError(t, ada.Agents.Permit(protocol.Permit{Agent: "Editor", Permission: agent.Permission{Holder: agent.Everyone, Level: agent.View}}))
	require.Equal(t, "Editor project Shop", w.picker()[0])

	assert.Equal(t, "assistant", w.summary(w.say(protocol.Send{Text: "hi"})).Agent)
	ben := w.member("ben")
	assert.Equal(t, "first-"+ben.id, ben.summary(ben.say(protocol.Send{Text: "hi"})).Agent)
	assert.Equal(t, "editor", w.summary(w.say(protocol.Send{Agent: "Editor", Text: "hi"})).Agent)
	require.NoError(t, w.Agents.Permit(protocol.Permit{Agent: "editor", Permission: agent.Permission{Holder: agent.ProjectMembers, ID: "Shop", Level: agent.View}}))
	assert.Equal(t, own.ID, w.offer("editor").Agent.Permissions[0].ID)

	hers := ben.offer("Editor")
	assert.Equal(t, "ada", hers.By)
	must(w.Accounts.Change(protocol.AccountChange{ID: "ada", Disabled: new(true)}))(t)
	assert.Len(t, ben.picker(), 1)
	must(w.Accounts.Change(protocol.AccountChange{ID: "ada", Disabled: new(false)}))(t)
	require.NoError(t, w.Agents.Permit(protocol.Permit{Agent: hers.Agent.ID, Permission: agent.Permission{Holder: agent.Everyone}, Remove: true}))
	assert.Len(t, ben.picker(), 1)
}

func TestARenamedProviderKeepsItsPrices(t *testing.T) {
	w := newWorld(t, echo)
	require.NoError(t, w.Credits.SetPrice(protocol.PriceChange{Model: "mock/m1", Input: "7", Output: "7"}))
	must(w.Providers.Update(protocol.UpdateProvider{ID: "mock", Draft: provider.Draft{Name: "新"}}))(t)
	prices := must(w.Credits.Prices())(t)
	assert.Equal(t, []any{"新/m1", protocol.PriceSet}, []any{prices[1].Model, prices[1].Source})
}
