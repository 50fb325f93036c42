package wire

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/provider"
	"parley/internal/timeline"
	"parley/internal/tool"
)

const (
	addSchema    = `{"type":"object","properties":{"b":{"enum":[1,2]},"a":{"type":"integer"}},"required":["a"]}`
	pngBase64    = "iVBORw0KGgo="
	anthropicEnd = `{"type":"message_stop"}`
)

var picture = tool.File{Name: "a.jpg", MIME: "image/jpeg", Data: []byte("\x89PNG\r\n\x1a\n")}

// callStreams think, sign that, and call add twice under one id, the second time with no arguments.
var callStreams = map[provider.Kind]string{
	provider.Anthropic: `{"stop_reason":"tool_use","content":[{"type":"thinking","thinking":"hm","signature":"c2ln"},` +
		`{"type":"tool_use","id":"c1","name":"add","input":{"a":1}},{"type":"tool_use","id":"c1","name":"add"}]}`,
	provider.OpenAI: `{"output":[{"type":"reasoning","id":"rs_1","summary":[],"encrypted_content":"c2ln"},` +
		`{"type":"function_call","id":"fc_1","call_id":"c1","name":"add","arguments":"{\"a\":1}"},{"type":"function_call","id":"fc_2","call_id":"c1","name":"add"}]}`,
	provider.Gemini: `{"candidates":[{"finishReason":"STOP","content":{"parts":[{"text":"hm","thought":true},` +
		`{"functionCall":{"id":"c1","name":"add","args":{"a":1}},"thoughtSignature":"c2ln"},{"functionCall":{"id":"c1","name":"add"}}]}}]}`,
	provider.Compatible: chatDeltas(`{"reasoning_content":"c2ln"}`,
		`{"tool_calls":[{"index":0,"id":"c1","function":{"name":"add","arguments":"{\"a\":1}"}},{"index":1,"id":"c1","function":{"name":"add"}}]}`),
}

// searchStreams search for "q" and answer "ab", citing one page.
var searchStreams = map[provider.Kind]string{
	provider.Anthropic: `{"stop_reason":"end_turn","content":[{"type":"server_tool_use","id":"srv1","name":"web_search","input":{"query":"q"}},` +
		`{"type":"web_search_tool_result","tool_use_id":"srv1","content":[{"url":"https://a.test","title":"A"}]},` +
		`{"type":"text","text":"a","citations":[{"url":"https://a.test","title":"A"},{"url":"javascript:x"}]},{"type":"text","text":"b"}]}`,
	provider.OpenAI: `{"output":[{"type":"web_search_call","id":"ws_1","action":{"query":"q","sources":[{"url":"https://a.test"}]}},` +
		`{"type":"message","id":"msg_1","content":[{"text":"ab","annotations":[{"url":"https://a.test","title":"A"}]}]}]}`,
	provider.Gemini: `{"candidates":[{"finishReason":"STOP","content":{"parts":[{"text":"a"},{"text":"b"}]},` +
		`"groundingMetadata":{"webSearchQueries":["q"],"groundingChunks":[{"web":{"uri":"https://a.test","title":"A"}}]}}]}`,
	provider.Compatible: chatDeltas(`{"annotations":[{"url_citation":{"url":"https://a.test","title":"A"}}]}`, `{"content":"ab"}`),
}

const pausedSearch = `{"stop_reason":"pause_turn","content":[{"type":"server_tool_use","id":"srv1","name":"web_search","input":{"query":"q"}}]}`

func withTools() Request {
	request := hello()
	request.Model.Searches = true
	request.Tools = []tool.Spec{{Name: "add", Description: "Adds.", Schema: []byte(addSchema)}}
	return request
}

// afterCalls is the round after callStreams, with a result for the first call only.
func afterCalls(t *testing.T, kind provider.Kind) Request {
	reply, err := parse(t, kind, callStreams[kind])
	require.NoError(t, err)
	calls := Message{Parts: reply.Parts}.calls()
	require.Len(t, calls, 2)
	require.NotEqual(t, calls[0].Call.ID, calls[1].Call.ID)
	require.Equal(t, "{}", calls[1].Call.Arguments)
	reply.Parts[1].Result = &tool.Result{Text: "three", Files: []tool.File{picture, {Name: "a.pdf"}}}
	request := withTools()
	request.Messages = append(request.Messages, Message{Assistant, reply.Parts})
	return request
}

