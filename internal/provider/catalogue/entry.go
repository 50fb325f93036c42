package catalogue

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"parley/internal/provider"
)

var effortOrder = []string{"none", "minimal", "low", "medium", "high", "xhigh", "max"}

// entry is one model in a list, with the fields that the various services add.
type entry struct {
	ID, Name, Type string
	DisplayName    string `json:"display_name"`
	OwnedBy        string `json:"owned_by"`
	Created        int64
	Lifecycle      string // Anthropic
	Active         *bool  // Groq

	MaxInputTokens   int `json:"max_input_tokens"`   // Anthropic
	ContextLength    int `json:"context_length"`     // OpenRouter
	ContextWindow    int `json:"context_window"`     // Groq
	MaxContextLength int `json:"max_context_length"` // Mistral
	MaxModelLen      int `json:"max_model_len"`      // vLLM

	MaxTokens           int `json:"max_tokens"`            // Anthropic
	MaxCompletionTokens int `json:"max_completion_tokens"` // Groq

	Capabilities struct {
		Chat      *bool                      `json:"completion_chat"` // Mistral
		Reasoning *bool                      // Mistral
		Vision    *bool                      // Mistral
		Thinking  *support                   // Anthropic
		Effort    map[string]json.RawMessage // Anthropic
	}

	// The rest is OpenRouter's.
	Architecture struct {
		Inputs  []string `json:"input_modalities"`
		Outputs []string `json:"output_modalities"`
	}
	Parameters []string `json:"supported_parameters"`
	Reasoning  *struct {
		Mandatory bool
		Efforts   []string `json:"supported_efforts"`
	}
	Pricing struct {
		Prompt, Completion string
		CacheRead          string `json:"input_cache_read"`
		CacheWrite         string `json:"input_cache_write"`
	}
}

type support struct{ Supported bool }

func (e entry) chats() bool {
	switch {
	case e.Lifecycle == "retired", e.Active != nil && !*e.Active:
		return false
	case len(e.Architecture.Outputs) > 0:
		return slices.Equal(e.Architecture.Outputs, []string{"text"})
	case e.Capabilities.Chat != nil && !*e.Capabilities.Chat:
		return false
	default:
		return soundsLikeChat(e.ID) && soundsLikeChat(e.Type)
	}
}

func (e entry) model(p provider.Provider) provider.Model {
	model := provider.Model{
		ID: e.ID, Name: e.DisplayName, Local: p.Local,
		Context:   max(cmp.Or(e.MaxInputTokens, e.ContextLength, e.ContextWindow, e.MaxContextLength, e.MaxModelLen), 0),
		MaxOutput: max(cmp.Or(e.MaxTokens, e.MaxCompletionTokens), 0),
	}
	if inputs := e.Architecture.Inputs; len(inputs) > 0 {
		model.ReadsPDF = slices.Contains(inputs, "file")
		setSight(&model, p, slices.Contains(inputs, "image"))
	} else if e.Capabilities.Vision != nil {
		setSight(&model, p, *e.Capabilities.Vision)
	}
	switch can := e.Capabilities; {
	case p.Preset == provider.PresetOpenRouter:
		e.describeRouted(&model)
	case can.Thinking != nil:
		model.Reasons, model.NeverReasons = can.Thinking.Supported, !can.Thinking.Supported
		for _, level := range effortOrder {
			var effort support
			if json.Unmarshal(can.Effort[level], &effort) == nil && effort.Supported {
				model.Efforts = append(model.Efforts, level)
			}
		}
	case can.Reasoning != nil:
		model.Reasons, model.NeverReasons = *can.Reasoning, !*can.Reasoning
	}
	return model
}

func (e entry) describeRouted(model *provider.Model) {
	model.Name = e.Name
	// The maker has its icon, so "Anthropic: Claude" needs no prefix.
	if _, name, found := strings.Cut(e.Name, ": "); found {
		model.Name = name
	}
	if input, output := perMillion(e.Pricing.Prompt), perMillion(e.Pricing.Completion); input >= 0 && output >= 0 {
		model.Price = &provider.Price{
			Input: input, Output: output,
			CacheRead: max(perMillion(e.Pricing.CacheRead), 0), CacheWrite: max(perMillion(e.Pricing.CacheWrite), 0),
		}
	}
	model.Reasons = e.Reasoning != nil || slices.Contains(e.Parameters, "reasoning")
	model.NeverReasons = !model.Reasons && len(e.Parameters) > 0
	if !model.Reasons {
		return
	}
	allowed, optional := usualEfforts, true
	if e.Reasoning != nil {
		optional = !e.Reasoning.Mandatory
		if len(e.Reasoning.Efforts) > 0 {
			allowed = e.Reasoning.Efforts
		}
	}
	for _, level := range effortOrder {
		if (level == "none" && optional) || (level != "none" && slices.Contains(allowed, level)) {
			model.Efforts = append(model.Efforts, level)
		}
	}
}

// perMillion converts dollars per token. It is negative when the price is not known.
func perMillion(perToken string) float64 {
	if price, err := strconv.ParseFloat(perToken, 64); err == nil && price >= 0 && price < 1 {
		return price * 1e6
	}
	return -1
}
