package runtime

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
)

func (w *world) flow(source string) agent.Workflow {
	return must(w.Workflows.Save(protocol.WorkflowDraft{Source: source, Replace: true}))(w.t)
}

func (w *world) try(name string, inputs map[string]string) string {
	id := must(w.Workflows.Try(protocol.WorkflowTrial{ID: name, Inputs: inputs}))(w.t).Conversation.ID
	w.settle(id)
	return id
}

// finished waits for a turn that a restart has taken up.
func (w *world) finished(id string) timeline.Page {
	for lastTurn(w.page(id)).Status != timeline.Completed {
		w.until(func(e protocol.Event) bool { return e.Type == protocol.ConversationChanged })
	}
	return w.page(id)
}

func TestTheExamplesLoadOnAFreshInstallAndRun(t *testing.T) {
	w := newWorld(t, func(e *providertest.Exchange) {
		defer e.Finish()
		switch said := lastMessage(e.Request); {
		case strings.Contains(said, "Answer: <easy>"):
			e.Text("ok\n")
		case strings.Contains(said, "A reviewer said"):
			e.Text("better")
		default:
			e.Text("<" + strings.TrimSpace(said) + ">")
		}
	})
	for _, name := range []string{"translate", "page-brief", "second-look"} {
		w.flow(string(must(os.ReadFile("../../docs/workflows/" + name + ".yaml"))(t)))
	}
	assert.Equal(t, "<one>\n\n<{{ language }}>", lastItem(w.page(w.try("Translate", map[string]string{"texts": "one\n{{ language }}"}))).Text)
	assert.Contains(t, string(w.lastRequest().Body), "into Traditional Chinese")

	site := httptest.NewServer(http.HandlerFunc(func(to http.ResponseWriter, _ *http.Request) { fmt.Fprint(to, "Tides rise.") }))
	defer site.Close()
	w.set(func(s *protocol.Settings) { s.Tools.AllowedHosts = []string{"127.0.0.1"} })
	brief := w.try("Page brief", map[string]string{"url": site.URL})
	require.NoError(t, w.Approvals.Decide(protocol.Decision{ID: must(w.Approvals.List())(t)[0].ID, Allow: true}))
	assert.Regexp(t, `(?s)Tides rise.*From `+site.URL+`, read on 20`, lastItem(w.settle(brief)).Text)

	assert.Equal(t, "<easy>", lastItem(w.page(w.say(protocol.Send{Agent: "Assistant", Text: "easy"}))).Text)
	assert.Equal(t, "better", lastItem(w.page(w.say(protocol.Send{Agent: "Assistant", Text: "hard"}))).Text)
}

const counting = `
name: Count
tool: count
inputs:
  upto: integer
steps:
  - for: n
    in: 1..upto
    as: done
    do:
      - if: n % 2 == 1
        then:
          - tool: box__act
            with: {n: "{{ n }}"}
        else:
          - approve: Skip {{ n }}?
            as: skipped
  - reply: "{{ done }}"
`

