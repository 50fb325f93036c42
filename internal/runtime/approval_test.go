package runtime

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
	"parley/internal/tool"
)

func TestApprovalSurvivesRestartAndRunsOnceWithWhatWasShown(t *testing.T) {
	w := newWorkshop(t, obedient)
	id := w.ask(`current_time+box__act {"n":7}`)
	assert.Equal(t, timeline.Waiting, lastTurn(w.page(id)).Status)
	assert.Equal(t, []timeline.CallState{timeline.CallDone, timeline.CallWaiting}, states(w.page(id)))
	w.restart()
	card := w.cards()[0]
	assert.Equal(t, []string{id, "box__act", `{"n":7}`}, []string{card.Conversation, card.Call.Tool, card.Call.Arguments})
	assert.Zero(t, w.runs.Load())

	var accepted atomic.Int32
	var answers sync.WaitGroup
	for range 8 {
		c := w.another()
		answers.Go(func() {
			if err := c.Approvals.Decide(protocol.Decision{ID: card.ID, Allow: true}); err == nil {
				accepted.Add(1)
			} else {
				assert.True(t, fault.Is(err, fault.AlreadyDecided), err)
			}
		})
	}
	answers.Wait()
	assert.Contains(t, lastItem(w.settle(id)).Text, `| did {"n":7}`)
	assert.Equal(t, []int32{1, 1}, []int32{accepted.Load(), w.runs.Load()})
	assert.Empty(t, w.cards())
}

func TestDenyTellsTheModelWhy(t *testing.T) {
	w := newWorkshop(t, obedient)
	w.ask("box__act")
	page := w.decide(protocol.Decision{Reason: "not today"})
	assert.Equal(t, timeline.Completed, lastTurn(page).Status)
	assert.Regexp(t, "denied.*not today", lastItem(page).Text)
	assert.Zero(t, w.runs.Load())
}

func TestAfterDenyTheModelAnswersInWordsOrNotAtAll(t *testing.T) {
	w := newWorkshop(t, func(e *providertest.Exchange) {
		e.Call("again", "box__act", "{}")
		e.Finish()
	})
	w.ask("insist")
	page := w.decide(protocol.Decision{})
	assert.Empty(t, w.lastRequest().Tools)
	assert.Empty(t, w.cards())
	assert.Empty(t, noticed(page, timeline.NoAnswer), "since no tool ran")
	assert.Equal(t, fault.EmptyReply, lastTurn(page).Error.Code)
}

func TestRetryAfterACrashAsksBeforeRunningTheToolAgain(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__slow")
	id := w.begin("box__slow")
	<-w.begun
	w.restart()
	for range 2 {
		must(w.Conversations.Regenerate(protocol.Regenerate{Conversation: id, Turn: lastTurn(w.page(id)).ID}))(t)
		assert.Equal(t, timeline.Waiting, lastTurn(w.settle(id)).Status)
	}
	assert.EqualValues(t, 1, w.runs.Load())
}

func TestAlwaysHoldsForOneToolInOneConversationUntilRevoked(t *testing.T) {
	w := newWorkshop(t, obedient)
	id := w.ask("box__act+box__act;box__act;box__big")
	w.decide(protocol.Decision{Allow: true, Always: true})
	assert.EqualValues(t, 3, w.runs.Load())
	assert.Equal(t, "box__big", w.cards()[0].Call.Tool)
	assert.Equal(t, timeline.Waiting, lastTurn(w.page(w.ask("box__act"))).Status)

	assert.Equal(t, []string{"box__act"}, must(w.Approvals.Grants(protocol.ID{ID: id}))(t))
	require.NoError(t, w.Approvals.Revoke(protocol.Grant{Conversation: id, Tool: "box__act"}))
	w.say(protocol.Send{Conversation: id, Text: "box__act"})
	assert.EqualValues(t, 3, w.runs.Load())
}

func TestRulesAllowOrHideAToolAndGoWithItsServer(t *testing.T) {
	w := newWorkshop(t, obedient)
	w.worker.Rules["box__big"] = agent.Never
	assert.Equal(t, timeline.Completed, lastTurn(w.page(w.allow("box__act").ask("box__act"))).Status)
	assert.Equal(t, []string{"current_time", "read_page", "box__act", "box__slow"}, w.lastRequest().Tools)

	require.NoError(t, w.Servers.Remove(protocol.ID{ID: "box"}))
	roster := must(w.Agents.List())(t)
	worker := must(roster.Find("worker"))(t).Agent
	assert.Empty(t, worker.Rules)
	assert.Empty(t, worker.Servers)
}

