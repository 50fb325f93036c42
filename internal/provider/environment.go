package provider

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// variables names, for each service, where its key and its address may be, best first.
var variables = []struct {
	preset     string
	keys, urls []string
}{
	{PresetAnthropic, []string{"ANTHROPIC_API_KEY"}, []string{"ANTHROPIC_BASE_URL", "ANTHROPIC_API_BASE"}},
	{PresetOpenAI, []string{"OPENAI_API_KEY"}, []string{"OPENAI_BASE_URL", "OPENAI_API_BASE"}},
	{
		PresetGemini, []string{"GEMINI_API_KEY", "GOOGLE_API_KEY"},
		[]string{"GEMINI_BASE_URL", "GOOGLE_GEMINI_BASE_URL", "GOOGLE_BASE_URL", "GEMINI_API_BASE"},
	},
	{PresetOpenRouter, []string{"OPENROUTER_API_KEY"}, []string{"OPENROUTER_BASE_URL", "OPENROUTER_API_BASE"}},
	{PresetDeepSeek, []string{"DEEPSEEK_API_KEY"}, []string{"DEEPSEEK_BASE_URL", "DEEPSEEK_API_BASE"}},
	{PresetGroq, []string{"GROQ_API_KEY"}, []string{"GROQ_BASE_URL", "GROQ_API_BASE"}},
	{PresetXAI, []string{"XAI_API_KEY"}, []string{"XAI_BASE_URL", "XAI_API_BASE"}},
	{PresetMistral, []string{"MISTRAL_API_KEY"}, []string{"MISTRAL_BASE_URL", "MISTRAL_API_BASE"}},
	{PresetAzure, []string{"AZURE_OPENAI_API_KEY"}, []string{"AZURE_OPENAI_BASE_URL", "AZURE_OPENAI_ENDPOINT"}},
}

// Candidates returns the providers that an environment suggests: one for each
// key, then the local servers worth probing. A key that stands beside an
// address is for that address only.
func Candidates(getenv func(string) string) []Draft {
	first := func(names []string) string {
		for _, name := range names {
			if value := strings.TrimSpace(getenv(name)); value != "" {
				return value
			}
		}
		return ""
	}
	var drafts []Draft
	for _, service := range variables {
		draft := Draft{Preset: service.preset, Key: first(service.keys), URL: first(service.urls)}
		if draft.Key == "" || (draft.Preset == PresetAzure && draft.URL == "") {
			continue
		}
		if draft.Preset == PresetOpenAI && draft.URL != "" {
			// These variables are how most people reach any compatible server.
			known, found := PresetAt(draft.URL)
			draft.Preset = known.ID
			if !found || known.Kind == Anthropic || known.Kind == Gemini {
				draft.Preset, draft.Name, draft.Kind = "", PresetOpenAI, Compatible
			}
		}
		drafts = append(drafts, draft)
	}
	return append(drafts, LocalServers(getenv)...)
}

// LocalServers returns the addresses at which local model servers may be running.
func LocalServers(getenv func(string) string) []Draft {
	chosen := strings.TrimSpace(getenv("PARLEY_LOCAL_SERVERS"))
	if chosen == "" {
		return []Draft{
			{Preset: PresetOllama, URL: ollamaAddress(getenv("OLLAMA_HOST"))},
			{Preset: PresetLMStudio, URL: presetURL(PresetLMStudio)},
			{Preset: PresetLlamaServer, URL: presetURL(PresetLlamaServer)},
		}
	}
	var drafts []Draft
	for entry := range strings.SplitSeq(chosen, ",") {
		id, address, _ := strings.Cut(entry, "=")
		preset, found := FindPreset(strings.TrimSpace(id))
		if address = strings.TrimSpace(address); found && !preset.NeedsKey && address != "" {
			drafts = append(drafts, Draft{Preset: preset.ID, URL: address})
		}
	}
	return drafts
}

func presetURL(id string) string {
	preset, _ := FindPreset(id)
	return preset.URL
}

// ollamaAddress reads OLLAMA_HOST as Ollama does: every part is optional, and
// the port is 11434 unless a scheme implies another.
func ollamaAddress(value string) string {
	value = strings.Trim(strings.TrimSpace(value), `"'`)
	scheme, rest, hasScheme := strings.Cut(value, "://")
	if !hasScheme {
		scheme, rest = "http", value
	}
	authority, path, _ := strings.Cut(rest, "/")
	host, port, err := net.SplitHostPort(authority)
	if err != nil {
		host = strings.Trim(authority, "[]")
	}
	if ip, err := netip.ParseAddr(host); host == "" || (err == nil && ip.IsUnspecified()) {
		host = "127.0.0.1"
	}
	defaultPort := "11434"
	if hasScheme {
		defaultPort = map[string]string{"http": "80", "https": "443"}[scheme]
	}
	root := strings.TrimRight(scheme+"://"+net.JoinHostPort(host, cmp.Or(port, defaultPort))+"/"+path, "/")
	return strings.TrimSuffix(root, "/v1") + "/v1"
}

// WithoutKeys returns a copy of an environment for a child process. Any
// variable may have been named with --key-env, so all that are named like a
// model service's key go.
func WithoutKeys(environ []string) []string {
	// Never nil, which to os/exec means the whole environment.
	return slices.DeleteFunc(append([]string{}, environ...), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		name = strings.ToUpper(name)
		return strings.HasSuffix(name, "API_KEY") || strings.HasSuffix(name, "APIKEY") ||
			slices.Contains(otherSecrets, name)
	})
}

var otherSecrets = []string{
	"ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_CUSTOM_HEADERS", "OPENAI_ADMIN_KEY", "OPENAI_CUSTOM_HEADERS",
	"AZURE_OPENAI_KEY", "AZURE_OPENAI_AD_TOKEN", "AWS_BEARER_TOKEN_BEDROCK",
}
