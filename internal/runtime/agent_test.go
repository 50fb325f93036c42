package runtime

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
)

func (w *world) order() (names []string) {
	for _, offer := range must(w.Agents.List())(w.t).Offers {
		names = append(names, offer.Agent.Name)
	}
	return names
}

func TestPickerOrderAndTheFirstCard(t *testing.T) {
	w := newWorld(t, echo)
	zoo := must(w.Agents.SaveProject(agent.Project{Name: "Zoo", Instructions: "Mind the animals."}))(t)
	art := must(w.Agents.SaveProject(agent.Project{Name: "art"}))(t)
	for _, a := range []agent.Agent{
		{Name: "z1", Project: zoo.ID}, {Name: "a1", Project: art.ID, AllowChat: true}, {Name: "mine"},
		{Name: "z2", Project: zoo.ID, AllowChat: true, Instructions: "Feed them.", ReplyStyle: "Brief."},
	} {
		must(w.Agents.Save(a))(t)
	}
	assert.Equal(t, []string{"a1", "z1", "z2", "Assistant", "Researcher", "Editor", "mine"}, w.order())

	require.NoError(t, w.Agents.SetCurrentProject(protocol.ID{ID: zoo.ID}))
	require.NoError(t, w.Agents.Move(protocol.Move{ID: "mine", By: -1}))
	w.restart()
	assert.Equal(t, []string{"z1", "z2", "a1", "Assistant", "Researcher", "mine", "Editor"}, w.order())
	w.say(protocol.Send{Text: "hi"})
	assert.Equal(t, "Mind the animals.\n\nFeed them.\n\nReply style:\nBrief.", w.lastRequest().Messages[0].Content)
	_, err := w.Conversations.Send(protocol.Send{Agent: "z1", Text: "hi"})
	assert.True(t, fault.Is(err, fault.NoAgent))

	require.NoError(t, w.Agents.DeleteProject(protocol.ID{ID: zoo.ID}))
	assert.Equal(t, []string{"a1", "Assistant", "Researcher", "mine", "Editor", "z1", "z2"}, w.order())
}

func TestAgentUsesItsOwnModelsAndKey(t *testing.T) {
	w := newWorld(t, echo)
	mock := must(w.Providers.List())(t)[0]
	must(w.Providers.SetKey(protocol.NamedKey{Provider: mock.ID, Name: "work", Key: "sk-work-key"}))(t)
	must(w.Agents.Save(agent.Agent{Name: "picky", AllowChat: true, Models: []string{"mock/m2"}, Keys: map[string]string{mock.ID: "work"}}))(t)

	_, err := w.Conversations.Send(protocol.Send{Agent: "picky", Model: "mock/m1", Text: "hi"})
	assert.True(t, fault.Is(err, fault.ModelNotAllowed))
	must(w.Providers.Update(protocol.UpdateProvider{ID: mock.ID, Draft: provider.Draft{Name: "renamed"}}))(t)
	w.say(protocol.Send{Agent: "picky", Text: "hi"})
	assert.Equal(t, "m2", w.lastRequest().Model)
	assert.Equal(t, "Bearer sk-work-key", w.lastRequest().Header.Get("Authorization"))
}

func TestConversationOfADeletedAgentGoesOnWithoutTools(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__act")
	id := w.say(protocol.Send{Agent: "worker", Model: "mock/m2", Text: "box__act"})
	require.NoError(t, w.Agents.Delete(protocol.ID{ID: "worker"}))
	w.say(protocol.Send{Conversation: id, Text: "box__act", Search: new(true)})
	assert.Equal(t, "m2", w.lastRequest().Model)
	assert.Empty(t, w.lastRequest().Tools)
	assert.Len(t, w.page(id).Turns, 2)
}

func TestExportCarriesNoTrustAndDuplicateDoes(t *testing.T) {
	w := newWorkshop(t, obedient)
	w.worker.Instructions, w.worker.Rules["box__big"] = "第一行\n  second: line\n", agent.Never
	w.allow("box__act")
	twin := must(w.Agents.Duplicate(protocol.ID{ID: "worker"}))(t)
	assert.Equal(t, []any{"worker 2", w.worker.Rules}, []any{twin.Name, twin.Rules})

	file := must(w.Agents.Export(protocol.ID{ID: "worker"}))(t)
	assert.Contains(t, file, "第一行\n")
	imported := must(w.Agents.Import(protocol.Text{Text: strings.ReplaceAll(file, "- box\n", "- box\n    - absent\n")}))(t)
	assert.Equal(t, []string{"absent"}, imported.MissingServers)
	a := imported.Agent
	assert.Equal(t, []any{"worker 3", w.worker.Instructions, []string{"box"}}, []any{a.Name, a.Instructions, a.Servers})
	assert.Equal(t, map[string]agent.Rule{"box__big": agent.Never}, a.Rules)

	for _, wrong := range []string{"", "just words", "name: x\nrules: {box__act: allow}", "name: x\ntools: [shell]"} {
		_, err := w.Agents.Import(protocol.Text{Text: wrong})
		assert.True(t, fault.Is(err, fault.BadAgent), wrong)
	}
}
