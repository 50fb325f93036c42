package wire

import (
	"context"
	"net/http"

	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"
	"github.com/openai/openai-go/v3/shared"
)

// lowestResponsesLimit is the least max_output_tokens that OpenAI takes.
const lowestResponsesLimit = 16

// messageMarks is the opaque side of an assistant's text.
type messageMarks struct {
	ID    string `json:"id,omitempty"`
	Phase string `json:"phase,omitempty"`
}

// openAIOptions are for a service made without a client, which reads nothing from the environment.
func openAIOptions(client *http.Client) []option.RequestOption {
	return []option.RequestOption{option.WithBaseURL(sdkAddress), option.WithHTTPClient(client), option.WithMaxRetries(0)}
}

func writeResponses(ctx context.Context, c *call, client *http.Client) error {
	// Nothing is stored at the provider, so reasoning travels encrypted.
	params := responses.ResponseNewParams{Model: c.Model.ID, Store: param.NewOpt(false)}
	if c.System != "" {
		params.Instructions = param.NewOpt(c.System)
	}
	if c.MaxOutput > 0 {
		params.MaxOutputTokens = param.NewOpt(int64(max(c.MaxOutput, lowestResponsesLimit)))
	}
	if key := c.cacheKey(); key != "" {
		params.PromptCacheKey = param.NewOpt(key)
	}
	// Fast passes over "minimal", which several models that list it reject.
	params.Reasoning.Effort = shared.ReasoningEffort(c.effort(effortNone, effortLow))
	if effort := params.Reasoning.Effort; effort != "" && effort != effortNone && !c.concedes(noSummary) {
		params.Reasoning.Summary = shared.ReasoningSummaryAuto
	}
	if c.steersDepth() && (c.Model.Reasons || c.deep()) {
		params.Include = []responses.ResponseIncludable{responses.ResponseIncludableReasoningEncryptedContent}
	}
	for _, message := range c.history() {
		params.Input.OfInputItemList = append(params.Input.OfInputItemList, responsesItems(message)...)
	}
	service := responses.NewResponseService(openAIOptions(client)...)
	return service.NewStreaming(ctx, params).Err()
}

func responsesItems(message Message) []responses.ResponseInputItemUnionParam {
	if message.Role == User {
		return []responses.ResponseInputItemUnionParam{
			responses.ResponseInputItemParamOfMessage(message.text(), responses.EasyInputMessageRoleUser),
		}
	}
	var items []responses.ResponseInputItemUnionParam
	reasoned := false
	for _, part := range message.Parts {
		if part.Kind == Reasoning {
			items = append(items, param.Override[responses.ResponseInputItemUnionParam](part.Opaque))
			reasoned = true
			continue
		}
		var marks messageMarks
		_ = unmarshal(part.Opaque, &marks)
		item := responses.ResponseInputItemParamOfMessage(part.Text, responses.EasyInputMessageRoleAssistant)
		item.OfMessage.Phase = responses.EasyInputMessagePhase(marks.Phase)
		// An id pairs a message with its reasoning, and is rejected without it.
		if reasoned && marks.ID != "" {
			text := &responses.ResponseOutputTextParam{Text: part.Text, Annotations: []responses.ResponseOutputTextAnnotationUnionParam{}}
			item = responses.ResponseInputItemParamOfOutputMessage(
				[]responses.ResponseOutputMessageContentUnionParam{{OfOutputText: text}}, marks.ID, responses.ResponseOutputMessageStatusCompleted)
			item.OfOutputMessage.Phase = responses.ResponseOutputMessagePhase(marks.Phase)
		}
		items = append(items, item)
	}
	return items
}