func complaining(status int, complaint string) answer {
	return answer{status: status, body: `{"error":{"message":` + string(marshal(complaint)) + `}}`}
}

func TestRoundAfterCalls(t *testing.T) {
	eachKind(t, func(t *testing.T, kind provider.Kind) {
		request := afterCalls(t, kind)
		body := sent(t, kind, "", request)
		requireValid(t, kind, body)
		for _, want := range []string{addSchema, `"c2ln"`, "three", "a.pdf", "image/png", pngBase64, noResult} {
			assert.Contains(t, body, want)
		}
		assert.Equal(t, kind == provider.OpenAI, strings.Contains(body, `"strict":false`))

		request.ToolsOff, request.Search = true, true
		body = sent(t, kind, "", request)
		assert.Equal(t, strings.Contains(body, `"tools"`), mentions(body, `"tool_choice":{"type":"none"}`, `"mode":"NONE"`), body)
	})
}

func TestSearchAndCitations(t *testing.T) {
	eachKind(t, func(t *testing.T, kind provider.Kind) {
		request := withTools()
		request.Search = true
		endpoint, transport := scripted(kind, answer{body: searchStreams[kind]})
		endpoint.Preset = map[provider.Kind]string{provider.Compatible: provider.PresetOpenRouter}[kind]
		reply, _, err := run(t, endpoint, request)
		require.NoError(t, err)
		assert.True(t, mentions(transport.bodies[0], "web_search", "googleSearch"))
		assert.False(t, mentions(sent(t, kind, endpoint.Preset, withTools()), "web_search", "googleSearch"))
		require.Len(t, reply.Parts, 2)
		for _, part := range reply.Parts {
			if part.Kind == Text {
				assert.Equal(t, []timeline.Link{{URL: "https://a.test", Title: "A"}}, part.Links)
			} else {
				assert.Equal(t, tool.WebSearch, part.Call.Name)
				assert.Equal(t, "https://a.test", part.Result.Links[0].URL)
			}
		}
	})
}

func TestEarlyGeminiGetsSearchOrFunctions(t *testing.T) {
	request := withTools()
	request.Search, request.Model.ID = true, "gemini-2.5-flash"
	endpoint, transport := scripted(provider.Gemini, answer{body: searchStreams[provider.Gemini]})
	reply, _, err := run(t, endpoint, request)
	require.NoError(t, err)
	assert.Equal(t, []string{"add"}, reply.LeftOut)
	assert.Contains(t, transport.bodies[0], `"tools":[{"googleSearch":{}}]`)
}

func TestPausedSearchEndsInTheNextRound(t *testing.T) {
	paused, err := parse(t, provider.Anthropic, pausedSearch)
	require.NoError(t, err)
	assert.True(t, paused.Continues)
	request := withTools()
	request.Search, request.Messages = true, append(request.Messages, Message{Assistant, paused.Parts})
	endpoint, transport := scripted(provider.Anthropic, answer{body: events(`{"type":"content_block_start","content_block":`+
		`{"type":"web_search_tool_result","tool_use_id":"srv1","content":{"error_code":"unavailable"}}}`, anthropicEnd)})
	reply, _, err := run(t, endpoint, request)
	require.NoError(t, err)
	assert.Contains(t, transport.bodies[0], `"type":"server_tool_use"}]}]`)
	assert.Equal(t, paused.Parts[0].Call, reply.Parts[0].Call)
	assert.Equal(t, &tool.Result{Text: "unavailable", Failed: true}, reply.Parts[0].Result)
}

func TestOnlyCommentaryContinues(t *testing.T) {
	const comment = `{"type":"message","phase":"commentary","content":[{"text":"Looking."}]}`
	for rest, want := range map[string]bool{
		"": true, `,{"type":"message","content":[{"text":"ok"}]}`: false, `,{"type":"function_call","name":"add"}`: false,
	} {
		reply, err := parse(t, provider.OpenAI, `{"output":[`+comment+rest+`]}`)
		require.NoError(t, err)
		assert.Equal(t, want, reply.Continues, rest)
	}
}

