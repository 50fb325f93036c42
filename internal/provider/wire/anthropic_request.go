package wire

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/anthropics/anthropic-sdk-go"
	"github.com/anthropics/anthropic-sdk-go/option"
)

// Anthropic requires an output limit, and older models count it against their context.
const (
	unknownOutputLimit = 8192
	highestOutputLimit = 64000
	lowestBudget       = 1024
	highestBudget      = 16000
)

func writeAnthropic(ctx context.Context, c *call, client *http.Client) error {
	limit := cmp.Or(c.Model.MaxOutput, unknownOutputLimit)
	params := anthropic.MessageNewParams{
		Model:     c.Model.ID,
		MaxTokens: int64(min(cmp.Or(c.MaxOutput, highestOutputLimit), limit)),
	}
	var cache anthropic.CacheControlEphemeralParam
	if c.cacheKey() != "" {
		cache = anthropic.NewCacheControlEphemeralParam()
	}
	if c.System != "" {
		params.System = []anthropic.TextBlockParam{{Text: c.System, CacheControl: cache}}
	}
	history := c.history()
	setAnthropicDepth(c, &params)
	if params.Thinking.OfEnabled != nil && !fitThinkingFirst(history) {
		params.Thinking = anthropic.ThinkingConfigParamUnion{}
	}
	options := []option.RequestOption{option.WithJSONSet("messages", anthropicMessages(history, c.cacheKey() != ""))}
	if tools, forbidden := anthropicTools(c, history); tools != nil {
		options = append(options, option.WithJSONSet("tools", tools))
		if forbidden {
			params.ToolChoice.OfNone = new(anthropic.NewToolChoiceNoneParam())
		}
	}

	// A service made without a client reads nothing from the environment.
	service := anthropic.NewMessageService(option.WithBaseURL(sdkAddress), option.WithHTTPClient(client), option.WithMaxRetries(0))
	return service.NewStreaming(ctx, params, options...).Err()
}

// setAnthropicDepth never disables thinking, which some models reject. Left
// unsaid it is off where that is the default, and brief at low effort elsewhere.
func setAnthropicDepth(c *call, params *anthropic.MessageNewParams) {
	// Adaptive thinking came with the levels above high.
	adaptive := slices.Contains(c.Model.Efforts, "max") || slices.Contains(c.Model.Efforts, "xhigh")
	if c.concedes(otherThinking) {
		adaptive = !adaptive
	}
	if adaptive {
		params.OutputConfig.Effort = anthropic.OutputConfigEffort(c.effort(effortLow))
	}
	switch budget := min(params.MaxTokens/2, highestBudget); {
	case !c.deep():
	case adaptive:
		params.Thinking.OfAdaptive = &anthropic.ThinkingConfigAdaptiveParam{}
		if !c.concedes(noSummary) {
			params.Thinking.OfAdaptive.Display = anthropic.ThinkingConfigAdaptiveDisplaySummarized
		}
	case budget >= lowestBudget:
		params.Thinking = anthropic.ThinkingConfigParamOfEnabled(budget)
	}
}
