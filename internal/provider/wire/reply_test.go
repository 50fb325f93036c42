package wire

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/provider"
)

func TestReplyHasReasoningTextAndCost(t *testing.T) {
	eachKind(t, func(t *testing.T, kind provider.Kind) {
		whole := fixtures[kind].whole()
		for name, body := range map[string]string{
			"LF": whole, "CRLF": strings.ReplaceAll(whole, "\n", "\r\n"), "CR": strings.ReplaceAll(whole, "\n", "\r"),
			"BOM and comment": "\ufeff: hello\n\n" + whole, "no blank lines": strings.ReplaceAll(whole, "\n\n", "\n"),
			"no last newline": strings.TrimSpace(whole), "split data": strings.ReplaceAll(whole, "data: {", "data:{\ndata:"),
		} {
			endpoint, _ := scripted(kind, answer{open: func(*http.Request) io.Reader { return iotest.OneByteReader(strings.NewReader(body)) }})
			request := hello()
			request.Model.Price = &provider.Price{Input: 3, Output: 15, CacheRead: 0.3}
			reply, _, err := run(t, endpoint, request)
			require.NoError(t, err, name)
			require.Len(t, reply.Parts, 2, name)
			assert.Equal(t, "a<b", textOf(reply, Reasoning))
			assert.Equal(t, "你好", textOf(reply, Text))
			assert.Equal(t, []int{30, 20, 7}, []int{reply.Usage.Input, reply.Usage.Cached, reply.Usage.Output})
			assert.InDelta(t, (10*3+20*0.3+7*15)/1e6, *reply.Usage.Cost, 1e-12)
		}
	})
}

func TestStreamCutAnywhereBeforeItsEndFails(t *testing.T) {
	eachKind(t, func(t *testing.T, kind provider.Kind) {
		synctest.Test(t, func(t *testing.T) {
			stream := fixtures[kind]
			for length := 0; length < len(stream.opening)+30; length += 1 + length/40 {
				reply, err := parse(t, kind, stream.whole()[:length])
				requireFault(t, fault.StreamCut, err)
				if length >= len(stream.opening) {
					assert.Equal(t, "你好", textOf(reply, Text))
				}
			}
		})
	})
}

func TestEndings(t *testing.T) {
	for _, c := range []struct {
		kind    provider.Kind
		closing string
		want    fault.Code // empty for the output limit
	}{
		{provider.Anthropic, events(`{"type":"message_delta","delta":{"stop_reason":"max_tokens"}}`), ""},
		{provider.Anthropic, events(`{"type":"message_delta","delta":{"stop_reason":"refusal"}}`), fault.Refused},
		{provider.Anthropic, events(`{"type":"message_delta","delta":{"stop_reason":"model_context_window_exceeded"}}`), fault.ContextFull},
		{provider.Anthropic, events(`{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`), fault.ProviderDown},
		{provider.OpenAI, events(`{"type":"response.incomplete","response":{"incomplete_details":{"reason":"max_output_tokens"}}}`), ""},
		{provider.OpenAI, events(`{"type":"response.incomplete","response":{"incomplete_details":{"reason":"content_filter"}}}`), fault.Refused},
		{provider.OpenAI, events(`{"type":"response.failed","response":{"error":{"code":"context_length_exceeded","message":"no"}}}`), fault.ContextFull},
		{provider.OpenAI, events(`{"type":"error","code":"rate_limit_exceeded","message":"slow"}`), fault.RateLimited},
		{provider.OpenAI, events("[DONE]"), fault.StreamCut},
		{provider.Gemini, events(`{"candidates":[{"finishReason":"MAX_TOKENS"}]}`), ""},
		{provider.Gemini, events(`{"candidates":[{"finishReason":"SAFETY"}]}`), fault.Refused},
		{provider.Gemini, events(`{"candidates":[{"finishReason":"OTHER"}]}`), fault.StreamCut},
		{provider.Gemini, "{\n  \"error\": {\n    \"code\": 503,\n    \"message\": \"busy\"\n  }\n}\n", fault.ProviderDown},
		{provider.Compatible, events(`{"choices":[{"finish_reason":"length"}]}`), ""},
		{provider.Compatible, events(`{"choices":[{"finish_reason":"content_filter"}]}`, "[DONE]"), fault.Refused},
		{provider.Compatible, events(`{"choices":[{"finish_reason":"error"}]}`, "[DONE]"), fault.StreamCut},
		{provider.Compatible, events(`{"error":{"code":429,"message":"slow"}}`, "[DONE]"), fault.RateLimited},
		{provider.Compatible, "error: {\"code\":400,\"message\":\"the request exceeds the available context size\"}\n\n", fault.ContextFull},
		{provider.Compatible, events(`{"choices":[{"delta":{"content":"lo`, "[DONE]"), fault.StreamCut},
	} {
		reply, err := parse(t, c.kind, fixtures[c.kind].opening+c.closing)
		assert.Equal(t, "你好", textOf(reply, Text), c.closing)
		if c.want == "" {
			require.NoError(t, err, c.closing)
			assert.True(t, reply.Truncated)
		} else {
			requireFault(t, c.want, err)
		}
	}
}

