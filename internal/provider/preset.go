package provider

import "slices"

// The ids of the presets that behave in their own way.
const (
	PresetAnthropic   = "anthropic"
	PresetOpenAI      = "openai"
	PresetGemini      = "gemini"
	PresetOpenRouter  = "openrouter"
	PresetDeepSeek    = "deepseek"
	PresetGroq        = "groq"
	PresetXAI         = "xai"
	PresetMistral     = "mistral"
	PresetAzure       = "azure"
	PresetOllama      = "ollama"
	PresetLMStudio    = "lmstudio"
	PresetLlamaServer = "llama-server"
)

var presets = []Preset{
	{
		ID: PresetAnthropic, Label: "Anthropic", Kind: Anthropic, URL: "https://api.anthropic.com",
		NeedsKey: true, KeyPage: "https://platform.claude.com/settings/keys", KeyPrefix: "sk-ant-",
	},
	{
		ID: PresetOpenAI, Label: "OpenAI", Kind: OpenAI, URL: "https://api.openai.com/v1",
		NeedsKey: true, KeyPage: "https://platform.openai.com/api-keys", KeyPrefix: "sk-proj-",
	},
	{
		ID: PresetGemini, Label: "Google Gemini", Kind: Gemini, URL: "https://generativelanguage.googleapis.com/v1beta",
		NeedsKey: true, KeyPage: "https://aistudio.google.com/apikey", KeyPrefix: "AIza",
	},
	{
		ID: PresetOpenRouter, Label: "OpenRouter", Kind: Compatible, URL: "https://openrouter.ai/api/v1",
		NeedsKey: true, KeyPage: "https://openrouter.ai/settings/keys", KeyPrefix: "sk-or-",
	},
	{
		ID: PresetDeepSeek, Label: "DeepSeek", Kind: Compatible, URL: "https://api.deepseek.com/v1",
		NeedsKey: true, KeyPage: "https://platform.deepseek.com/api_keys",
	},
	{
		ID: PresetGroq, Label: "Groq", Kind: Compatible, URL: "https://api.groq.com/openai/v1",
		NeedsKey: true, KeyPage: "https://console.groq.com/keys", KeyPrefix: "gsk_",
	},
	{
		ID: PresetXAI, Label: "xAI", Kind: Compatible, URL: "https://api.x.ai/v1",
		NeedsKey: true, KeyPage: "https://console.x.ai", KeyPrefix: "xai-",
	},
	{
		ID: PresetMistral, Label: "Mistral", Kind: Compatible, URL: "https://api.mistral.ai/v1",
		NeedsKey: true, KeyPage: "https://console.mistral.ai/api-keys",
	},
	{ID: PresetAzure, Label: "Azure OpenAI", Kind: OpenAI, NeedsKey: true, KeyPage: "https://ai.azure.com"},
	{ID: PresetOllama, Label: "Ollama", Kind: Compatible, URL: "http://127.0.0.1:11434/v1"},
	{ID: PresetLMStudio, Label: "LM Studio", Kind: Compatible, URL: "http://127.0.0.1:1234/v1"},
	{ID: PresetLlamaServer, Label: "llama-server", Kind: Compatible, URL: "http://127.0.0.1:8080/v1"},
}

// Presets returns the known services, in the order to offer them.
func Presets() []Preset { return slices.Clone(presets) }

// FindPreset returns the preset with the id.
func FindPreset(id string) (Preset, bool) {
	for _, preset := range presets {
		if preset.ID == id {
			return preset, true
		}
	}
	return Preset{}, false
}

// PresetAt returns the preset of the service that an address belongs to.
func PresetAt(address string) (Preset, bool) {
	parsed, err := parseAddress(address)
	if err != nil {
		return Preset{}, false
	}
	if isAzure(parsed) {
		return FindPreset(PresetAzure)
	}
	for _, preset := range presets {
		// A local port proves nothing: any program may listen there.
		if preset.NeedsKey && Origin(preset.URL) == Origin(address) {
			return preset, true
		}
	}
	return Preset{}, false
}
