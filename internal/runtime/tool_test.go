package runtime

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
	"parley/internal/tool"
)

func TestBadArgumentsGoBackToTheModelAndLaterTurnsCarryNoResults(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__act")
	id := w.ask(`box__act {"n":"seven"}+box__act {"n":;box__act {"n":7};current_time`)
	assert.Equal(t, []timeline.CallState{timeline.CallFailed, timeline.CallFailed, timeline.CallDone, timeline.CallDone}, states(w.page(id)))
	assert.Contains(t, string(w.lastRequest().Body), "arguments are not valid")
	assert.EqualValues(t, 1, w.runs.Load())

	w.say(protocol.Send{Conversation: id, Text: "hello"})
	assert.Len(t, w.heard(), 3)
	assert.NotContains(t, string(w.lastRequest().Body), "did {")
}

func TestLongResultAndPictureAreKeptWhole(t *testing.T) {
	hint := regexp.MustCompile(`result "(\w+)" and offset (\d+)`)
	w := newWorkshop(t, func(e *providertest.Exchange) {
		var result string
		for _, message := range e.Request.Messages {
			if message.Role == "tool" {
				result = message.Content
			}
		}
		if found := hint.FindStringSubmatch(result); found != nil {
			assert.Less(t, len(result), 65<<10)
			e.Call("more", "read_more", fmt.Sprintf(`{"result":%q,"offset":%s}`, found[1], found[2]))
		} else if result == "" {
			e.Call("first", "box__big", "")
		} else {
			e.Text(result[len(result)-7:])
		}
		e.Finish()
	}).allow("box__big")
	id := w.ask("go")
	w.restart()
	page := w.page(id)
	assert.Equal(t, "the end", lastItem(page).Text)
	assert.Contains(t, string(w.lastRequest().Body), "R0lGODlh", "the model sees the picture")

	fetch := func(conversation, file string) *httptest.ResponseRecorder {
		response := httptest.NewRecorder()
		w.Files().ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/files/"+conversation+"/"+file, nil))
		return response
	}
	big := page.Items[1]
	assert.Equal(t, 90_007, fetch(id, big.Call.Whole.ID).Body.Len())
	assert.Equal(t, "GIF89a", fetch(id, big.Files[0].ID).Body.String())
	assert.Equal(t, http.StatusNotFound, fetch(id, "..%2F..%2Fparley.db").Code)
	require.NoError(t, w.Conversations.Delete(protocol.ID{ID: id}))
	assert.Equal(t, http.StatusNotFound, fetch(id, big.Files[0].ID).Code)
}

func TestServerThatDoesNotAnswerIsLeftOutWithANotice(t *testing.T) {
	w := newWorkshop(t, obedient)
	must(w.Servers.Add(tool.ServerDraft{Name: "broken", Command: []string{"/bin/sh", "-c", "exit 3"}, Dir: t.TempDir()}))(t)
	w.worker.Servers = append(w.worker.Servers, "broken")
	page := w.page(w.allow("box__act").ask("box__act"))
	assert.Equal(t, timeline.ToolLeftOut, page.Items[1].Notice)
	assert.Equal(t, "broken", page.Items[1].Values["name"])
	assert.Equal(t, "Said: did {}", lastItem(page).Text)
}

func TestSkillIsLoadedOnDemandOrPutInByTheUser(t *testing.T) {
	w := newWorkshop(t, obedient)
	folder := filepath.Join(t.TempDir(), "haiku")
	require.NoError(t, os.Mkdir(folder, 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "SKILL.md"), []byte("---\nname: haiku\ndescription: Short poems\n---\nCount the syllables."), 0o600))
	w.set(func(s *protocol.Settings) { s.SkillFolders = []string{filepath.Dir(folder)} })

	id := w.ask("hello;用$haiku 寫")
	assert.Equal(t, timeline.SkillsUsed, w.page(id).Items[1].Notice)
	assert.Equal(t, "hello;用$haiku 寫", w.page(id).Items[0].Text)
	w.say(protocol.Send{Conversation: id, Text: "hello"})
	assert.Contains(t, w.heard()[0], "Count the syllables.")

	w.worker.Skills = []string{"haiku"}
	assert.Contains(t, lastItem(w.page(w.allow().ask(`load_skill {"name":"haiku"}`))).Text, "Count the syllables.")
}

func TestRoundTwentyHasNoToolsAndAnAnsweredCardStartsTheCountAgain(t *testing.T) {
	w := newWorkshop(t, obedient)
	forever := strings.Repeat("current_time;", 40)
	page := w.page(w.ask(forever))
	assert.Len(t, w.model.Requests(), 20)
	assert.Len(t, states(page), 19)
	assert.Empty(t, w.lastRequest().Tools)
	assert.Contains(t, lastMessage(w.lastRequest()), "progress report")
	assert.Equal(t, timeline.Completed, lastTurn(page).Status)

	w.ask(strings.Repeat("current_time;", 9) + "box__act;" + forever)
	w.decide(protocol.Decision{Allow: true})
	assert.Len(t, w.model.Requests(), 20+10+20)
}

