package wire

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/provider"
	"parley/internal/timeline"
)

// sent returns the body with which a request goes out.
func sent(t *testing.T, kind provider.Kind, preset string, request Request) string {
	t.Helper()
	endpoint, transport := scripted(kind, answer{body: fixtures[kind].whole()})
	endpoint.Preset = preset
	_, _, err := run(t, endpoint, request)
	require.NoError(t, err)
	return transport.bodies[0]
}

func followUp(parts []Part) Request {
	request := hello()
	request.Messages = append(request.Messages, Message{Role: Assistant, Parts: parts}, say(User, "more"))
	return request
}

func TestRequestBodies(t *testing.T) {
	want := map[provider.Kind]string{
		provider.Anthropic: `{"model":"m1","stream":true,"max_tokens":100,
			"system":[{"type":"text","text":"be kind","cache_control":{"type":"ephemeral"}}],
			"messages":[{"role":"user","content":[{"type":"text","text":"a"},{"type":"text","text":"b"}]},
			{"role":"assistant","content":[{"type":"text","text":"c"}]},
			{"role":"user","content":[{"type":"text","text":"d","cache_control":{"type":"ephemeral"}}]}]}`,
		provider.OpenAI: `{"model":"m1","stream":true,"store":false,"max_output_tokens":100,"instructions":"be kind","prompt_cache_key":"k",
			"input":[{"role":"user","content":"a\n\nb"},{"role":"assistant","content":"c"},{"role":"user","content":"d"}]}`,
		provider.Gemini: `{"generationConfig":{"maxOutputTokens":100},"systemInstruction":{"role":"user","parts":[{"text":"be kind"}]},
			"contents":[{"role":"user","parts":[{"text":"a"},{"text":"b"}]},{"role":"model","parts":[{"text":"c"}]},{"role":"user","parts":[{"text":"d"}]}]}`,
		provider.Compatible: `{"model":"m1","stream":true,"stream_options":{"include_usage":true},"max_tokens":100,
			"messages":[{"role":"system","content":"be kind"},{"role":"user","content":"a\n\nb"},{"role":"assistant","content":"c"},{"role":"user","content":"d"}]}`,
	}
	eachKind(t, func(t *testing.T, kind provider.Kind) {
		assert.JSONEq(t, want[kind], sent(t, kind, "", Request{
			Model: provider.Model{ID: "m1"}, System: "be kind", MaxOutput: 100, CacheKey: "k", Depth: timeline.Fast,
			Messages: []Message{
				say(User, "a"), {Role: Assistant, Parts: []Part{{Kind: Reasoning, Text: "cut short"}, {Kind: Text, Text: " "}}},
				say(User, "b"), say(Assistant, "c"), say(User, "d"),
			},
		}))
	})
}

