// Package catalogue finds a provider's chat models: its own list, filled in
// from the catalogue that is built into the program.
package catalogue

import (
	"cmp"
	"slices"
	"strings"

	"charm.land/catwalk/pkg/catwalk"
	"charm.land/catwalk/pkg/embedded"

	"parley/internal/provider"
)

// recommended lists, for each preset, balanced chat models to start with, best first.
var recommended = map[string][]string{
	provider.PresetAnthropic:  {"claude-sonnet-5", "claude-sonnet-5-5", "claude-sonnet-4-6"},
	provider.PresetOpenAI:     {"gpt-5.6-terra", "gpt-5.4", "gpt-5"},
	provider.PresetGemini:     {"gemini-3.7-flash", "gemini-3.6-flash", "gemini-flash-latest", "gemini-2.5-flash"},
	provider.PresetOpenRouter: {"anthropic/claude-sonnet-5", "anthropic/claude-sonnet-4.6", "openrouter/auto"},
	provider.PresetDeepSeek:   {"deepseek-v4-pro", "deepseek-v4-flash", "deepseek-flash"},
	provider.PresetGroq:       {"openai/gpt-oss-120b", "llama-3.3-70b-versatile"},
	provider.PresetXAI:        {"grok-4.5", "grok-4.6", "grok-4.3"},
	provider.PresetMistral:    {"mistral-medium-latest", "mistral-large-latest", "mistral-small-latest"},
}

// Offline returns the models to offer when a provider's own list cannot be had.
func Offline(p provider.Provider) []provider.Model {
	if !isOfficial(p) || p.Preset == provider.PresetAzure {
		return complete(p, nil)
	}
	models := builtIn(p)
	if !slices.ContainsFunc(models, func(m provider.Model) bool { return slices.Contains(recommended[p.Preset], m.ID) }) {
		for _, id := range recommended[p.Preset] {
			models = append(models, provider.Model{ID: id})
		}
	}
	return complete(p, models)
}

// Unlisted describes a model that the provider did not list, from a listed
// one that it is an alias of if possible. It does not load the catalogue.
func Unlisted(p provider.Provider, id string, listed []provider.Model) provider.Model {
	model := provider.Model{ID: id, Local: p.Local}
	if same, found := find(listed, id); found {
		model, model.ID = same, id
	} else if p.Preset == provider.PresetOllama && p.Local {
		model.Context = cautiousContext
	}
	return describe(p, model)
}

// isOfficial reports whether p is a known service at its own address.
func isOfficial(p provider.Provider) bool {
	preset, found := provider.PresetAt(p.URL)
	return found && preset.ID == p.Preset
}

// complete adds the user's own models, fills in what is missing, and puts the recommended one first.
func complete(p provider.Provider, listed []provider.Model) []provider.Model {
	for _, id := range p.ExtraModels {
		listed = append(listed, Unlisted(p, id, listed))
	}
	var known []provider.Model
	if len(listed) > 0 {
		known = builtIn(p)
	}
	models := []provider.Model{}
	seen := map[string]bool{}
	for _, model := range listed {
		if seen[model.ID] || !ValidID(model.ID) {
			continue
		}
		seen[model.ID] = true
		if entry, found := find(known, model.ID); found {
			model = fill(model, entry)
		}
		models = append(models, describe(p, model))
	}
	for _, id := range recommended[p.Preset] {
		if at := slices.IndexFunc(models, func(m provider.Model) bool { return m.ID == id }); at >= 0 {
			return slices.Concat(models[at:at+1], models[:at], models[at+1:])
		}
	}
	return models
}

// fill completes a model from the catalogue. What the provider said itself wins.
func fill(model, entry provider.Model) provider.Model {
	if model.Name == "" && model.ID == entry.ID {
		model.Name = entry.Name
	}
	model.Context = cmp.Or(model.Context, entry.Context)
	model.MaxOutput = cmp.Or(model.MaxOutput, entry.MaxOutput)
	model.Price = cmp.Or(model.Price, entry.Price)
	if model.PictureTypes == nil {
		model.Blind = model.Blind || entry.Blind
	}
	if !model.Reasons && !model.NeverReasons {
		model.Reasons, model.NeverReasons = entry.Reasons, entry.NeverReasons
	}
	if model.Reasons && len(model.Efforts) == 0 {
		model.Efforts = entry.Efforts
	}
	return model
}

// find returns the model with the id, or else with the same id but for its date or default tag.
func find(models []provider.Model, id string) (provider.Model, bool) {
	at := slices.IndexFunc(models, func(m provider.Model) bool { return m.ID == id })
	if at < 0 {
		at = slices.IndexFunc(models, func(m provider.Model) bool { return undated(m.ID) == undated(id) })
	}
	if at < 0 {
		return provider.Model{}, false
	}
	return models[at], true
}

// builtIn returns the catalogue's entries for a provider. It parses the whole
// catalogue and keeps none of it, since providers change seldom.
func builtIn(p provider.Provider) []provider.Model {
	if preset, found := provider.FindPreset(p.Preset); found && !preset.NeedsKey {
		return nil
	}
	if p.Preset == "" && p.Kind == provider.Compatible {
		return nil
	}
	section := cmp.Or(p.Preset, string(p.Kind))
	var models []provider.Model
	for _, service := range embedded.GetAll() {
		if string(service.ID) != section {
			continue
		}
		for _, entry := range service.Models {
			models = append(models, fromCatalogue(section, entry))
		}
	}
	return models
}

func fromCatalogue(section string, entry catwalk.Model) provider.Model {
	model := provider.Model{
		ID: entry.ID, Name: entry.Name, Price: priceOf(entry), Blind: !entry.SupportsImages,
		Context: int(entry.ContextWindow), MaxOutput: int(entry.DefaultMaxTokens),
	}
	// The catalogue is wrong about which of Groq's models reason, and leaves out most of xAI's.
	if section != provider.PresetGroq {
		model.Reasons, model.Efforts = entry.CanReason, entry.ReasoningLevels
		model.NeverReasons = !entry.CanReason && (section != provider.PresetXAI || strings.Contains(entry.ID, "non-reasoning"))
	}
	return model
}

// priceOf reads the catalogue's cache prices. InCached is meant to be the price
// of a write and OutCached of a read, but many entries have the read in
// InCached. A read always costs less than plain input, and a write more.
func priceOf(entry catwalk.Model) *provider.Price {
	if entry.CostPer1MIn <= 0 && entry.CostPer1MOut <= 0 {
		return nil
	}
	price := &provider.Price{Input: entry.CostPer1MIn, Output: entry.CostPer1MOut, CacheRead: entry.CostPer1MIn}
	price.CacheWrite = max(entry.CostPer1MInCached, price.Input)
	for _, cached := range []float64{entry.CostPer1MInCached, entry.CostPer1MOutCached} {
		if cached > 0 {
			price.CacheRead = min(price.CacheRead, cached)
		}
	}
	return price
}
