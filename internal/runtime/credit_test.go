package runtime

import (
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
)

// payer adds an account with so many credits. Each of m1's scripted rounds then costs one: ten tokens in, at a tenth each.
func (w *world) payer(name, credits string, admin bool) person {
	p := w.as(must(w.Accounts.Add(protocol.NewAccount{Name: name, Admin: admin}))(w.t).ID)
	require.NoError(w.t, w.Credits.SetPrice(protocol.PriceChange{Model: "mock/m1", Input: "1000", Output: "0"}))
	if credits != "0" {
		must(w.Credits.Grant(protocol.CreditGrant{Account: name, Credits: credits}))(w.t)
	}
	return p
}

func (w *world) ledger() protocol.Ledger { return must(w.Credits.Ledger(protocol.LedgerRead{}))(w.t) }

func (w *world) creditsLeft() string { return w.ledger().Balance.Amount.In(protocol.Credit) }

func (w *world) usage() protocol.UsageReport { return must(w.Usage.Report(protocol.UsageQuery{}))(w.t) }

func (w *world) refusal(id string) fault.Code {
	if failure := lastTurn(w.page(id)).Error; failure != nil {
		return failure.Code
	}
	return ""
}

func requestsOf(rows []protocol.UsageRow) map[string]int64 {
	requests := map[string]int64{}
	for _, row := range rows {
		requests[row.Name] = row.Requests
	}
	return requests
}

func TestStarterPaysForTheHouseKeyUntilNothingIsLeft(t *testing.T) {
	w := newWorld(t, echo)
	mei := w.payer("mei", "1.5", false)
	id := mei.say(protocol.Send{Model: "mock/m1", Text: "one"})
	assert.Equal(t, []string{"one", "m1: one"}, texts(mei.page(id)), "the reply says nothing of it")
	assert.Equal(t, "m1: two", mei.then(id, "two"))
	assert.Empty(t, mei.then(id, "three"))
	assert.Equal(t, fault.NoCredits, mei.refusal(id))
	assert.Equal(t, fault.NoCredits, mei.refusal(mei.say(protocol.Send{Model: "mock/m2", Text: "no known price"})))
	assert.Len(t, w.model.Requests(), 2)

	require.NoError(t, w.Credits.SetPrice(protocol.PriceChange{Model: "m2", Input: "0", Output: "0"}))
	assert.Equal(t, "m2: free", mei.reply(mei.say(protocol.Send{Model: "mock/m2", Text: "free"})))
	assert.Equal(t, "m1: mine", w.reply(w.say(protocol.Send{Model: "mock/m1", Text: "mine"})))
	assert.Empty(t, w.ledger().Entries)

	require.NoError(t, mei.Conversations.Delete(protocol.ID{ID: id}))
	must(w.Credits.Grant(protocol.CreditGrant{Account: "MEI", Credits: "-2", Note: "a correction"}))(t)
	w.restart()
	mei = w.as(mei.id)
	assert.Equal(t, "-2.5", mei.creditsLeft())
	entries := mei.ledger().Entries
	require.Len(t, entries, 4)
	assert.Equal(t, []string{"owner", "a correction", "Assistant", "mock/m1"}, []string{entries[0].Grantor, entries[0].Note, entries[1].AgentName, entries[1].Model})
	assert.Equal(t, map[string]int64{"mock/m1": 2, "mock/m2": 1}, requestsOf(mei.usage().Models))
}

func TestOwnKeyCostsNothingAndDelegatedWorkIsTheStarters(t *testing.T) {
	w := newWorld(t, obedient)
	w.set(func(s *protocol.Settings) { s.ModelTitles = false })
	ann := w.payer("ann", "1", true)
	mock := must(ann.Providers.SetKey(protocol.NamedKey{Provider: "mock", Name: "lab", Key: "sk-lab"}))(t)
	must(ann.Agents.Save(agent.Agent{Name: "worker", AllowChat: true, DefaultModel: "mock/m1"}))(t)
	must(ann.Agents.Save(agent.Agent{Name: "boss", AllowChat: true, Delegates: []string{"worker"}, Keys: map[string]string{mock.ID: mock.KeyNames[0]}}))(t)

	id := ann.say(protocol.Send{Agent: "boss", Text: handing("worker", "hello")})
	assert.Equal(t, "0", ann.creditsLeft())
	assert.Equal(t, map[string]int64{"boss": 2, "worker": 1}, requestsOf(ann.usage().Agents))
	assert.Contains(t, ann.then(id, handing("worker", "hello")), "no credits left")
	assert.Equal(t, "0", ann.creditsLeft())
	assert.Equal(t, "Bearer sk-lab", w.lastRequest().Header.Get("Authorization"))
}

