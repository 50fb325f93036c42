package runtime

import (
	"encoding/json"
	"fmt"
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

// withBoss adds an agent that may delegate to the worker, and to itself.
func (w *workshop) withBoss(rules map[string]agent.Rule) *workshop {
	boss := must(w.Agents.Save(agent.Agent{Name: "boss", AllowChat: true, Rules: rules}))(w.t)
	boss.Delegates = []string{"worker", "boss"}
	must(w.Agents.Save(boss))(w.t)
	return w
}

func callOf(name string, pairs ...string) string {
	arguments := map[string]string{}
	for i := 0; i < len(pairs); i += 2 {
		arguments[pairs[i]] = pairs[i+1]
	}
	encoded, _ := json.Marshal(arguments)
	return name + " " + string(encoded)
}

func handing(to, task string) string { return callOf("delegate", "agent", to, "task", task) }

func (w *world) command(script string) string {
	return must(w.Conversations.Send(protocol.Send{Agent: "boss", Text: script}))(w.t).Conversation.ID
}

func (w *world) below(id string) []timeline.Conversation {
	return must(w.Delegations.Below(protocol.ID{ID: id}))(w.t)
}

func (w *workshop) awaitCard() protocol.Pending {
	for len(w.cards()) == 0 {
		w.until(func(e protocol.Event) bool { return e.Type == protocol.ApprovalsChanged })
	}
	return w.cards()[0]
}

func TestChildrenRunAtOnceAndKeepTheirOwnRows(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__slow").withBoss(map[string]agent.Rule{"box__slow": agent.Allow})
	id := w.command(handing("worker", "box__slow") + "+" + handing("worker", "box__slow") + "+" + handing("Editor", "hello"))
	<-w.begun
	<-w.begun
	close(w.finish)
	page := w.settle(id)
	assert.Regexp(t, `^Said: Said: at last \| Said: at last \| Error: you may not delegate to "Editor"`, w.reply(id))
	assert.Len(t, page.Items, 5)
	children := w.below(id)
	require.Len(t, children, 2)
	assert.Equal(t, id, children[0].Parent)
	assert.ElementsMatch(t, []string{children[0].ID, children[1].ID}, []string{page.Items[1].Values["child"], page.Items[2].Values["child"]})

	listing := must(w.Conversations.List(protocol.List{Group: new("")}))(t)
	assert.Equal(t, []int{1, 2}, []int{len(listing.Conversations), len(listing.Below)})
	require.NoError(t, w.Conversations.Delete(protocol.ID{ID: id}))
	assert.Empty(t, must(w.Conversations.List(protocol.List{}))(t).Conversations)
}

func TestChildHasNoMoreRightsThanItsParent(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__act", "box__big").withBoss(map[string]agent.Rule{"box__big": agent.Never})
	id := w.command(handing("worker", "box__act"))
	card := w.awaitCard()
	assert.Equal(t, w.worker.ID, card.Agent)
	assert.Equal(t, []string{id}, card.Above)
	assert.Zero(t, w.runs.Load())
	assert.NotContains(t, string(w.lastRequest().Body), "box__big")
	w.decide(protocol.Decision{Allow: true})
	w.settle(id)
	assert.Equal(t, "Said: Said: did {}", w.reply(id))
}

func TestFollowUpNeedsTheSameIntentAndAcceptIsFinal(t *testing.T) {
	w := newWorkshop(t, obedient).withBoss(nil)
	id := w.command(handing("worker", "hello"))
	w.settle(id)
	child := w.below(id)[0].ID
	assert.Contains(t, w.then(id, "list_tasks"), child)
	followUp := func(intent string) string {
		return w.then(id, callOf("follow_up", "id", child, "intent", intent, "message", "current_time"))
	}
	assert.Contains(t, followUp("something else"), "delegate other work anew")
	assert.Len(t, w.page(child).Turns, 1)
	answer := followUp("hello")
	assert.Len(t, w.page(child).Turns, 2)

	assert.Equal(t, answer, w.then(id, callOf("accept_task", "id", child)))
	assert.Contains(t, followUp("hello"), "has ended")
	assert.Equal(t, answer, "Said: "+must(w.Delegations.Accept(protocol.ID{ID: child}))(t))
	stranger := w.command(callOf("cancel_task", "id", child))
	w.settle(stranger)
	assert.Contains(t, w.reply(stranger), "has no task")
}

func TestTaskThatNeverRanTakesNoFollowUp(t *testing.T) {
	w := newWorkshop(t, func(e *providertest.Exchange) {
		if lastMessage(e.Request) == "doomed" {
			e.Fail(400, `{"error":{"message":"no"}}`)
		} else {
			obedient(e)
		}
	}).withBoss(nil)
	id := w.command(handing("worker", "doomed"))
	w.settle(id)
	assert.Contains(t, w.reply(id), "The task failed")
	assert.Contains(t, w.then(id, callOf("follow_up", "id", w.below(id)[0].ID, "intent", "doomed", "message", "hello")), "has not run")
}

func TestCancelStopsAndBlocksAllBelow(t *testing.T) {
	w := newWorkshop(t, obedient).withBoss(nil)
	id := w.command(handing("boss", handing("worker", "box__act")))
	card := w.awaitCard()
	w.enqueue(card.Conversation, "hello")
	require.NoError(t, w.Delegations.Cancel(protocol.ID{ID: w.below(id)[0].ID}))
	w.settle(id)
	assert.Contains(t, w.reply(id), "cancelled")
	assert.Error(t, w.Approvals.Decide(protocol.Decision{ID: card.ID, Allow: true}))
	for _, c := range w.below(id) {
		assert.Equal(t, []any{timeline.Cancelled, timeline.Stopped, 0}, []any{c.Delegation.State, c.Status, c.Queued})
		_, err := w.Conversations.Send(protocol.Send{Conversation: c.ID, Text: "hello"})
		assert.True(t, fault.Is(err, fault.TaskEnded))
	}
	assert.Zero(t, w.runs.Load())
}

func TestDepthAndNumberAreLimitedAndStopReachesDown(t *testing.T) {
	w := newWorkshop(t, obedient).withBoss(nil)
	deep := w.command(handing("boss", handing("boss", handing("boss", handing("worker", "hello")))))
	w.settle(deep)
	assert.Len(t, w.below(deep), 3)
	assert.Contains(t, w.reply(deep), "3 levels")

	wide := w.command(strings.Repeat(handing("worker", "box__act")+"+", 8) + handing("worker", "box__act"))
	w.eventually(wide, func() bool { return strings.Contains(fmt.Sprint(texts(w.page(wide))), "8 delegated tasks") })
	require.NoError(t, w.Conversations.Stop(protocol.ID{ID: wide}))
	require.Len(t, w.below(wide), 8)
	for _, c := range w.below(wide) {
		assert.Equal(t, []any{timeline.Open, timeline.Stopped}, []any{c.Delegation.State, c.Status})
	}
}

func TestUserDelegatesAndTheAgentHearsTheAnswer(t *testing.T) {
	s := newStudio(t)
	id := s.code("remember plums")
	s.say(protocol.Send{Conversation: id, Text: `read_file {"path":"a.txt"}`, Delegates: []string{"worker"}})
	assert.Contains(t, lastItem(s.page(id)).Text, "one")
	s.then(id, "hi")
	assert.Regexp(t, `(?s)plums.*Said: .*one`, s.then(id, "history"))
	assert.Empty(t, notices(s.page(id)))
}

func TestCodingChildStartsInTheModeThatAsks(t *testing.T) {
	s := newStudio(t)
	s.codeUnasked(timeline.Local, "hi")
	id := s.say(protocol.Send{Agent: "worker", Where: s.in(timeline.Local), Text: "settings", Delegates: []string{"coder"}})
	assert.Contains(t, lastItem(s.page(id)).Text, "mode=default")
}

func TestAddressFromAnAgentAsksLikeAnyOther(t *testing.T) {
	w := newWorkshop(t, obedient).withBoss(nil)
	w.command(handing("worker", `read_page {"url":"`+w.model.URL+`/?secret=1"}`))
	assert.Equal(t, "read_page", w.awaitCard().Call.Tool)
}

func TestWhatIsSwitchedOffAboveIsOffBelow(t *testing.T) {
	s := newStudio(t)
	id := s.say(protocol.Send{Agent: "worker", Text: "hello", Delegates: []string{"worker"}, Choices: &timeline.Choices{OwnTools: true}})
	assert.NotRegexp(t, "read_page|box__", string(s.lastRequest().Body))

	s.worker.Rules["run_command"] = agent.Never
	s.allow()
	s.say(protocol.Send{Conversation: id, Text: "run ls", Delegates: []string{"coder"}})
	assert.Contains(t, lastItem(s.page(id)).Text, "run_command is switched off")
}

func TestParentGetsTheAnswerToItsOwnMessage(t *testing.T) {
	w := newWorkshop(t, obedient).withBoss(nil)
	id := w.command(handing("worker", "box__act"))
	w.enqueue(w.awaitCard().Conversation, "hello")
	w.decide(protocol.Decision{Allow: true})
	w.settle(id)
	assert.Equal(t, "Said: Said: did {}", w.reply(id))
}

func TestChildrenSpendTheirParentsBudget(t *testing.T) {
	w := newWorkshop(t, func(e *providertest.Exchange) {
		if strings.HasPrefix(e.Request.Messages[1].Content, "delegate") {
			obedient(e)
		} else {
			tireless(e)
		}
	}).allow("box__act").withBoss(map[string]agent.Rule{"box__act": agent.Allow})
	w.set(func(s *protocol.Settings) { s.Tasks.Budget.Cost = 0.1 })
	id := w.say(protocol.Send{Agent: "boss", Task: true, Text: strings.Repeat(handing("worker", "go")+"+", 2) + handing("worker", "go")})
	page := w.page(id)
	assert.InDelta(t, 0.115, lastTurn(page).CostBelow, 0.02)
	assert.Contains(t, strings.Join(texts(page), ""), "stopped at a limit")
	assert.Equal(t, []timeline.NoticeCode{timeline.CostLimit}, notices(page))
	assert.True(t, w.summary(id).Limited && w.below(id)[0].Limited)
}