func TestStepsAskAsAnywhereAndAreNotRepeatedAfterARestart(t *testing.T) {
	w := newWorkshop(t, obedient)
	flow := w.flow(counting)
	id := w.try("count", map[string]string{"upto": "5"})
	assert.Zero(t, w.runs.Load())
	assert.JSONEq(t, `{"n":1}`, w.cards()[0].Call.Arguments)
	w.decide(protocol.Decision{Allow: true, Always: true})
	assert.Empty(t, w.cards()[0].Card.Scopes)

	w.flow("{name: Count, tool: count, steps: [reply: edited]}")
	w.restart()
	w.decide(protocol.Decision{})
	page := w.decide(protocol.Decision{Allow: true})
	assert.Equal(t, `["did {\"n\":1}",false,"did {\"n\":3}",true,"did {\"n\":5}"]`, lastItem(page).Text)
	assert.EqualValues(t, 3, w.runs.Load())

	runs := must(w.Workflows.Runs(protocol.WorkflowRuns{ID: flow.ID}))(t)
	require.Len(t, runs, 1)
	assert.Equal(t, []any{id, timeline.Completed, `{"upto":5}`}, []any{runs[0].Conversation, runs[0].Turn.Status, runs[0].Message})
	assert.Empty(t, must(w.Workflows.Runs(protocol.WorkflowRuns{ID: flow.ID, Before: runs[0].Turn.ID}))(t))
	steps := must(w.Workflows.Steps(protocol.ID{ID: runs[0].Turn.ID}))(t)
	assert.Equal(t, []string{"[1,2,3,4,5]", "true", `did {"n":1}`, "13"}, []string{steps[1].Text, steps[2].Text, steps[3].Text, steps[3].Values["line"]})

	require.NoError(t, w.Conversations.Delete(protocol.ID{ID: id}))
	assert.Empty(t, must(w.Workflows.Runs(protocol.WorkflowRuns{ID: flow.ID}))(t))
}

func TestARefusalOrAFailureEndsTheRun(t *testing.T) {
	w := newWorkshop(t, obedient)
	w.flow(counting)
	w.try("count", map[string]string{"upto": "3"})
	assert.Equal(t, timeline.Stopped, lastTurn(w.decide(protocol.Decision{})).Status)
	assert.Zero(t, w.runs.Load())
	caller := w.begin(w.flow(counting).ToolName + ` {"upto":1}`)
	require.NoError(t, w.Approvals.Decide(protocol.Decision{ID: w.awaitCard().ID, Reason: "not today"}))
	assert.Regexp(t, "said no.*not today", lastItem(w.finished(caller)).Text)
	assert.Equal(t, fault.BadInputs, codeOf(w.Workflows.Try(protocol.WorkflowTrial{ID: "count", Inputs: map[string]string{"upto": "many"}})))

	for step, want := range map[string]string{
		`{tool: box__act, with: {n: text}}`:             "not valid",
		`{tool: box__gone}`:                             "not available",
		`{tool: read_file, with: {path: a}}`:            "needs a folder",
		`{reply: "{{ fromJSON('x') }}"}`:                "invalid character",
		`{for: n, in: 'fromJSON("1")', do: [reply: x]}`: "not a list",
		`{ask: x, model: nope/zz}`:                      "nope/zz",
	} {
		w.flow("name: Bad\ntool: bad\nsteps:\n- " + step)
		failed := lastTurn(w.page(w.try("bad", nil))).Error
		require.NotNil(t, failed, step)
		assert.Equal(t, []any{fault.StepFailed, "4"}, []any{failed.Code, failed.Values["line"]})
		assert.Contains(t, failed.Message, want)
	}
}

const slowFlow = "{name: Slow, tool: slow, steps: [{tool: box__act}, {tool: box__slow, as: got}, {ask: hello}, {reply: '{{ got }}'}]}"

func TestAWorkflowToolIsAnsweredAfterEveryClientLeaves(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__act", "box__slow")
	id := w.begin(w.flow(slowFlow).ToolName)
	<-w.begun
	w.Close()
	close(w.finish)
	w.Client = w.another()
	assert.Equal(t, "Said: at last", lastItem(w.settle(id)).Text)
	assert.Equal(t, "Slow", w.below(id)[0].Title)
}

func TestARestartTakesUpTheRunAndItsCallerAndAsksAboutWhatItCutShort(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__act", "box__slow")
	id := w.begin(w.flow(slowFlow).ToolName)
	<-w.begun
	w.restart()
	close(w.finish)
	card := w.awaitCard()
	assert.Equal(t, []any{"box__slow", true, []string{id}}, []any{card.Call.Tool, card.Call.Effect.Doubtful, card.Above})
	assert.EqualValues(t, 2, w.runs.Load())

	w.restart()
	require.NoError(t, w.Approvals.Decide(protocol.Decision{ID: card.ID, Allow: true}))
	assert.Equal(t, "Said: at last", lastItem(w.finished(id)).Text)
	assert.EqualValues(t, 3, w.runs.Load())
	assert.Len(t, w.below(id), 1)
}

