package runtime

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/agent"
	"parley/internal/protocol"
)

func TestNeverFollowsAWorkflowToItsNewToolName(t *testing.T) {
	w := newWorld(t, echo)
	flow := w.flow("{name: Risky, tool: risky, steps: [reply: ran]}")
	project := must(w.Agents.SaveProject(agent.Project{Name: "shop"}))(t)
	must(w.Agents.Save(agent.Agent{Name: "careful", AllowChat: true, Project: project.ID, Rules: map[string]agent.Rule{flow.ToolName: agent.Never}}))(t)
	must(w.Workflows.Change(protocol.WorkflowChange{ID: flow.ID, Agents: &[]string{"careful"}}))(t)
	isKeptFrom := func(toolName string) {
		t.Helper()
		assert.Equal(t, map[string]agent.Rule{toolName: agent.Never}, w.offer("careful").Agent.Rules)
		w.say(protocol.Send{Agent: "careful", Text: "hi"})
		assert.NotContains(t, string(w.lastRequest().Body), toolName)
	}
	require.NoError(t, w.Workflows.SetCode(protocol.WorkflowCode{Code: "home"}))
	isKeptFrom("home-risky")
	w.flow("{name: Risky, tool: bold, steps: [reply: ran]}")
	isKeptFrom("home-bold")
	must(w.Workflows.Change(protocol.WorkflowChange{ID: flow.ID, Project: &project.ID}))(t)
	isKeptFrom("shop-bold")
	require.NoError(t, w.Agents.DeleteProject(protocol.ID{ID: project.ID}))
	isKeptFrom("home-bold")
}

func TestAWorkflowStaysBarredInADelegatedConversationUnderItsNewToolName(t *testing.T) {
	w := newWorkshop(t, obedient)
	flow := w.flow("{name: Risky, tool: risky, steps: [reply: ran]}")
	must(w.Workflows.Change(protocol.WorkflowChange{ID: flow.ID, Agents: &[]string{"worker"}}))(t)
	id := w.withBoss(map[string]agent.Rule{flow.ToolName: agent.Never}).command(handing("worker", "hello"))
	w.settle(id)
	renamed := w.flow("{name: Risky, tool: bold, steps: [reply: ran]}").ToolName

	child := w.below(id)[0].ID
	w.then(child, "hello")
	assert.NotContains(t, string(w.lastRequest().Body), renamed)
	own := w.begin(renamed)
	w.settle(own)
	assert.Equal(t, "Said: ran", w.reply(own), "the worker has it where it was not delegated to")
}
