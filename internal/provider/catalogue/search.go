package catalogue

import (
	"slices"
	"strings"

	"parley/internal/provider"
)

// searches reports whether a provider can search the web for a model. The
// lists name the exceptions, since new models have it.
func searches(p provider.Provider, id string) bool {
	id = strings.ToLower(id)
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(id, prefix) })
	}
	if preset, found := provider.FindPreset(p.Preset); !found || preset.Kind != p.Kind {
		return false
	}
	switch p.Preset {
	case provider.PresetAnthropic:
		return starts("claude-") && !starts("claude-2", "claude-instant", "claude-3-haiku", "claude-3-sonnet", "claude-3-opus")
	case provider.PresetOpenAI:
		return starts("gpt-", "o3", "o4") && id != "gpt-4" && !starts("gpt-3", "gpt-4-", "gpt-4.1-nano", "gpt-oss", "o3-mini") &&
			!strings.Contains(id, "search")
	case provider.PresetGemini:
		return starts("gemini-") && !starts("gemini-1", "gemini-2.0-flash-lite", "gemini-2.5-flash-image")
	default:
		return p.Preset == provider.PresetOpenRouter
	}
}