func TestParallelTasksOverdrawByOneRoundEachAndStop(t *testing.T) {
	const tasks = 6
	var arrived sync.WaitGroup
	arrived.Add(tasks)
	w := newWorld(t, func(e *providertest.Exchange) {
		if lastMessage(e.Request) == "go" {
			arrived.Done()
			arrived.Wait()
		}
		e.Call(timeline.NewID(), "current_time", "{}")
		e.Finish()
	})
	mei := w.payer("mei", "0.5", false)
	var ids []string
	for range tasks {
		ids = append(ids, must(mei.Conversations.Send(protocol.Send{Model: "mock/m1", Task: true, Text: "go"}))(t).Conversation.ID)
	}
	for _, id := range ids {
		mei.settle(id)
		assert.Equal(t, fault.NoCredits, mei.refusal(id))
		assert.Zero(t, mei.summary(id).ContinueAt)
	}
	assert.Len(t, w.model.Requests(), tasks)
	assert.Equal(t, "-5.5", mei.creditsLeft())
}

func TestStoppedReplyIsChargedByEstimate(t *testing.T) {
	w := newWorld(t, echo)
	mei := w.payer("mei", "100", false)
	id := must(mei.Conversations.Send(protocol.Send{Model: "mock/m1", Text: "stall"}))(t).Conversation.ID
	mei.untilText(id, "m1: stall")
	require.NoError(t, mei.Conversations.Stop(protocol.ID{ID: id}))
	mei.settle(id)
	charge := mei.ledger().Entries[0]
	assert.True(t, charge.Estimated)
	assert.Less(t, charge.Amount, protocol.Money(-protocol.Credit))
}

func TestTitlesAndSummariesAreMeteredAndCopiesAreNot(t *testing.T) {
	w := newWorld(t, func(e *providertest.Exchange) {
		if len(e.Request.Body) > 20_000 && !isSummaryRequest(e.Request) {
			e.Fail(400, `{"error":{"message":"maximum context length exceeded","code":"context_length_exceeded"}}`)
			return
		}
		e.Text("Noted")
		e.Finish()
	})
	id := w.say(protocol.Send{Text: strings.Repeat("word ", 3000)})
	w.eventually(id, func() bool { return w.summary(id).Title == "Noted" })
	w.then(id, strings.Repeat("more ", 1500))
	require.Contains(t, notices(w.page(id)), timeline.Summarised)
	answered := 0
	for _, request := range w.model.Requests() {
		if len(request.Body) <= 20_000 || isSummaryRequest(request) {
			answered++
		}
	}
	must(w.Conversations.Fork(protocol.Fork{Conversation: id}))(t)
	exported := w.export(id, "json")
	require.NoError(t, w.Conversations.Delete(protocol.ID{ID: id}))
	w.importFile(exported)
	assert.EqualValues(t, answered, w.usage().Total.Requests)
}

func TestMonthlyBudgetCountsAndStopsCodingAgentsToo(t *testing.T) {
	s := newStudio(t)
	require.NoError(t, s.Credits.SetBudget(protocol.BudgetChange{Dollars: "0.02"}))
	id := s.code("usage ;; usage")
	assert.EqualValues(t, 20_000, must(s.Credits.Budget())(t).Spent)
	assert.Equal(t, map[string]int64{"coder": 1}, requestsOf(s.usage().Agents))
	s.then(id, "usage")
	assert.Equal(t, []fault.Code{fault.BudgetSpent, fault.BudgetSpent}, []fault.Code{s.refusal(id), s.refusal(s.ask("hello"))})
	assert.Empty(t, s.model.Requests())

	require.NoError(t, s.Credits.SetBudget(protocol.BudgetChange{}))
	assert.Empty(t, s.refusal(s.ask("hello")))
}

func TestMemberSeesOnlyTheirOwnUsageAndNobodyAPrivateAgentsName(t *testing.T) {
	w := newWorld(t, echo)
	mei := w.payer("=小美", "5", false)
	must(mei.Agents.Save(agent.Agent{Name: "Job hunt", AllowChat: true}))(t)
	mei.say(protocol.Send{Agent: "Job hunt", Model: "mock/m1", Text: "hi"})
	w.say(protocol.Send{Agent: "Editor", Text: "hi"})

	assert.Equal(t, map[string]int64{"Job hunt": 1}, requestsOf(mei.usage().Agents))
	assert.Equal(t, map[string]int64{"=小美": 1}, requestsOf(mei.usage().People))
	for _, other := range []string{"owner", "nobody"} {
		_, err := mei.Usage.Export(protocol.UsageExport{UsageQuery: protocol.UsageQuery{Account: other}})
		assert.True(t, fault.Is(err, fault.AdminsOnly))
		_, err = mei.Credits.Ledger(protocol.LedgerRead{Account: other})
		assert.True(t, fault.Is(err, fault.AdminsOnly))
	}

	assert.Equal(t, map[string]int64{"Editor": 1, "": 1}, requestsOf(w.usage().Agents))
	charge := must(w.Credits.Ledger(protocol.LedgerRead{Account: mei.id}))(t).Entries[0]
	assert.Empty(t, charge.Agent+charge.AgentName)
	assert.Regexp(t, "^\uFEFFday,person,agent,model,requests,[a-z_,]+\r\n[0-9-]+,'=小美,,mock/m1,1,10,0,1,0.01,1,0,0\r\n$",
		must(w.Usage.Export(protocol.UsageExport{UsageQuery: protocol.UsageQuery{Account: mei.id}}))(t).Text)
}