func TestBodyThatIsNotAStream(t *testing.T) {
	whole := map[provider.Kind]string{
		provider.Anthropic:  `{"content":[{"type":"thinking","thinking":"hm"},{"type":"text","text":"ok"}],"stop_reason":"end_turn"}`,
		provider.OpenAI:     `{"output":[{"type":"reasoning","summary":[{"text":"hm"}]},{"type":"message","content":[{"text":"ok"}]}]}`,
		provider.Gemini:     `[{"candidates":[{"content":{"parts":[{"text":"hm","thought":true},{"text":"ok"}]},"finishReason":"STOP"}]}]`,
		provider.Compatible: `{"choices":[{"message":{"content":"<think>hm</think>ok"}}]}`,
	}
	eachKind(t, func(t *testing.T, kind provider.Kind) {
		reply, err := parse(t, kind, whole[kind])
		require.NoError(t, err)
		assert.Equal(t, "hm|ok", textOf(reply, Reasoning)+"|"+textOf(reply, Text))
		assert.Nil(t, reply.Usage.Cost)
		for _, body := range []string{"\n<!doctype html><p>hi", `{"status":"up"}`, "Ollama is running"} {
			_, err = parse(t, kind, body)
			assert.Contains(t, requireFault(t, fault.WrongAddress, err).Message, "https://acme.test/v1")
		}
		_, err = parse(t, kind, `{"error":{"message":"Invalid API key"}}`)
		requireFault(t, fault.BadKey, err)
	})
}

func TestReplyWithNoAnswer(t *testing.T) {
	for _, body := range []string{chatDeltas(), chatDeltas(`{"content":" \n"}`), chatDeltas(`{"reasoning":"hm"}`)} {
		_, err := parse(t, provider.Compatible, body)
		requireFault(t, fault.EmptyReply, err)
	}
	_, err := parse(t, provider.Gemini, events(`{"promptFeedback":{"blockReason":"SAFETY"}}`))
	requireFault(t, fault.Refused, err)
	_, err = parse(t, provider.Compatible, chatDeltas(`{"refusal":"No."}`))
	requireFault(t, fault.Refused, err)
}

func TestChatReasoningInEveryForm(t *testing.T) {
	for _, deltas := range [][]string{
		{`{"reasoning_content":"hm"}`, `{"content":"ok"}`},
		{`{"reasoning":"hm","reasoning_content":"hm","content":null}`, `{"content":"ok"}`},
		{`{"content":"\n<th"}`, `{"content":"ink>\nhm</"}`, `{"content":"think>\n\n"}`, `{"content":"ok"}`},
		{`{"content":[{"type":"thinking","thinking":[{"type":"text","text":"hm"}]}]}`, `{"content":[{"type":"text","text":"ok"}]}`},
		{`{"reasoning_details":[{"type":"reasoning.summary","summary":"hm"}]}`, `{"content":"ok"}`},
	} {
		reply, err := parse(t, provider.Compatible, chatDeltas(deltas...))
		require.NoError(t, err)
		assert.Equal(t, []Part{{Kind: Reasoning, Text: "hm"}, {Kind: Text, Text: "ok"}}, reply.Parts)
	}
}

