package provider

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func lookUp(environment map[string]string) func(string) string {
	return func(name string) string { return environment[name] }
}

func TestKeyBesideAnAddressIsForThatAddressOnly(t *testing.T) {
	assert.Equal(t, []Draft{
		{Preset: PresetAnthropic, Key: "a", URL: "https://gateway.test"},
		{Name: "openai", Kind: Compatible, Key: "o", URL: "https://other.test/v1"},
		{Preset: PresetGroq, Key: "g"},
	}, Candidates(lookUp(map[string]string{
		"PARLEY_LOCAL_SERVERS": "none",
		"ANTHROPIC_API_KEY":    "a", "ANTHROPIC_BASE_URL": "https://gateway.test",
		"OPENAI_API_KEY": "o", "OPENAI_BASE_URL": "https://other.test/v1",
		"GROQ_API_KEY": " g\r\n", "AZURE_OPENAI_API_KEY": "has no address", "XAI_BASE_URL": "https://no-key.test",
	})))
}

func TestOpenAIVariablesMayPointAtAKnownService(t *testing.T) {
	drafts := Candidates(lookUp(map[string]string{"OPENAI_API_KEY": "k", "OPENAI_BASE_URL": "https://openrouter.ai/api/v1"}))
	assert.Equal(t, PresetOpenRouter, drafts[0].Preset)
}

func TestLocalServersCanBeReplaced(t *testing.T) {
	assert.Len(t, LocalServers(lookUp(nil)), 3)
	assert.Equal(t,
		[]Draft{{Preset: PresetLMStudio, URL: "http://127.0.0.1:9"}},
		LocalServers(lookUp(map[string]string{"PARLEY_LOCAL_SERVERS": " lmstudio=http://127.0.0.1:9 ,openai=x,ollama"})))
}

func TestOllamaHostIsReadAsOllamaReadsIt(t *testing.T) {
	for value, want := range map[string]string{
		"": "http://127.0.0.1:11434/v1", "0.0.0.0": "http://127.0.0.1:11434/v1", ":9": "http://127.0.0.1:9/v1",
		"[::]:9": "http://127.0.0.1:9/v1", "::1": "http://[::1]:11434/v1", "box": "http://box:11434/v1",
		"https://h.test/llm/": "https://h.test:443/llm/v1", `"http://box:9"`: "http://box:9/v1",
	} {
		assert.Equal(t, want, ollamaAddress(value), value)
	}
}

func TestWithoutKeysKeepsTheRest(t *testing.T) {
	assert.Equal(t, []string{"PATH=/bin", "NOTE=MY_API_KEY"},
		WithoutKeys([]string{"PATH=/bin", "OPENAI_API_KEY=a", "together_api_key=b", "ANTHROPIC_AUTH_TOKEN=c", "NOTE=MY_API_KEY"}))
	assert.NotNil(t, WithoutKeys(nil))
}
