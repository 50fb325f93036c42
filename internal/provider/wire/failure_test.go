package wire

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/provider"
)

func TestEachFaultIsNamed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, c := range []struct {
			status   int
			body     string
			want     fault.Code
			requests int
		}{
			{401, `{"type":"error","error":{"type":"authentication_error","message":"invalid x-api-key"}}`, fault.BadKey, 1},
			{400, `[{"error":{"code":400,"message":"API key not valid.","details":[{"reason":"API_KEY_INVALID"}]}}]`, fault.BadKey, 1},
			{400, `{"code":"Client specified an invalid argument","error":"Incorrect API key provided"}`, fault.BadKey, 1},
			{403, `{"error":{"message":"Country, region, or territory not supported"}}`, fault.Rejected, 1},
			{404, `{"error":{"type":"not_found_error","message":"model: m1"}}`, fault.UnknownModel, 1},
			{404, `{"error":{"message":"model 'm1' not found"}}`, fault.UnknownModel, 1},
			{404, `{"error":{"code":"DeploymentNotFound","message":"no"}}`, fault.UnknownModel, 1},
			{400, `{"error":{"message":"m1 is not a valid model ID","code":400}}`, fault.UnknownModel, 1},
			{404, `404 page not found`, fault.WrongAddress, 1},
			{404, `{"detail":"Not Found"}`, fault.WrongAddress, 1},
			{403, `<html>blocked</html>`, fault.WrongAddress, 1},
			{400, `{"error":{"message":"prompt is too long: 9 tokens > 8 maximum"}}`, fault.ContextFull, 1},
			{400, `{"error":{"message":"no","code":"context_length_exceeded"}}`, fault.ContextFull, 1},
			{400, `{"error":{"message":"The input token count (9) exceeds the maximum number of tokens allowed (8)."}}`, fault.ContextFull, 1},
			{400, `{"error":{"code":"content_filter","message":"filtered"}}`, fault.Refused, 1},
			{429, `{"error":{"code":"insufficient_quota","message":"quota"}}`, fault.OutOfCredit, 1},
			{400, `{"error":{"message":"Your credit balance is too low"}}`, fault.OutOfCredit, 1},
			{400, `{"error":{"message":"I think your signature is wrong"}}`, fault.Rejected, 1},
			{429, `{"error":{"message":"slow down"}}`, fault.RateLimited, attempts},
			{529, `{"error":{"type":"overloaded_error"}}`, fault.ProviderDown, attempts},
			{502, `<html>Bad gateway</html>`, fault.ProviderDown, attempts},
		} {
			endpoint, transport := scripted(provider.Compatible, answer{status: c.status, body: c.body})
			_, sink, err := run(t, endpoint, hello())
			failed := requireFault(t, c.want, err)
			assert.Equal(t, "Acme", failed.Values["provider"])
			assert.NotContains(t, failed.Message, "<html>")
			assert.Len(t, transport.requests, c.requests, c.body)
			assert.Len(t, sink.retries, c.requests-1)
		}
	})
}

func TestProviderTextIsScrubbedAndBounded(t *testing.T) {
	for _, key := range []string{testKey, "sk-bad"} {
		said := "bad key " + key + " \x1b[31m" + strings.Repeat("長", 5000)
		endpoint, _ := scripted(provider.Compatible, answer{status: 401, body: `{"error":` + string(marshal(said)) + `}`})
		endpoint.Key = key
		_, _, err := run(t, endpoint, hello())
		stored, _ := json.Marshal(requireFault(t, fault.BadKey, err))
		assert.NotContains(t, string(stored), key)
		assert.NotContains(t, err.Error(), "\x1b")
		assert.Less(t, len(stored), 1500)
	}
}

