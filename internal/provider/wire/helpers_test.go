package wire

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/provider"
	"parley/internal/timeline"
)

const testKey = "sk-test/0123456789abcdef"

var kinds = []provider.Kind{provider.Anthropic, provider.OpenAI, provider.Gemini, provider.Compatible}

// script is a transport that gives its answers in turn, and then repeats the last.
type script struct {
	answers  []answer
	requests []*http.Request
	bodies   []string
}

type answer struct {
	status int
	header http.Header
	body   string
	// open replaces body.
	open func(*http.Request) io.Reader
	err  error
}

func (s *script) RoundTrip(request *http.Request) (*http.Response, error) {
	next := s.answers[min(len(s.requests), len(s.answers)-1)]
	var sent []byte
	if request.Body != nil {
		sent, _ = io.ReadAll(request.Body)
	}
	s.requests, s.bodies = append(s.requests, request), append(s.bodies, string(sent))
	if next.err != nil {
		return nil, next.err
	}
	body := io.Reader(strings.NewReader(next.body))
	if next.open != nil {
		body = next.open(request)
	}
	return &http.Response{StatusCode: max(next.status, 200), Header: next.header, Body: io.NopCloser(body), Request: request}, nil
}

func scripted(kind provider.Kind, answers ...answer) (Endpoint, *script) {
	transport := &script{answers: answers}
	return Endpoint{
		Provider: provider.Provider{ID: "p1", Name: "Acme", Kind: kind, URL: "https://acme.test"},
		Key:      testKey, HTTP: &http.Client{Transport: transport},
	}, transport
}

type listener struct {
	texts   map[int]*strings.Builder
	kinds   map[int]PartKind
	retries []timeline.Activity
}

func (l *listener) Delta(part int, kind PartKind, text string) {
	if l.texts == nil {
		l.texts, l.kinds = map[int]*strings.Builder{}, map[int]PartKind{}
	}
	if l.texts[part] == nil {
		l.texts[part], l.kinds[part] = &strings.Builder{}, kind
	}
	l.texts[part].WriteString(text)
}

func (l *listener) Retrying(activity timeline.Activity) { l.retries = append(l.retries, activity) }

// requireAgrees checks that the deltas add up to the reply.
func (l *listener) requireAgrees(t testing.TB, reply Reply) {
	t.Helper()
	heard := 0
	for i, part := range reply.Parts {
		if part.Text != "" {
			heard++
			require.Equal(t, part.Kind, l.kinds[i])
			require.True(t, part.Text == l.texts[i].String(), "part %d differs from its deltas", i)
		}
	}
	require.Len(t, l.texts, heard)
}

func say(role Role, text string) Message {
	return Message{Role: role, Parts: []Part{{Kind: Text, Text: text}}}
}

func hello() Request {
	return Request{Model: provider.Model{ID: "m1"}, Messages: []Message{say(User, "hi")}}
}

func run(t testing.TB, endpoint Endpoint, request Request) (Reply, *listener, error) {
	t.Helper()
	sink := &listener{}
	reply, err := Stream(t.Context(), endpoint, request, sink)
	sink.requireAgrees(t, reply)
	return reply, sink, err
}

func parse(t testing.TB, kind provider.Kind, body string) (Reply, error) {
	t.Helper()
	endpoint, _ := scripted(kind, answer{body: body})
	reply, _, err := run(t, endpoint, hello())
	return reply, err
}

func requireFault(t testing.TB, code fault.Code, err error) fault.Error {
	t.Helper()
	require.Error(t, err)
	require.Equal(t, code, fault.From(err).Code, err.Error())
	return *fault.From(err)
}

func events(data ...string) string { return "data: " + strings.Join(data, "\n\ndata: ") + "\n\n" }

func chatDeltas(deltas ...string) string {
	var stream strings.Builder
	for _, delta := range deltas {
		stream.WriteString(events(`{"choices":[{"delta":` + delta + `}]}`))
	}
	return stream.String() + events(`{"choices":[{"delta":{},"finish_reason":"stop"}]}`, "[DONE]")
}

func textOf(reply Reply, kind PartKind) string {
	var text strings.Builder
	for _, part := range reply.Parts {
		if part.Kind == kind {
			text.WriteString(part.Text)
		}
	}
	return text.String()
}

// fixture is a stream that thinks "a<b", signs it, and answers "你好", for 30 tokens in, 20 of them cached, and 7 out.
type fixture struct{ opening, closing string }

func (f fixture) whole() string { return f.opening + f.closing }

const signature = "s<i>g&+/=-_"

var fixtures = map[provider.Kind]fixture{
	provider.Anthropic: {events(
		`{"type":"message_start","message":{"usage":{"input_tokens":10,"cache_read_input_tokens":20,"output_tokens":1}}}`,
		`{"type":"content_block_start","index":0,"content_block":{"type":"thinking","thinking":"","signature":""}}`,
		`{"type":"content_block_delta","index":0,"delta":{"type":"thinking_delta","thinking":"a<b"}}`,
		`{"type":"content_block_delta","index":0,"delta":{"type":"signature_delta","signature":"`+signature+`"}}`,
		`{"type":"content_block_stop","index":0}`,
		`{"type":"content_block_start","index":1,"content_block":{"type":"text","text":""}}`,
		`{"type":"content_block_delta","index":1,"delta":{"type":"text_delta","text":"你好"}}`,
	), events(
		`{"type":"content_block_stop","index":1}`,
		`{"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":7}}`,
		`{"type":"message_stop"}`,
	)},
	provider.OpenAI: {events(
		`{"type":"response.reasoning_summary_text.delta","delta":"a<b"}`,
		`{"type":"response.output_item.done","item":{"id":"rs_1", "type":"reasoning","summary":[],"encrypted_content":"`+signature+`"}}`,
		`{"type":"response.output_text.delta","delta":"你好"}`,
	), events(
		`{"type":"response.output_item.done","item":{"id":"msg_1","type":"message","phase":"final_answer","content":[{"text":"你好"}]}}`,
		`{"type":"response.completed","response":{"error":null,"usage":{"input_tokens":30,"input_tokens_details":{"cached_tokens":20},"output_tokens":7}}}`,
	)},
	provider.Gemini: {events(
		`{"candidates":[{"content":{"parts":[{"text":"a<b","thought":true}]}}]}`,
		`{"candidates":[{"content":{"parts":[{"text":"你好"}]}}]}`,
	), events(
		`{"candidates":[{"content":{"parts":[{"text":"","thoughtSignature":"` + signature + `"}]},"finishReason":"STOP"}],` +
			`"usageMetadata":{"promptTokenCount":30,"cachedContentTokenCount":20,"candidatesTokenCount":3,"thoughtsTokenCount":4}}`,
	)},
	provider.Compatible: {events(
		`{"choices":[{"delta":{"reasoning":"a<b","reasoning_details":[{"type":"reasoning.text","text":"a<b","index":0}]}}]}`,
		`{"choices":[{"delta":{"reasoning_details":[{"type":"reasoning.text","signature":"`+signature+`","index":0}]}}]}`,
		`{"choices":[{"delta":{"content":"你好"}}]}`,
	), events(
		`{"choices":[{"delta":{},"finish_reason":"stop"}]}`,
		`{"choices":[],"usage":{"prompt_tokens":30,"completion_tokens":7,"prompt_tokens_details":{"cached_tokens":20}}}`,
		"[DONE]",
	)},
}

func eachKind(t *testing.T, test func(*testing.T, provider.Kind)) {
	for _, kind := range kinds {
		t.Run(string(kind), func(t *testing.T) { test(t, kind) })
	}
}