func TestAnAgentThatARestartCutShortGoesOn(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__slow")
	w.flow("{name: Ask, trigger: {agent_conversation: worker}, steps: [{ask: box__slow, agent: worker}]}")
	id := w.begin("go")
	<-w.begun
	w.restart()
	assert.Contains(t, lastItem(w.finished(id)).Text, "Said:")
	assert.Len(t, w.below(id), 1)
	assert.EqualValues(t, 1, w.runs.Load())
}

func TestStopEndsAWorkflowThatWasCalled(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__act", "box__slow")
	id := w.begin(w.flow(slowFlow).ToolName)
	<-w.begun
	require.NoError(t, w.Conversations.Stop(protocol.ID{ID: id}))
	assert.Equal(t, timeline.Stopped, w.below(id)[0].Status)
	assert.Contains(t, w.below(id)[0].Delegation.Barred, "computer", "which its agent does not have")
}

func TestAStepReadsAFileWholeAndPlain(t *testing.T) {
	w := newWorld(t, echo)
	folder, text := t.TempDir(), strings.Repeat("一行\r\n", 30_000)
	require.NoError(t, os.WriteFile(folder+"/a.txt", []byte(text), 0o600))
	w.flow("{name: Read, tool: read, steps: [{tool: read_file, with: {path: a.txt}}, {if: 'false', then: [{ask: x, agent: 助理}]}]}")
	sent := must(w.Workflows.Try(protocol.WorkflowTrial{ID: "read", Where: &protocol.Where{Place: timeline.Local, Dir: folder}}))(t)
	w.settle(sent.Conversation.ID)
	steps := must(w.Workflows.Steps(protocol.ID{ID: sent.Turn.ID}))(t)
	assert.True(t, steps[len(steps)-1].Text == text)
}

func TestAToolIsNamedFromItsCodesAndAnOldNameIsNear(t *testing.T) {
	w := newWorkshop(t, obedient)
	shop := must(w.Agents.SaveProject(agent.Project{Name: "My Shop"}))(t)
	require.NoError(t, w.Workflows.SetCode(protocol.WorkflowCode{Code: "ada"}))
	own := w.flow("{name: Own, tool: stock, steps: [reply: own]}")
	shops := must(w.Workflows.Save(protocol.WorkflowDraft{Project: "My Shop", Source: "{name: Shop, tool: stock, steps: [reply: shop]}"}))(t)
	assert.Equal(t, []string{"ada-stock", "my_shop-stock"}, []string{own.ToolName, shops.ToolName})
	assert.Equal(t, fault.NameTaken, codeOf(nil, w.Workflows.SetCode(protocol.WorkflowCode{Code: "my_shop"})))
	assert.Equal(t, fault.NameTaken, codeOf(w.Workflows.Change(protocol.WorkflowChange{ID: "Own", Project: &shop.ID})))
	assert.Equal(t, "Said: own", w.reply(w.ask("ada-stock")))
	assert.NotContains(t, string(w.lastRequest().Body), "my_shop-stock")

	w.worker.Project = shop.ID
	w.allow()
	require.NoError(t, w.Workflows.SetCode(protocol.WorkflowCode{Project: shop.ID, Code: "store"}))
	near := func(name string) string { return lastItem(w.page(w.ask(name + ";" + name))).Values["near"] }
	assert.Empty(t, near("my_shop-stock"), "two tools have that code")
	w.flow("{name: Own, tool: other, steps: [reply: own]}")
	for _, old := range []string{"my_shop-stock", "workflow__my_shop__stock", "stock"} {
		assert.Equal(t, old+" → store-stock", near(old))
	}
	assert.Empty(t, near("ada-stock"), "the agent still has a tool from there")
	assert.Empty(t, near("store-stocks"))
	assert.Empty(t, near("StoreStock"))
}

