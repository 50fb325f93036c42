package wire

import (
	"context"
	"net/http"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/shared"

	"parley/internal/provider"
)

func writeChat(ctx context.Context, c *call, client *http.Client) error {
	preset := c.endpoint.Preset
	byOpenAI := preset == provider.PresetOpenAI || preset == provider.PresetAzure
	params := openai.ChatCompletionNewParams{Model: c.Model.ID}
	history := c.history()
	options := append(openAIOptions(client), option.WithJSONSet("messages", chatMessages(c, history)))
	if tools := chatTools(c, history); tools != nil {
		options = append(options, option.WithJSONSet("tools", tools))
		if c.ToolsOff {
			params.ToolChoice.OfAuto = param.NewOpt("none")
		}
	}

	// Mistral rejects fields that it does not know, and counts tokens unasked.
	if preset != provider.PresetMistral && !c.concedes(noUsage) {
		params.StreamOptions.IncludeUsage = param.NewOpt(true)
	}
	switch {
	case c.MaxOutput <= 0:
	case byOpenAI != c.concedes(otherLimitField):
		params.MaxCompletionTokens = param.NewOpt(int64(c.MaxOutput))
	default:
		params.MaxTokens = param.NewOpt(int64(c.MaxOutput))
	}
	switch key := c.cacheKey(); {
	case key == "":
	case byOpenAI:
		params.PromptCacheKey = param.NewOpt(key)
	case preset == provider.PresetXAI:
		options = append(options, option.WithHeader("X-Grok-Conv-Id", key))
	}
	setChatDepth(c, &params)

	service := openai.NewChatCompletionService(options...)
	return service.NewStreaming(ctx, params).Err()
}

func setChatDepth(c *call, params *openai.ChatCompletionNewParams) {
	if !c.steersDepth() {
		return
	}
	effort := c.effort(effortNone, effortLow)
	switch c.endpoint.Preset {
	case provider.PresetOpenRouter:
		if effort != "" {
			params.SetExtraFields(map[string]any{"reasoning": map[string]string{"effort": effort}})
		}
		return
	case provider.PresetDeepSeek:
		thinking := "enabled"
		if !c.deep() {
			thinking, effort = "disabled", ""
		}
		params.SetExtraFields(map[string]any{"thinking": map[string]string{"type": thinking}})
	case provider.PresetLlamaServer:
		// A chat template reads whichever of these it knows.
		arguments := map[string]any{"enable_thinking": c.deep(), "reasoning_effort": effortLow}
		if c.deep() {
			arguments["reasoning_effort"] = effortHigh
		}
		params.SetExtraFields(map[string]any{"chat_template_kwargs": arguments})
		return
	}
	params.ReasoningEffort = shared.ReasoningEffort(effort)
}