func TestCardsGoWhenTheConversationMovesOn(t *testing.T) {
	w := newWorkshop(t, obedient)
	for want, moveOn := range map[timeline.Status]func(id string){
		timeline.Superseded: func(id string) { w.say(protocol.Send{Conversation: id, Text: "hello"}) },
		timeline.Stopped:    func(id string) { require.NoError(t, w.Conversations.Stop(protocol.ID{ID: id})) },
	} {
		id := w.ask("box__act")
		card := w.cards()[0]
		moveOn(id)
		assert.Equal(t, want, w.page(id).Turns[0].Status)
		assert.Empty(t, w.cards())
		assert.True(t, fault.Is(w.Approvals.Decide(protocol.Decision{ID: card.ID, Allow: true}), fault.AlreadyDecided))
		w.say(protocol.Send{Conversation: id, Text: "hello"})
		assert.Equal(t, timeline.Completed, lastTurn(w.page(id)).Status)
	}
	require.NoError(t, w.Conversations.Delete(protocol.ID{ID: w.ask("box__act")}))
	assert.Empty(t, w.cards())
	assert.Zero(t, w.runs.Load())
}

func TestCardsAnsweredOneByOneStillRunSideBySide(t *testing.T) {
	w := newWorkshop(t, obedient)
	id := w.ask("box__slow+box__slow")
	for _, card := range w.cards() {
		require.NoError(t, w.Approvals.Decide(protocol.Decision{ID: card.ID, Allow: true}))
		<-w.begun
	}
	close(w.finish)
	assert.Equal(t, "Said: at last | at last", lastItem(w.settle(id)).Text)
}

func TestCallWithUnknownOutcomeAsksEvenUnderARule(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__slow")
	id := w.begin("box__slow+box__act;box__slow")
	<-w.begun
	w.restart()
	assert.Equal(t, []timeline.CallState{timeline.CallUnknown, timeline.CallWaiting}, states(w.page(id)))
	w.decide(protocol.Decision{Allow: true})
	assert.Contains(t, string(w.lastRequest().Body), "whether it did its work is unknown")
	assert.Equal(t, "box__slow", w.cards()[0].Call.Tool)
	assert.EqualValues(t, 2, w.runs.Load(), "each tool once")
}

func TestOnlyAnAddressFromTheUserOrASearchIsReadUnasked(t *testing.T) {
	var site *httptest.Server
	site = httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/search" {
			out.Header().Set("Content-Type", "application/json")
			_, _ = fmt.Fprintf(out, `{"results":[{"title":"Found","url":"%s/found"}]}`, site.URL)
			return
		}
		_, _ = io.WriteString(out, "page "+r.URL.Path)
	}))
	defer site.Close()
	// The script reaches the model with its addresses spelled another way, so that they do not count as the user's.
	w := newWorkshop(t, func(e *providertest.Exchange) {
		for i := range e.Request.Messages {
			e.Request.Messages[i].Content = strings.ReplaceAll(e.Request.Messages[i].Content, "SITE", site.URL)
		}
		obedient(e)
	})
	w.set(func(s *protocol.Settings) {
		s.Tools.AllowedHosts = []string{site.Listener.Addr().String()}
		s.Tools.Search = tool.Search{Service: tool.SearXNG, URL: site.URL}
	})
	id := w.say(protocol.Send{Agent: "worker", Text: "hello;請看" + site.URL + "/mine?a=1的內容"})
	w.say(protocol.Send{Conversation: id, Search: new(true), Text: `web_search {"query":"x"}`})
	for path, want := range map[string]timeline.Status{
		"/mine?a=1": timeline.Completed, "/found": timeline.Completed,
		"/mine": timeline.Waiting, "/mine?a=1&secret": timeline.Waiting, "/found?secret": timeline.Waiting,
	} {
		w.say(protocol.Send{Conversation: id, Text: `read_page {"url":"SITE` + path + `"}`})
		assert.Equal(t, want, lastTurn(w.page(id)).Status, path)
	}
	assert.NotContains(t, w.lastRequest().Tools, tool.WebSearch, "the switch is off again")
}
