package wire

import (
	"context"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"parley/internal/provider"
	"parley/internal/provider/providertest"
)

// tab admits so many requests.
type tab struct {
	admits int
	counts []provider.Count
}

func (m *tab) Admit(context.Context) error {
	if m.admits--; m.admits < 0 {
		return assert.AnError
	}
	return nil
}

func (m *tab) Count(count provider.Count) { m.counts = append(m.counts, count) }

func TestMeterHearsOfEachAttemptThatTheModelMayHaveWorkedOn(t *testing.T) {
	guess := provider.Count{Input: 77, Estimated: true}
	for name, c := range map[string]struct {
		script func(e *providertest.Exchange, stop func())
		want   []provider.Count
	}{
		"whole":                     {func(e *providertest.Exchange, _ func()) { e.Text("hello"); e.Finish() }, []provider.Count{{Input: 10, Output: 1}}},
		"cut":                       {func(e *providertest.Exchange, _ func()) { e.Text("seven..") }, []provider.Count{{Input: 77, Output: 3, Estimated: true}}},
		"cut, and not let retry":    {func(*providertest.Exchange, func()) {}, []provider.Count{guess}},
		"stopped before any answer": {func(e *providertest.Exchange, stop func()) { stop(); <-e.Done() }, []provider.Count{guess}},
		"turned down":               {func(e *providertest.Exchange, _ func()) { e.Fail(http.StatusTooManyRequests, "{}") }, nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			server, meter, request := providertest.New(t, func(e *providertest.Exchange) { c.script(e, stop) }), &tab{admits: 1}, hello()
			request.PromptTokens = 77
			_, _ = Stream(ctx, Endpoint{Provider: provider.Provider{Kind: provider.Compatible, URL: server.URL}, Meter: meter}, request, &listener{})
			assert.Equal(t, c.want, meter.counts)
			assert.Len(t, server.Requests(), 1)
		})
	}
}

func TestMeterGetsAnEstimateOfWhatTheServerDidNotCount(t *testing.T) {
	for kind, c := range map[provider.Kind]struct {
		body string
		want provider.Count
	}{
		provider.Compatible: {`{"choices":[{"message":{"content":"nine long"},"finish_reason":"stop"}]}`, provider.Count{Input: 77, Output: 3, Estimated: true}},
		provider.Anthropic: {
			`data: {"type":"message_start","message":{"usage":{"input_tokens":5,"cache_read_input_tokens":20,"cache_creation_input_tokens":7,"output_tokens":1}}}` + "\n\n" +
				`data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}` + "\n\n" +
				`data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"nine long"}}` + "\n\n",
			provider.Count{Input: 32, CacheRead: 20, CacheWrite: 7, Output: 3, Estimated: true},
		},
	} {
		endpoint, _ := scripted(kind, answer{body: c.body})
		meter, request := &tab{admits: 1}, hello()
		endpoint.Meter, request.PromptTokens = meter, 77
		_, _, _ = run(t, endpoint, request)
		assert.Equal(t, []provider.Count{c.want}, meter.counts, kind)
	}
}
