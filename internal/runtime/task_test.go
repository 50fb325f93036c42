package runtime

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
)

func (w *workshop) task(script string) string {
	return w.say(protocol.Send{Agent: "worker", Task: true, Text: script})
}

func TestTaskKeepsToolResultsAndAPlan(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__act")
	id := w.task(`update_plan {"steps":[{"text":"Act","state":"pending"}]};box__act {"n":7};update_plan {"steps":[{"text":"Act","state":"completed"}]}`)
	var plans [][]timeline.Step
	for _, item := range w.page(id).Items {
		if item.Kind == timeline.Plan {
			plans = append(plans, item.Steps)
		}
	}
	assert.Equal(t, [][]timeline.Step{{{Text: "Act", State: timeline.StepDone}}}, plans)
	w.then(id, "hello")
	assert.Contains(t, w.heard(), `did {"n":7}`)
	w.say(protocol.Send{Conversation: id, Model: "mock/m2", Text: "hello"})
	assert.Contains(t, strings.Join(w.heard(), ""), `did {"n":7}`)

	_, err := w.Conversations.Regenerate(protocol.Regenerate{Conversation: id})
	assert.True(t, fault.Is(err, fault.Invalid))
}

func TestTasksFormSurvivesARestartAndAMessage(t *testing.T) {
	w := newWorkshop(t, obedient)
	id := w.task(`ask_user {"message":"Which?","fields":[{"title":"Size","type":"one_of","options":["S","L"]},{"title":"Count","type":"integer"}]}`)
	w.enqueue(id, "hello")
	w.restart()
	assert.Error(t, w.Approvals.Decide(protocol.Decision{ID: w.cards()[0].ID, Allow: true, Values: map[string][]string{"Size": {"M"}}}))
	w.decide(protocol.Decision{Allow: true, Values: map[string][]string{"Size": {"L"}, "Count": {"2"}}})
	assert.Contains(t, texts(w.drain(id, 0)), `Said: {"Count":2,"Size":"L"}`)
}

// tireless calls a tool for as long as it may, at a cent a round.
func tireless(e *providertest.Exchange) {
	switch e.Cost = 0.01; {
	case isSummaryRequest(e.Request):
		e.Text("the story so far")
	case strings.Contains(lastMessage(e.Request), "budget of rounds"):
		e.Text("More to do.")
	default:
		e.Call(timeline.NewID(), "box__act", "{}")
	}
	e.Finish()
}

func TestTaskWorksToItsBudgetOfRoundsAndCountsDown(t *testing.T) {
	w := newWorkshop(t, tireless).allow("box__act")
	w.set(func(s *protocol.Settings) { s.Tasks.Budget.Rounds = 30 })
	id := w.task("go")
	assert.EqualValues(t, 29, w.runs.Load())
	assert.Equal(t, []timeline.NoticeCode{timeline.RoundLimit}, notices(w.page(id)))
	assert.NotZero(t, w.summary(id).ContinueAt)
	require.NoError(t, w.Conversations.Stop(protocol.ID{ID: id}))
	assert.Zero(t, w.summary(id).ContinueAt)
}

func TestTaskStopsAtItsBudgetOfCost(t *testing.T) {
	w := newWorkshop(t, tireless).allow("box__act")
	w.set(func(s *protocol.Settings) { s.Tasks.Budget.Cost = 0.025 })
	id := w.task("go")
	assert.Len(t, w.model.Requests(), 3)
	assert.Equal(t, []timeline.NoticeCode{timeline.CostLimit}, notices(w.page(id)))
	assert.Zero(t, w.summary(id).ContinueAt)
}

func TestLongTurnIsSummarisedToFit(t *testing.T) {
	rounds := 0
	w := newWorkshop(t, func(e *providertest.Exchange) {
		switch {
		case len(e.Request.Body) > 30_000:
			e.Fail(400, `{"error":{"message":"maximum context length exceeded","code":"context_length_exceeded"}}`)
			return
		case isSummaryRequest(e.Request):
			e.Text("the story so far")
		case rounds < 25:
			rounds++
			e.Call(fmt.Sprint("call_", rounds), "box__act", `{"pad":"`+strings.Repeat("x", 1500)+`"}`)
		default:
			e.Text("Done.")
		}
		e.Finish()
	}).allow("box__act")
	id := w.task("the request")
	assert.Equal(t, "Done.", w.reply(id))
	assert.EqualValues(t, 25, w.runs.Load())
	assert.Contains(t, notices(w.page(id)), timeline.RoundsSummarised)
	assert.Equal(t, "the request", w.heard()[0][:11])
	assert.Contains(t, strings.Join(w.heard(), ""), "the story so far")
	assert.Equal(t, "Done.", w.then(id, "and now?"))
}