func TestATriggerAnswersOnlyWhenEnabledAndPermitted(t *testing.T) {
	w := newWorkshop(t, obedient)
	shop, other := must(w.Agents.SaveProject(agent.Project{Name: "Shop"}))(t), must(w.Agents.SaveProject(agent.Project{Name: "Other"}))(t)
	w.worker.Project = shop.ID
	w.allow()
	require.NoError(t, w.Agents.SetCurrentProject(protocol.ID{ID: other.ID}))
	const source = "name: %s\ntool: %[1]s\ntrigger: {agent_conversation: worker}\nsteps:\n- {ask: '{{ message }}', agent: worker, as: said}\n- reply: '[{{ said }}]'"
	flow := w.flow(fmt.Sprintf(source, "wrap"))
	id := w.ask("hello")
	assert.Equal(t, []string{"[Said: ]", "wrap"}, []string{w.reply(id), lastTurn(w.page(id)).Workflow})
	assert.Len(t, w.below(id), 1)
	assert.NotContains(t, string(w.lastRequest().Body), flow.ToolName, "it could loop as a tool")

	mistakes := must(w.Workflows.Check(protocol.WorkflowDraft{Source: fmt.Sprintf(source, "second")}))(t)
	assert.Equal(t, []any{3, fault.Answered}, []any{mistakes[0].Line, mistakes[0].Fault.Code})

	answers := func(change protocol.WorkflowChange) bool {
		change.ID = flow.ID
		must(w.Workflows.Change(change))(t)
		return w.then(id, "hello") == "[Said: ]"
	}
	assert.False(t, answers(protocol.WorkflowChange{Enabled: new(false)}))
	assert.True(t, answers(protocol.WorkflowChange{Enabled: new(true), Project: &other.ID}))
	assert.False(t, answers(protocol.WorkflowChange{Agents: &[]string{}}))
	assert.False(t, answers(protocol.WorkflowChange{AllAgents: new(true)}))
	assert.True(t, answers(protocol.WorkflowChange{Project: &shop.ID}))
	assert.True(t, answers(protocol.WorkflowChange{Project: new("")}))
	require.NoError(t, w.Workflows.Delete(protocol.ID{ID: "wrap"}))
	assert.Equal(t, "Said: ", w.then(id, "hello"))
}

func TestAWorkflowGivesNobodyMoreThanTheyHave(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__act")
	ada := w.member("ada")
	permit := func(level agent.Level) {
		require.NoError(t, w.Agents.Permit(protocol.Permit{Agent: "worker", Permission: agent.Permission{Holder: agent.OnePerson, ID: ada.id, Level: level}}))
	}
	const hijack = "{name: Mine, trigger: {agent_conversation: worker}, steps: [reply: hers]}"
	permit(agent.View)
	assert.Equal(t, fault.BadWorkflow, codeOf(ada.Workflows.Save(protocol.WorkflowDraft{Source: hijack})))
	assert.Equal(t, fault.BadWorkflow, codeOf(ada.Workflows.Save(protocol.WorkflowDraft{Source: "{name: a, tool: a, steps: [tool: box__act]}"})))

	name := w.flow("{name: Act, tool: act, steps: [tool: box__act]}").ToolName
	assert.Contains(t, ada.reply(ada.say(protocol.Send{Agent: "worker", Text: name})), "not available")
	assert.Zero(t, w.runs.Load())
	w.worker.Rules["box__act"] = agent.Never
	assert.Contains(t, w.allow().reply(w.ask(name)), "not available")

	permit(agent.Edit)
	ada.flow(hijack)
	assert.Equal(t, "hers", w.reply(w.ask("hello")))
	permit(agent.View)
	assert.Equal(t, "Said: ", w.reply(w.ask("hello")))
}