func TestPicturesFromAModel(t *testing.T) {
	for kind, body := range map[provider.Kind]string{
		provider.OpenAI:     `{"output":[{"type":"image_generation_call","result":"` + pngBase64 + `"}]}`,
		provider.Gemini:     `{"candidates":[{"finishReason":"STOP","content":{"parts":[{"inlineData":{"data":"` + pngBase64 + `"}}]}}]}`,
		provider.Compatible: chatDeltas(`{"images":[{"image_url":{"url":"data:image/png;base64,` + pngBase64 + `"}}]}`),
	} {
		reply, err := parse(t, kind, body)
		require.NoError(t, err)
		assert.Equal(t, []Part{{Kind: File, File: &tool.File{Name: "image.png", MIME: "image/png", Data: picture.Data}}}, reply.Parts)
	}
}

func TestModelThatTakesNoToolsIsRemembered(t *testing.T) {
	t.Cleanup(toolless.Clear)
	for i, refusal := range []answer{
		complaining(400, "registry.ollama.ai/library/m does not support tools"),
		complaining(500, "tools param requires --jinja flag"),
		complaining(404, "No endpoints found that support tool use."),
		complaining(400, `"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set`),
	} {
		request := afterCalls(t, provider.Compatible)
		request.Model.ID = fmt.Sprint("small", i)
		endpoint, transport := scripted(provider.Compatible, refusal, answer{body: fixtures[provider.Compatible].whole()})
		for range 2 {
			reply, _, err := run(t, endpoint, request)
			require.NoError(t, err)
			assert.True(t, reply.NoTools)
		}
		require.Len(t, transport.bodies, 3)
		assert.NotContains(t, transport.bodies[2], `"tool`)
		assert.Contains(t, transport.bodies[2], "three")
	}
}

func TestRejectedPictureBecomesWords(t *testing.T) {
	endpoint, transport := scripted(provider.Compatible, complaining(500, "image input is not supported"), answer{body: fixtures[provider.Compatible].whole()})
	_, _, err := run(t, endpoint, afterCalls(t, provider.Compatible))
	require.NoError(t, err)
	assert.NotContains(t, transport.bodies[1], pngBase64)
	assert.Contains(t, transport.bodies[1], "a.jpg")
}

func TestRejectedSchemaIsMadePlainAndThenLeftOut(t *testing.T) {
	t.Cleanup(rejectedSchemas.Clear)
	request := withTools()
	request.Tools = append(request.Tools, tool.Spec{Name: "fine"}, tool.Spec{Name: "text", Schema: []byte(`{"type":"string"}`)})
	refusal := complaining(400, "tools.0.custom.input_schema: JSON schema is invalid")
	endpoint, transport := scripted(provider.Anthropic, refusal, refusal, answer{body: fixtures[provider.Anthropic].whole()})
	reply, _, err := run(t, endpoint, request)
	require.NoError(t, err)
	assert.Contains(t, transport.bodies[1], "Must also fit")
	assert.Contains(t, transport.bodies[2], `"fine"`)
	assert.Equal(t, []string{"add", "text"}, reply.LeftOut)
}

func TestForeignCallsFitDeepSeekAndMistral(t *testing.T) {
	request := afterCalls(t, provider.Anthropic)
	assert.Contains(t, sent(t, provider.Compatible, provider.PresetDeepSeek, request), `"reasoning_content":" "`)
	body := sent(t, provider.Compatible, provider.PresetMistral, request)
	assert.Regexp(t, `"tool_call_id":"\w{9}"},{"role":"assistant"`, body)
}

func BenchmarkRequestAfter200Rounds(b *testing.B) {
	request := withTools()
	for i := range 200 {
		call := Part{Kind: ToolCall, Call: &Call{fmt.Sprint("c", i), "add", `{"a":1}`}, Result: &tool.Result{Text: strings.Repeat("word ", 40)}}
		request.Messages = append(request.Messages, Message{Assistant, []Part{call}})
	}
	for b.Loop() {
		endpoint, _ := scripted(provider.Compatible, answer{body: chatDeltas(`{"content":"ok"}`)})
		_, _, err := run(b, endpoint, request)
		require.NoError(b, err)
	}
}