func TestRetryWaitsAsLongAsAsked(t *testing.T) {
	for name, limited := range map[string]answer{
		"seconds":      {header: http.Header{"Retry-After": {"7"}}},
		"milliseconds": {header: http.Header{"Retry-After-Ms": {"7000"}, "Retry-After": {"9"}}},
		"date":         {header: http.Header{"Retry-After": {"Sat, 01 Jan 2000 00:00:07 GMT"}}},
		"body":         {body: `{"error":{"details":[{"retryDelay":"7s"}]}}`},
	} {
		synctest.Test(t, func(t *testing.T) {
			limited.status = 429
			endpoint, _ := scripted(provider.Gemini, limited, answer{body: fixtures[provider.Gemini].whole()})
			start := time.Now()
			_, sink, err := run(t, endpoint, hello())
			require.NoError(t, err)
			assert.Equal(t, 7*time.Second, time.Since(start), name)
			require.Len(t, sink.retries, 1)
			assert.Equal(t, 2, sink.retries[0].Attempt)
			assert.EqualValues(t, time.Now().UnixMilli(), sink.retries[0].At)
			assert.Equal(t, fault.RateLimited, sink.retries[0].Cause.Code)
		})
	}
}

func TestLongRetryAfterIsReported(t *testing.T) {
	endpoint, _ := scripted(provider.OpenAI, answer{status: 429, header: http.Header{"Retry-After": {"3600"}}})
	_, _, err := run(t, endpoint, hello())
	assert.Contains(t, requireFault(t, fault.RateLimited, err).Message, "1h")
}

func TestOnlyAConnectionWorthRepeatingIsRepeated(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		refused := &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}
		for _, c := range []struct {
			err      error
			local    bool
			requests int
		}{{refused, true, 1}, {refused, false, attempts}, {&net.DNSError{IsNotFound: true}, false, 1}, {io.EOF, true, attempts}} {
			endpoint, transport := scripted(provider.Anthropic, answer{err: c.err})
			endpoint.Local = c.local
			start := time.Now()
			_, _, err := run(t, endpoint, hello())
			assert.Equal(t, "https://acme.test/v1/messages", requireFault(t, fault.Unreachable, err).Values["url"])
			assert.Len(t, transport.requests, c.requests)
			assert.Less(t, time.Since(start), 5*time.Second)
		}
	})
}

type silence struct{ ctx context.Context }

func (s silence) Read([]byte) (int, error) {
	<-s.ctx.Done()
	return 0, s.ctx.Err()
}

func thenSilence(body string) answer {
	return answer{open: func(r *http.Request) io.Reader { return io.MultiReader(strings.NewReader(body), silence{r.Context()}) }}
}

func TestSilenceEndsAStream(t *testing.T) {
	eachKind(t, func(t *testing.T, kind provider.Kind) {
		synctest.Test(t, func(t *testing.T) {
			endpoint, _ := scripted(kind, thenSilence(fixtures[kind].opening))
			reply, _, err := run(t, endpoint, hello())
			requireFault(t, fault.StreamSilent, err)
			assert.Equal(t, "你好", textOf(reply, Text))

			endpoint, _ = scripted(kind, thenSilence(fixtures[kind].whole()))
			start := time.Now()
			_, _, err = run(t, endpoint, hello())
			require.NoError(t, err)
			assert.Less(t, time.Since(start), 5*time.Second)
		})
	})
}

func TestStopKeepsWhatWasWritten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for want, stuck := range map[string]answer{"你好": thenSilence(fixtures[provider.Compatible].opening), "": {status: 503}} {
			endpoint, _ := scripted(provider.Compatible, stuck)
			ctx, stop := context.WithCancel(t.Context())
			time.AfterFunc(time.Millisecond, stop)
			reply, err := Stream(ctx, endpoint, hello(), &listener{})
			require.ErrorIs(t, err, context.Canceled)
			assert.Equal(t, want, textOf(reply, Text))
		}
	})
}

func TestRedirectIsFollowedOnlyWithinTheOrigin(t *testing.T) {
	for target, followed := range map[string]bool{
		"/moved": true, "https://other.test/": false, "https://sub.acme.test/": false, "http://acme.test/": false, "https://acme.test:8443/": false,
	} {
		endpoint, transport := scripted(provider.Anthropic,
			answer{status: 307, header: http.Header{"Location": {target}}}, answer{body: fixtures[provider.Anthropic].whole()})
		_, _, err := run(t, endpoint, hello())
		assert.Equal(t, followed, len(transport.requests) == 2, target)
		assert.Equal(t, !followed, fault.Is(err, fault.WrongAddress), target)
	}
}