func TestParallelCallsStayApart(t *testing.T) {
	for _, fragments := range [][]string{
		{`"index":0,"id":"a","function":{"name":"f","arguments":"{\"n\":1}"}`, `"index":0,"id":"b","function":{"name":"f","arguments":"{\"n\":"}`, `"index":0,"function":{"arguments":"2}"}`},
		{`"id":"a","function":{"name":"f","arguments":{"n":1}}`, `"id":"b","function":{"name":"f","arguments":"{\"n\":"}`, `"function":{"arguments":"2}"}`},
		{`"index":0,"id":"a","function":{"name":"f"}`, `"index":1,"id":"b","function":{"name":"f"}`, `"index":0,"function":{"arguments":"{\"n\":1}"}`, `"index":1,"id":"b","function":{"name":"f","arguments":"{\"n\":2}"}`},
	} {
		for i, fragment := range fragments {
			fragments[i] = `{"tool_calls":[{` + fragment + `}]}`
		}
		reply, err := parse(t, provider.Compatible, chatDeltas(fragments...))
		require.NoError(t, err)
		assert.Equal(t, []Part{
			{Kind: ToolCall, Call: &Call{ID: "a", Name: "f", Arguments: `{"n":1}`}},
			{Kind: ToolCall, Call: &Call{ID: "b", Name: "f", Arguments: `{"n":2}`}},
		}, reply.Parts)
	}
}

func TestReportedCostWins(t *testing.T) {
	for usage, want := range map[string]float64{
		`"cost":0.25`: 0.25, `"cost":0`: 0, `"cost_in_usd_ticks":5000000000`: 0.5, `"cost":{"total":9}`: 1,
		`"cost":0.25,"is_byok":true,"cost_details":{"upstream_inference_cost":2}`: 2.25,
	} {
		endpoint, _ := scripted(provider.Compatible, answer{body: events(`{"usage":{"prompt_tokens":1,`+usage+`}}`) + chatDeltas(`{"content":"ok"}`)})
		request := hello()
		request.Model.Price = &provider.Price{Input: 1e6}
		reply, _, err := run(t, endpoint, request)
		require.NoError(t, err)
		assert.InDelta(t, want, *reply.Usage.Cost, 1e-9, usage)
	}
}

func TestRecordedStreams(t *testing.T) {
	files, _ := filepath.Glob("../../../../shared/samples/streams/*.sse")
	if len(files) == 0 {
		t.Skip("the recorded streams are not beside this checkout")
	}
	formats := map[string]provider.Kind{
		"anthropic": provider.Anthropic, "responses": provider.OpenAI, "chat": provider.Compatible, "gemini": provider.Gemini, "gemini3": provider.Gemini,
	}
	for _, file := range files {
		name := filepath.Base(file)
		t.Run(name, func(t *testing.T) {
			body, err := os.ReadFile(file)
			require.NoError(t, err)
			format, _, _ := strings.Cut(name, "-")
			reply, err := parse(t, formats[format], string(body))
			require.NoError(t, err)
			assert.Positive(t, reply.Usage.Input)
			assert.Positive(t, reply.Usage.Output)
			assert.Equal(t, mentions(name, "thinking", "reasoning"), textOf(reply, Reasoning) != "")
			var arguments []string
			opaque := false
			for _, part := range reply.Parts {
				opaque = opaque || part.Opaque != nil
				if part.Kind == ToolCall {
					arguments = append(arguments, part.Call.Arguments)
				}
			}
			assert.True(t, opaque || !mentions(name, "thinking", "encrypted", "gemini"))
			switch {
			case mentions(name, "parallel"):
				require.Len(t, arguments, 2)
				assert.JSONEq(t, `{"a":2,"b":3}`, arguments[0])
				assert.JSONEq(t, `{"a":2,"b":3}`, arguments[1])
			case mentions(name, "tool"):
				require.Len(t, arguments, 1)
				assert.JSONEq(t, `{"location":"Florence, Italy"}`, arguments[0])
			case mentions(name, "search"):
				require.Len(t, reply.Parts, 2)
				search := reply.Parts[0]
				assert.Equal(t, "web_search", search.Call.Name)
				assert.Regexp(t, `^{"query": ?".*Tokyo`, search.Call.Arguments)
				assert.Equal(t, format == "anthropic", len(search.Result.Links) > 0)
				assert.NotEmpty(t, reply.Parts[1].Links[0].Title)
			default:
				require.Len(t, reply.Parts, 1)
				assert.NotEmpty(t, textOf(reply, Text))
			}
		})
	}
}

func BenchmarkReplyOf5000Chunks(b *testing.B) {
	chunk := events(`{"id":"chatcmpl-0123456789","object":"chat.completion.chunk","created":1773345615,"model":"m1",` +
		`"system_fingerprint":"fp_05df423bab","choices":[{"index":0,"delta":{"content":" word"},"logprobs":null,"finish_reason":null}]}`)
	body := strings.Repeat(chunk, 5000) + chatDeltas()
	for b.Loop() {
		_, err := parse(b, provider.Compatible, body)
		require.NoError(b, err)
	}
}
