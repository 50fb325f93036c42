package catalogue

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"charm.land/catwalk/pkg/catwalk"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/provider"
	"parley/internal/provider/wire"
)

// site is a transport that answers by path and query, or by path, without a network.
type site map[string]string

func (s site) RoundTrip(request *http.Request) (*http.Response, error) {
	body, found := s[request.URL.RequestURI()]
	if !found {
		body, found = s[request.URL.Path]
	}
	status := http.StatusOK
	switch {
	case !found:
		status = http.StatusNotFound
	case body == "401":
		status = http.StatusUnauthorized
	case body == "400":
		status = http.StatusBadRequest
	}
	return &http.Response{StatusCode: status, Body: io.NopCloser(strings.NewReader(body)), Request: request}, nil
}

func endpointAt(id string, pages site) wire.Endpoint {
	p := provider.Provider{Name: "p", Kind: provider.Compatible, URL: "https://h.test"}
	if preset, found := provider.FindPreset(id); found {
		p.Preset, p.Kind, p.URL, p.Local = id, preset.Kind, preset.URL, !preset.NeedsKey
	}
	return wire.Endpoint{Provider: p, Key: "key-0123456789", HTTP: &http.Client{Transport: pages}}
}

func listed(t *testing.T, endpoint wire.Endpoint, wantIDs ...string) []provider.Model {
	t.Helper()
	listing, err := List(t.Context(), endpoint, nil)
	require.NoError(t, err)
	var ids []string
	for _, model := range listing.Models {
		ids = append(ids, model.ID)
	}
	require.Equal(t, wantIDs, ids)
	return listing.Models
}

func TestOwnListIsMergedWithTheCatalogue(t *testing.T) {
	models := listed(t, endpointAt("openai", site{"/v1/models": `{"data":[{"id":"gpt-4o-2024-08-06","created":1},{"id":"whisper-1"},
		{"id":"text-embedding-3-small"},{"id":"gpt-image-1"},{"id":"gpt-9","created":9},{"id":"gpt-5","created":5},{"id":"bad\nid"}]}`}),
		"gpt-5", "gpt-9", "gpt-4o-2024-08-06")
	assert.Equal(t, "p/gpt-5", models[0].Ref)
	assert.Equal(t, "openai", models[0].Maker)
	assert.Positive(t, models[0].Context)
	assert.True(t, models[1].Reasons)
	assert.Nil(t, models[1].Price)
	assert.True(t, models[2].NeverReasons)
	assert.NotNil(t, models[2].Price)
}

func TestAnthropicListIsPagedAndTellsCapabilities(t *testing.T) {
	models := listed(t, endpointAt("anthropic", site{
		"/v1/models": `{"data":[{"id":"claude-old","lifecycle":"retired"}],"has_more":true,"last_id":"claude-old"}`,
		"/v1/models?limit=1000&after_id=claude-old": `{"data":[{"id":"claude-new","type":"model","display_name":"New","max_input_tokens":9,"max_tokens":8,
			"capabilities":{"thinking":{"supported":true},"effort":{"supported":true,"max":{"supported":true},"low":{"supported":true},"xhigh":null}}}]}`,
	}), "claude-new")
	assert.Equal(t, provider.Model{
		Ref: "p/claude-new", ID: "claude-new", Name: "New", Maker: "anthropic", Provider: "p",
		Context: 9, MaxOutput: 8, Reasons: true, Searches: true, Efforts: []string{"low", "max"},
		ReadsPDF: true, PictureTypes: []string{"image/png", "image/jpeg", "image/webp", "image/gif"},
	}, models[0])
}

func TestGeminiListHasOnlyChatModels(t *testing.T) {
	models := listed(t, endpointAt("gemini", site{"/v1beta/models": `{"models":[
		{"name":"models/gemini-4-pro","thinking":true,"inputTokenLimit":9,"supportedGenerationMethods":["generateContent"]},
		{"name":"models/gemini-4-pro-tts","supportedGenerationMethods":["generateContent"]},
		{"name":"models/gecko","supportedGenerationMethods":["embedContent"]}]}`}), "gemini-4-pro")
	assert.Equal(t, []string{"low", "high"}, models[0].Efforts)
}

func TestOpenRouterTellsPricesAndReasoning(t *testing.T) {
	models := listed(t, endpointAt("openrouter", site{"/api/v1/models": `{"data":[
		{"id":"x/must","name":"X: Must","reasoning":{"mandatory":true,"supported_efforts":["high","low"]},"pricing":{"prompt":"0.000002","completion":"0"}},
		{"id":"x/may","supported_parameters":["reasoning"],"pricing":{"prompt":"-1","completion":"-1"}},
		{"id":"x/paints","architecture":{"output_modalities":["image","text"]}}]}`}), "x/must", "x/may")
	assert.Equal(t, "Must", models[0].Name)
	assert.Equal(t, []string{"low", "high"}, models[0].Efforts)
	assert.InDelta(t, 2, models[0].Price.Input, 1e-9)
	assert.Equal(t, "none", models[1].Efforts[0])
	assert.Nil(t, models[1].Price)
}

func TestAzureListsDeploymentsOnly(t *testing.T) {
	pages := site{"/openai/v1/models": `{"data":[{"id":"gpt-5"}]}`}
	endpoint := endpointAt("azure", pages)
	endpoint.URL, endpoint.ExtraModels = "https://r.openai.azure.com", []string{"mine"}
	listed(t, endpoint, "mine")
	pages["/openai/deployments"] = `{"data":[{"id":"prod","model":"gpt-5"},{"id":"vectors","model":"text-embedding-3-large"}]}`
	assert.NotNil(t, listed(t, endpoint, "prod", "mine")[0].Price)
}

