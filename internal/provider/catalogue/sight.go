package catalogue

import "parley/internal/provider"

// readsPDF is true only for a maker's model in that maker's own format. Other
// services that copy a format may drop a document without a word.
func readsPDF(p provider.Provider, model provider.Model) bool {
	makers := map[provider.Kind]string{provider.Anthropic: "anthropic", provider.OpenAI: "openai", provider.Gemini: "google"}
	return !model.Blind && model.Maker != "" && makers[p.Kind] == model.Maker
}

// setSight records what a provider has said itself, which the catalogue then leaves alone.
func setSight(model *provider.Model, p provider.Provider, sees bool) {
	model.Blind, model.PictureTypes = !sees, p.PictureTypes()
}