func TestTextArrivesAsItWasWritten(t *testing.T) {
	const text = `<a href="x">&\u003c \\u003e \` + "<\u2028\x00😀"
	eachKind(t, func(t *testing.T, kind provider.Kind) {
		request := hello()
		request.Messages = []Message{say(User, text)}
		var body any
		require.NoError(t, json.Unmarshal([]byte(sent(t, kind, "", request)), &body))
		assert.Contains(t, fmt.Sprint(body), text)
	})
}

func TestOnlyTheEndpointsOwnKeyAndAddressAreUsed(t *testing.T) {
	for _, name := range []string{
		"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_BASE_URL", "OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID",
		"OPENAI_BASE_URL", "GOOGLE_API_KEY", "GOOGLE_GEMINI_BASE_URL", "GOOGLE_CLOUD_PROJECT", "GOOGLE_GENAI_API_VERSION",
	} {
		t.Setenv(name, "from-environment")
	}
	t.Setenv("OPENAI_CUSTOM_HEADERS", "X-Extra: from-environment")
	t.Setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Extra: from-environment")
	t.Setenv("GOOGLE_GENAI_USE_VERTEXAI", "1")
	headers := map[provider.Kind]string{
		provider.Anthropic: "X-Api-Key", provider.OpenAI: "Authorization", provider.Gemini: "X-Goog-Api-Key", provider.Compatible: "Authorization",
	}
	eachKind(t, func(t *testing.T, kind provider.Kind) {
		for _, key := range []string{testKey, ""} {
			endpoint, transport := scripted(kind, answer{body: fixtures[kind].whole()})
			endpoint.Key = key
			_, _, err := run(t, endpoint, hello())
			require.NoError(t, err)
			request := transport.requests[0]
			preview, _ := provider.RequestURL(kind, endpoint.URL)
			assert.Equal(t, strings.Replace(preview, "MODEL", "m1", 1), request.URL.String())
			assert.Equal(t, key, strings.TrimPrefix(request.Header.Get(headers[kind]), "Bearer "))
			assert.NotContains(t, fmt.Sprint(request.Header, transport.bodies), "from-environment")
		}
	})
}

func TestOpaqueFieldsGoBackToTheirProducerOnly(t *testing.T) {
	eachKind(t, func(t *testing.T, kind provider.Kind) {
		first, err := parse(t, kind, fixtures[kind].whole())
		require.NoError(t, err)
		request := followUp(first.Parts)
		body := sent(t, kind, "", request)
		assert.Contains(t, body, `"`+signature+`"`)
		if kind == provider.OpenAI {
			assert.Contains(t, body, `"phase":"final_answer"`)
			assert.Contains(t, body, `"id":"msg_1"`)
		}

		otherModel := request
		otherModel.Model.ID = "m2"
		elsewhere, transport := scripted(kind, answer{body: fixtures[kind].whole()})
		elsewhere.URL = "https://other.test"
		_, _, err = run(t, elsewhere, request)
		require.NoError(t, err)
		for _, body := range []string{sent(t, kind, "", otherModel), transport.bodies[0]} {
			assert.False(t, mentions(body, "g&", `g\u0026`, "a<b", `a\u003cb`, "msg_1"), body)
			assert.Contains(t, body, "你好")
		}
	})
}

func TestUnsignedThinkingIsNotSentBack(t *testing.T) {
	opening := fixtures[provider.Anthropic].opening
	reply, err := parse(t, provider.Anthropic, opening[:strings.Index(opening, "signature_delta")])
	require.Error(t, err)
	require.Equal(t, []Part{{Kind: Reasoning, Text: "a<b"}}, reply.Parts)
	assert.NotContains(t, sent(t, provider.Anthropic, "", followUp(reply.Parts)), "assistant")
}

func TestDepthUsesEachProvidersOwnControl(t *testing.T) {
	levels := func(id string, efforts ...string) provider.Model {
		return provider.Model{ID: id, Reasons: true, Efforts: efforts, MaxOutput: 64000}
	}
	for _, c := range []struct {
		kind       provider.Kind
		preset     string
		model      provider.Model
		fast, deep string
	}{
		{provider.Anthropic, "", levels("m", "low", "high", "max"), `{"output_config":{"effort":"low"}}`, `{"output_config":{"effort":"high"},"thinking":{"type":"adaptive","display":"summarized"}}`},
		{provider.Anthropic, "", levels("m"), `{}`, `{"thinking":{"type":"enabled","budget_tokens":16000}}`},
		{provider.OpenAI, "", levels("m", "none", "low", "high"), `{"reasoning":{"effort":"none"}}`, `{"reasoning":{"effort":"high","summary":"auto"}}`},
		{provider.OpenAI, "", levels("m", "minimal", "low", "high"), `{"reasoning":{"effort":"low","summary":"auto"}}`, `{"reasoning":{"effort":"high","summary":"auto"}}`},
		{provider.OpenAI, "", provider.Model{ID: "m", NeverReasons: true}, `{}`, `{}`},
		{provider.Gemini, "", levels("m", "minimal", "high"), `{"thinkingConfig":{"includeThoughts":true,"thinkingLevel":"MINIMAL"}}`, `{"thinkingConfig":{"includeThoughts":true,"thinkingLevel":"HIGH"}}`},
		{provider.Gemini, "", levels("m-flash"), `{"thinkingConfig":{"thinkingBudget":0}}`, `{"thinkingConfig":{"includeThoughts":true,"thinkingBudget":-1}}`},
		{provider.Compatible, "", provider.Model{ID: "m"}, `{}`, `{"reasoning_effort":"high"}`},
		{provider.Compatible, "groq", levels("m", "none", "default"), `{"reasoning_effort":"none"}`, `{"reasoning_effort":"default"}`},
		{provider.Compatible, "openrouter", levels("m", "none", "high"), `{"reasoning":{"effort":"none"}}`, `{"reasoning":{"effort":"high"}}`},
		{provider.Compatible, "deepseek", levels("m", "low", "high"), `{"thinking":{"type":"disabled"}}`, `{"thinking":{"type":"enabled"},"reasoning_effort":"high"}`},
		{provider.Compatible, "llama-server", levels("m"), `{"chat_template_kwargs":{"enable_thinking":false,"reasoning_effort":"low"}}`, `{"chat_template_kwargs":{"enable_thinking":true,"reasoning_effort":"high"}}`},
	} {
		for depth, want := range map[timeline.Depth]string{timeline.Fast: c.fast, timeline.Deep: c.deep} {
			request := hello()
			request.Model, request.Depth = c.model, depth
			var fields map[string]json.RawMessage
			require.NoError(t, json.Unmarshal([]byte(sent(t, c.kind, c.preset, request)), &fields))
			for _, name := range strings.Fields("model messages input stream stream_options store include max_tokens") {
				delete(fields, name)
			}
			got := marshal(fields)
			if c.kind == provider.Gemini {
				got = fields["generationConfig"]
			}
			assert.JSONEq(t, want, string(got), "%s %s %s", c.kind, c.preset, depth)
		}
	}
}

func TestCacheMarksGoOnlyWhereTheyAreKnown(t *testing.T) {
	request := hello()
	request.System, request.CacheKey, request.Model.ID = "be kind", "k", "anthropic/claude"
	assert.Equal(t, 2, strings.Count(sent(t, provider.Compatible, "openrouter", request), `"cache_control":{"type":"ephemeral"}`))
	assert.Contains(t, sent(t, provider.Compatible, "openai", request), `"prompt_cache_key":"k"`)
	assert.False(t, mentions(sent(t, provider.Compatible, "mistral", request), "cache", "stream_options"))
}

func TestFieldThatIsRejectedByNameIsGivenUp(t *testing.T) {
	for _, c := range []struct {
		kind                  provider.Kind
		complaint, gone, kept string
	}{
		{provider.Compatible, `"m1" does not support thinking`, "reasoning_effort", "stream_options"},
		{provider.Compatible, "Extra inputs are not permitted: stream_options", "stream_options", "reasoning_effort"},
		{provider.Compatible, "Use 'max_completion_tokens' instead.", `"max_tokens"`, "max_completion_tokens"},
		{provider.OpenAI, "Your organization must be verified to generate reasoning summaries.", `"summary":"auto"`, `"effort":"high"`},
		{provider.OpenAI, "The encrypted content for item rs_1 could not be verified.", signature, `"effort":"high"`},
		{provider.Anthropic, `"thinking.type.enabled" is not supported for this model. Use "thinking.type.adaptive".`, "budget_tokens", "adaptive"},
		{provider.Anthropic, "messages.1.content.0: Invalid `signature` in `thinking` block", signature, "budget_tokens"},
		{provider.Gemini, "Thinking is not supported by this model.", "thinkingConfig", signature},
	} {
		first, err := parse(t, c.kind, fixtures[c.kind].whole())
		require.NoError(t, err)
		request := followUp(first.Parts)
		request.Depth, request.MaxOutput = timeline.Deep, 4000
		endpoint, transport := scripted(c.kind,
			answer{status: 400, body: `{"error":{"message":` + string(marshal(c.complaint)) + `}}`}, answer{body: fixtures[c.kind].whole()})
		_, sink, err := run(t, endpoint, request)
		require.NoError(t, err, c.complaint)
		assert.Empty(t, sink.retries)
		assert.Contains(t, transport.bodies[0], c.gone)
		assert.NotContains(t, transport.bodies[1], c.gone)
		assert.Contains(t, transport.bodies[1], c.kept)
	}
}
