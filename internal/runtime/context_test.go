package runtime

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
)

func isSummaryRequest(r providertest.Request) bool {
	return strings.Contains(lastMessage(r), "Summarise this conversation")
}

// forgetful refuses requests over limit bytes, and its summaries keep each "fact-N" that they are shown.
func forgetful(limit int) func(*providertest.Exchange) {
	return func(e *providertest.Exchange) {
		switch {
		case len(e.Request.Body) > limit:
			e.Fail(400, `{"error":{"message":"maximum context length exceeded","code":"context_length_exceeded"}}`)
			return
		case isSummaryRequest(e.Request):
			words := strings.Fields(lastMessage(e.Request))
			e.Text(strings.Join(slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, "fact-") }), " "))
		default:
			e.Text("noted")
		}
		e.Finish()
	}
}

func tellFacts(w *world, model string, facts, padding int) string {
	w.set(func(s *protocol.Settings) { s.ModelTitles = false })
	id := ""
	for i := range facts {
		id = w.say(protocol.Send{Conversation: id, Model: model, Text: fmt.Sprintf("fact-%d %s", i, strings.Repeat("x", padding))})
		require.Nil(w.t, lastTurn(w.page(id)).Error)
	}
	requests := w.model.Requests()
	for i := range facts {
		assert.Contains(w.t, string(requests[len(requests)-1].Body), fmt.Sprint("fact-", i), "the model still knows every fact")
	}
	page := w.page(id)
	count := map[timeline.Kind]int{}
	for _, item := range page.Items {
		count[item.Kind]++
	}
	assert.Equal(w.t, facts, count[timeline.User], "the timeline is whole")
	assert.NotZero(w.t, count[timeline.Notice])
	assert.Less(w.t, count[timeline.Notice], facts/2, "a summary lasts for several turns")
	return id
}

func TestHistoryIsSummarisedWhenTheServerSaysItIsFull(t *testing.T) {
	tellFacts(newWorld(t, forgetful(20_000)), "", 24, 2000)
}

func TestHistoryIsSummarisedBeforeAKnownContextFills(t *testing.T) {
	const contextTokens = 4000
	w := newWorld(t, forgetful(1<<20))
	small := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/v1/models" {
			httputil.NewSingleHostReverseProxy(must(url.Parse(w.model.URL))(t)).ServeHTTP(out, r)
			return
		}
		out.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprintf(out, `{"data":[{"id":"m","context_length":%d}]}`, contextTokens)
	}))
	defer small.Close()
	w.addProvider("small", provider.Compatible, small.URL)

	long := tellFacts(w, "small/m", 24, 900)
	for _, r := range w.model.Requests() {
		assert.Less(t, len(r.Body), contextTokens*3)
	}

	id := w.say(protocol.Send{Model: "small/m", Text: "short"})
	asked := len(w.model.Requests())
	w.say(protocol.Send{Conversation: id, Text: strings.Repeat("x", 1<<20)})
	assert.Equal(t, fault.ContextFull, lastTurn(w.page(id)).Error.Code)
	assert.Equal(t, asked+1, len(w.model.Requests()), "nothing is summarised for a message that can never fit")
	w.say(protocol.Send{Conversation: id, Text: "shorter"})
	assert.Equal(t, []string{"short", "noted", "shorter"}, w.heard(), "nor is it carried along")

	w.say(protocol.Send{Conversation: long, Model: "mock/m1", Text: "and you?"})
	assert.Len(t, w.heard(), 24*2+1, "a larger model still reads everything")
}

func TestSignatureOfACallOutlastsARestartAtItsCard(t *testing.T) {
	w := newWorkshop(t, echo)
	bodies := make(chan string, 2)
	gemini := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			http.NotFound(out, r)
			return
		}
		body := string(must(io.ReadAll(r.Body))(t))
		part := `{"functionCall":{"name":"box__act","args":{"n":7}},"thoughtSignature":"c2ln"}`
		if strings.Contains(body, "functionResponse") {
			bodies <- body
			part = `{"text":"done"}`
		}
		out.Header().Set("Content-Type", "text/event-stream")
		_, _ = fmt.Fprintf(out, `data: {"candidates":[{"finishReason":"STOP","content":{"parts":[%s]}}]}`+"\n\n", part)
	}))
	defer gemini.Close()
	w.addProvider("signer", provider.Gemini, gemini.URL)

	w.say(protocol.Send{Agent: "worker", Model: "signer/gemini-3-pro", Text: "act"})
	w.restart()
	require.Equal(t, "done", lastItem(w.decide(protocol.Decision{Allow: true})).Text)
	assert.Contains(t, <-bodies, `"thoughtSignature":"c2ln"`)
}

func TestSignedReasoningGoesBackToItsProducerOnly(t *testing.T) {
	const signature = "c2ln+/<&>=="
	w := newWorld(t, echo)
	bodies := make(chan string, 2)
	anthropic := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			http.NotFound(out, r)
			return
		}
		bodies <- string(must(io.ReadAll(r.Body))(t))
		out.Header().Set("Content-Type", "text/event-stream")
		for _, event := range [][2]string{
			{"message_start", `"message":{"usage":{"input_tokens":1}}`},
			{"content_block_start", `"index":0,"content_block":{"type":"redacted_thinking","data":"` + signature + `"}`},
			{"content_block_stop", `"index":0`},
			{"content_block_start", `"index":1,"content_block":{"type":"text","text":""}`},
			{"content_block_delta", `"index":1,"delta":{"type":"text_delta","text":"answer"}`},
			{"content_block_stop", `"index":1`},
			{"message_delta", `"delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":1}`},
			{"message_stop", `"index":0`},
		} {
			_, _ = fmt.Fprintf(out, "event: %s\ndata: {\"type\":%[1]q,%s}\n\n", event[0], event[1])
		}
	}))
	defer anthropic.Close()
	w.addProvider("signer", provider.Anthropic, anthropic.URL)

	id := w.say(protocol.Send{Model: "signer/claude-sonnet-4-5", Depth: timeline.Deep, Text: "one"})
	assert.Equal(t, []string{"one", "answer"}, texts(w.page(id)))
	<-bodies
	w.restart()

	w.say(protocol.Send{Conversation: id, Model: "mock/m1", Text: "two"})
	assert.NotContains(t, string(w.model.Requests()[0].Body), "c2ln")
	w.say(protocol.Send{Conversation: id, Model: "signer/claude-sonnet-4-5", Depth: timeline.Deep, Text: "three"})
	assert.Regexp(t, regexp.QuoteMeta(signature)+`.*"answer"`, <-bodies)
}