func TestRoundOfCommentaryCountsAndDoesNotEndTheReply(t *testing.T) {
	w := newWorld(t, echo)
	var asked atomic.Int32
	responses := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			http.NotFound(out, r)
			return
		}
		item := fmt.Sprintf(`{"type":"message","id":"m%d","role":"assistant","phase":"commentary","content":[{"type":"output_text","text":"Next I will look."}]}`, asked.Add(1))
		out.Header().Set("Content-Type", "text/event-stream")
		_, _ = fmt.Fprintf(out, "data: {\"type\":\"response.output_item.added\",\"output_index\":0,\"item\":%[1]s}\n\n"+
			"data: {\"type\":\"response.output_text.delta\",\"output_index\":0,\"delta\":\"Next I will look.\"}\n\n"+
			"data: {\"type\":\"response.output_item.done\",\"output_index\":0,\"item\":%[1]s}\n\n"+
			"data: {\"type\":\"response.completed\",\"response\":{\"status\":\"completed\",\"output\":[%[1]s]}}\n\n", item)
	}))
	defer responses.Close()
	w.addProvider("talker", provider.OpenAI, responses.URL)
	page := w.page(w.say(protocol.Send{Model: "talker/m", Text: "go"}))
	assert.EqualValues(t, 20, asked.Load())
	assert.Equal(t, timeline.Completed, lastTurn(page).Status)
}

func TestToolsWithoutAWordLeaveANotice(t *testing.T) {
	w := newWorkshop(t, func(e *providertest.Exchange) {
		if len(e.Request.Messages) == 2 {
			e.Call("a", "current_time", "")
			e.Call("b", "current_time", "")
		}
		e.Finish()
	})
	notice := lastItem(w.page(w.ask("go")))
	assert.Equal(t, timeline.NoAnswer, notice.Notice)
	assert.Equal(t, map[string]string{"calls": "2", "names": "current_time"}, notice.Values)
}

func TestSecondRoundWithAnUnknownToolStopsTheReply(t *testing.T) {
	w := newWorkshop(t, func(e *providertest.Exchange) {
		e.Text("So far.")
		obedient(e)
	})
	page := w.page(w.ask("old_a+old_b;current_time;BoxAct;current_time"))
	assert.Len(t, w.model.Requests(), 3)
	assert.Contains(t, lastMessage(w.model.Requests()[1]), "Your tools are: current_time, read_page, box__act")
	assert.Equal(t, "So far.", page.Items[1].Text)
	notice := lastItem(page)
	assert.Equal(t, timeline.UnknownToolsForEditor, notice.Notice)
	assert.Equal(t, "BoxAct, old_a, old_b", notice.Values["names"])
	assert.Equal(t, "BoxAct → box__act", notice.Values["near"])
	assert.Contains(t, notice.Values["tools"], "read_page\nact (box): box__act\n")

	inTask := lastItem(w.page(w.say(protocol.Send{Agent: "worker", Task: true, Where: &protocol.Where{Place: timeline.Temporary}, Text: "old_a;old_a"})))
	assert.Equal(t, notice.Values["tools"], inTask.Values["tools"], "what a folder or a task brings is not on the Tools tab")
}

func TestStopLetsAToolFinishAndStartsNoOther(t *testing.T) {
	for script, want := range map[string]string{"box__slow+box__big": "at last", "box__slow;box__act": ""} {
		t.Run(script, func(t *testing.T) {
			w := newWorkshop(t, obedient).allow("box__slow", "box__act")
			id := w.begin(script)
			<-w.begun
			require.NoError(t, w.Conversations.Stop(protocol.ID{ID: id}))
			assert.True(t, lastTurn(w.page(id)).Stopping)
			assert.Empty(t, w.cards())
			close(w.finish)
			page := w.settle(id)
			assert.Equal(t, timeline.Stopped, lastTurn(page).Status)
			assert.Equal(t, timeline.CallDone, states(page)[0])
			assert.Len(t, w.model.Requests(), 2)
			assert.Contains(t, lastItem(page).Text, want)
			assert.EqualValues(t, 1, w.runs.Load())
		})
	}
}

func TestSecondStopEndsTheTool(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__slow")
	id := protocol.ID{ID: w.begin("box__slow")}
	<-w.begun
	require.NoError(t, w.Conversations.Stop(id))
	require.NoError(t, w.Conversations.Stop(id))
	assert.Equal(t, []timeline.CallState{timeline.CallEnded}, states(w.page(id.ID)))
	w.say(protocol.Send{Conversation: id.ID, Text: "hello"})
	assert.Equal(t, timeline.Completed, lastTurn(w.page(id.ID)).Status)
}

// Whatever the user does and whenever the runtime leaves, a tool runs at most once for each yes, and no turn is left stuck.
func TestRandomAnswersStopsAndRestarts(t *testing.T) {
	w := newWorkshop(t, obedient)
	random := rand.New(rand.NewPCG(3, 4))
	id := protocol.ID{ID: w.ask("hello")}
	var yeses int32
	for range 150 {
		switch cards, step := w.cards(), random.IntN(20); {
		case step < 13 && len(cards) > 0:
			allow := step < 10
			if w.Approvals.Decide(protocol.Decision{ID: cards[random.IntN(len(cards))].ID, Allow: allow}) == nil && allow {
				yeses++
			}
		case step == 18:
			require.NoError(t, w.Conversations.Stop(id))
		case step == 19:
			w.restart()
		default:
			_, _ = w.Conversations.Send(protocol.Send{Conversation: id.ID, Text: "box__act+current_time+box__act;box__act"})
		}
		time.Sleep(time.Duration(random.IntN(8)) * time.Millisecond)
	}
	page := w.settle(id.ID)
	assert.Equal(t, lastTurn(page).Status == timeline.Waiting, len(w.cards()) > 0)
	assert.LessOrEqual(t, w.runs.Load(), yeses)
	for _, turn := range page.Turns {
		assert.Nil(t, turn.Error, "no history makes a request invalid")
	}
	for _, item := range page.Items {
		assert.True(t, item.Call == nil || item.Call.State.Over() || item.Turn == lastTurn(page).ID)
	}
}
