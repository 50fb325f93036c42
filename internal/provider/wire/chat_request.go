package wire

import (
	"context"
	"net/http"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/shared"

	"parley/internal/provider"
)

func writeChat(ctx context.Context, c *call, client *http.Client) error {
	preset := c.endpoint.Preset
	byOpenAI := preset == provider.PresetOpenAI || preset == provider.PresetAzure
	params := openai.ChatCompletionNewParams{Model: c.Model.ID, Messages: chatMessages(c)}
	options := openAIOptions(client)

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

func chatMessages(c *call) []openai.ChatCompletionMessageParamUnion {
	// Claude caches only up to a mark, which OpenRouter passes on.
	marked := c.cacheKey() != "" && c.endpoint.Preset == provider.PresetOpenRouter && strings.Contains(c.Model.ID, "anthropic/")
	var messages []openai.ChatCompletionMessageParamUnion
	switch {
	case c.System == "":
	case marked:
		messages = append(messages, openai.SystemMessage([]openai.ChatCompletionContentPartTextParam{*cachedText(c.System)}))
	default:
		messages = append(messages, openai.SystemMessage(c.System))
	}
	history := c.history()
	for i, message := range history {
		switch {
		case message.Role == Assistant:
			messages = append(messages, chatAssistant(message))
		case marked && i == len(history)-1:
			messages = append(messages, openai.UserMessage([]openai.ChatCompletionContentPartUnionParam{{OfText: cachedText(message.text())}}))
		default:
			messages = append(messages, openai.UserMessage(message.text()))
		}
	}
	return messages
}

func cachedText(text string) *openai.ChatCompletionContentPartTextParam {
	part := &openai.ChatCompletionContentPartTextParam{Text: text}
	part.SetExtraFields(map[string]any{"cache_control": map[string]string{"type": "ephemeral"}})
	return part
}

func chatAssistant(message Message) openai.ChatCompletionMessageParamUnion {
	sent := openai.AssistantMessage(message.text())
	for _, part := range message.Parts {
		if part.Opaque != nil {
			sent.OfAssistant.SetExtraFields(map[string]any{"reasoning_details": part.Opaque})
			break
		}
	}
	return sent
}