func TestLocalServersAreRecognisedAndTellTheirContext(t *testing.T) {
	for want, pages := range map[int]site{
		2048: {"/v1/models": `{"data":[{"id":"m","owned_by":"llamacpp"}]}`, "/props": `{"default_generation_settings":{"n_ctx":2048}}`},
		9000: {"/v1/models": `{"data":[{"id":"m","owned_by":"organization_owner"}]}`, "/api/v0/models": `{"data":[{"id":"m","loaded_context_length":9000}]}`},
		4096: {"/v1/models": `{"data":[{"id":"m","owned_by":"library"}]}`, "/api/show": `{"model_info":{"general.architecture":"a","a.context_length":131072}}`},
		1024: {"/v1/models": `{"data":[{"id":"m","owned_by":"library"}]}`, "/api/show": `{"model_info":{"general.architecture":"a","a.context_length":1024}}`},
		7000: {"/v1/models": `{"data":[{"id":"m","owned_by":"library"}]}`, "/api/show": `{"parameters":"stop  \"x\"\nnum_ctx     7000"}`},
		5000: {"/v1/models": `[{"id":"m","created":"yesterday","capabilities":["chat"],"max_model_len":5000}]`},
	} {
		assert.Equal(t, want, listed(t, endpointAt("", pages), "m")[0].Context)
	}
}

func TestCheckIsNotFooledByAPublicList(t *testing.T) {
	const list = `{"data":[{"id":"m"}]}`
	for _, c := range []struct {
		preset string
		pages  site
		want   fault.Code
	}{
		{"openrouter", site{"/api/v1/models": list, "/api/v1/key": "401"}, fault.BadKey},
		{"", site{"/v1/models": list, "/v1/chat/completions": "401"}, fault.BadKey},
		{"", site{"/v1/models": list, "/v1/chat/completions": "400"}, ""},
		{"", site{"/v1/chat/completions": "400"}, ""},
		{"", site{}, fault.WrongAddress},
		{"", site{"/v1/models": "<html>", "/v1/chat/completions": "<html>"}, fault.WrongAddress},
		{"", site{"/v1/models": `{"ok":true}`, "/v1/chat/completions": `{"ok":true}`}, fault.WrongAddress},
	} {
		_, err := Check(t.Context(), endpointAt(c.preset, c.pages), nil)
		assert.True(t, (c.want == "" && err == nil) || fault.Is(err, c.want), "%v: %v", c.pages, err)
	}
}

func TestEveryKnownServiceHasModelsOffline(t *testing.T) {
	for id, favourites := range recommended {
		models := Offline(endpointAt(id, nil).Provider)
		require.NotEmpty(t, models, id)
		assert.Contains(t, favourites, models[0].ID)
	}
}

func TestCachePricesAreReadWhicheverFieldHoldsThem(t *testing.T) {
	for cached, want := range map[[2]float64][2]float64{
		{5, 0.4}: {5, 0.4}, {0.4, 0}: {4, 0.4}, {0, 0.4}: {4, 0.4}, {0.4, 20}: {4, 0.4}, {0, 0}: {4, 4},
	} {
		price := priceOf(catwalk.Model{CostPer1MIn: 4, CostPer1MOut: 20, CostPer1MInCached: cached[0], CostPer1MOutCached: cached[1]})
		assert.Equal(t, want, [2]float64{price.CacheWrite, price.CacheRead})
	}
}

func TestMaker(t *testing.T) {
	for id, want := range map[string]string{
		"o3-mini": "openai", "qwen3.5:4b": "qwen", "deepseek-r1-distill-llama-70b": "deepseek", "meta-llama/Llama-3.3": "meta",
		"dolphin": "", "smollm2:latest": "huggingface", "m1": "",
	} {
		assert.Equal(t, want, makerOf(id), id)
	}
}

func FuzzList(f *testing.F) {
	f.Add(`{"data":[{"id":"m","owned_by":"library","pricing":{"prompt":"1"},"reasoning":{}}],"parameters":"num_ctx 9"}`)
	f.Fuzz(func(t *testing.T, body string) {
		listing, _ := List(t.Context(), endpointAt("", site{"/v1/models": body, "/api/show": body, "/props": body, "/api/v0/models": body}), nil)
		for _, model := range listing.Models {
			require.True(t, ValidID(model.ID))
			require.GreaterOrEqual(t, model.Context, 0)
		}
	})
}

func TestAModelIsBlindOnlyWhereThatIsKnown(t *testing.T) {
	const ollama, llama = `{"data":[{"id":"m","owned_by":"library"}]}`, `{"data":[{"id":"m","owned_by":"llamacpp"}]}`
	for i, c := range []struct {
		pages site
		blind bool
	}{
		{site{"/v1/models": `{"data":[{"id":"m"}]}`}, false},
		{site{"/v1/models": `{"data":[{"id":"m","architecture":{"input_modalities":["text"]}}]}`}, true},
		{site{"/v1/models": ollama, "/api/show": `{"capabilities":["completion"]}`}, true},
		{site{"/v1/models": ollama, "/api/show": `{"capabilities":["completion","vision"]}`}, false},
		{site{"/v1/models": llama, "/props": `{"modalities":{"vision":false}}`}, true},
		{site{"/v1/models": llama, "/props": `{}`}, false},
	} {
		model := listed(t, endpointAt("", c.pages), "m")[0]
		assert.Equal(t, []bool{c.blind, false}, []bool{model.Blind, model.ReadsPDF}, i)
	}
	mini := listed(t, endpointAt("openai", site{"/v1/models": `{"data":[{"id":"o3-mini"}]}`}), "o3-mini")[0]
	assert.Equal(t, []bool{true, false}, []bool{mini.Blind, mini.ReadsPDF})
}
