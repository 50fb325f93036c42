package wire

import (
	"context"
	"net/http"
	"slices"

	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"
	"github.com/openai/openai-go/v3/shared"

	"parley/internal/tool"
)

// lowestResponsesLimit is the least max_output_tokens that OpenAI takes.
const lowestResponsesLimit = 16

// messageMarks is the opaque side of an assistant's text or call.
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
	options := openAIOptions(client)
	if offered := c.offer(); !c.ToolsOff && (offered.search || offered.functions != nil) {
		options = append(options, option.WithJSONSet("tools", responsesTools(offered)))
		if offered.search {
			params.Include = append(params.Include, responses.ResponseIncludableWebSearchCallActionSources)
		}
	}
	for _, message := range c.history() {
		params.Input.OfInputItemList = append(params.Input.OfInputItemList, responsesItems(message)...)
	}
	service := responses.NewResponseService(options...)
	return service.NewStreaming(ctx, params).Err()
}

func responsesItems(message Message) []responses.ResponseInputItemUnionParam {
	var items []responses.ResponseInputItemUnionParam
	add := func(item any) { items = append(items, param.Override[responses.ResponseInputItemUnionParam](item)) }
	if message.Role == User {
		add(object{"role": User, "content": message.content(responsesInputText, responsesFile)})
		return items
	}
	// An id pairs an item with its reasoning, and either is rejected without the other.
	reasoned := false
	for i, part := range message.Parts {
		var marks messageMarks
		_ = unmarshal(part.Opaque, &marks)
		if !reasoned {
			marks.ID = ""
		}
		switch part.Kind {
		case Reasoning:
			rest := message.Parts[i:]
			next := slices.IndexFunc(rest, func(part Part) bool { return part.Kind != Reasoning })
			if reasoned = next >= 0 && rest[next].Opaque != nil; reasoned {
				add(part.Opaque)
			}
		case ProviderTool:
			if reasoned {
				add(opaqueList(part.Opaque)[0])
			}
		case ToolCall:
			call := object{"type": "function_call", "call_id": part.Call.ID, "name": part.Call.Name, "arguments": part.Call.Arguments}
			if marks.ID != "" {
				call["id"] = marks.ID
			}
			add(call)
		default:
			items = append(items, responsesText(part.Text, marks))
		}
	}
	for _, part := range message.calls() {
		add(object{"type": "function_call_output", "call_id": part.Call.ID, "output": responsesOutput(part.Result)})
	}
	return items
}

func responsesText(text string, marks messageMarks) responses.ResponseInputItemUnionParam {
	if marks.ID == "" {
		item := responses.ResponseInputItemParamOfMessage(text, responses.EasyInputMessageRoleAssistant)
		item.OfMessage.Phase = responses.EasyInputMessagePhase(marks.Phase)
		return item
	}
	content := &responses.ResponseOutputTextParam{Text: text, Annotations: []responses.ResponseOutputTextAnnotationUnionParam{}}
	item := responses.ResponseInputItemParamOfOutputMessage(
		[]responses.ResponseOutputMessageContentUnionParam{{OfOutputText: content}}, marks.ID, responses.ResponseOutputMessageStatusCompleted)
	item.OfOutputMessage.Phase = responses.ResponseOutputMessagePhase(marks.Phase)
	return item
}

func responsesOutput(result *tool.Result) any {
	if len(result.Files) == 0 {
		return outcome(result)
	}
	output := []object{responsesInputText(outcome(result))}
	for _, file := range result.Files {
		output = append(output, responsesFile(file))
	}
	return output
}

func responsesInputText(text string) object { return object{"type": "input_text", "text": text} }

func responsesFile(file tool.File) object {
	if file.MIME == PDF {
		return object{"type": "input_file", "filename": pdfName(file), "file_data": dataURL(file)}
	}
	return object{"type": "input_image", "image_url": dataURL(file), "detail": "auto"}
}

func responsesTools(offered offer) (tools []object) {
	for _, spec := range offered.functions {
		// Left unsaid, strict is on, and makes every property required.
		tools = append(tools, object{"type": "function", "name": spec.Name, "description": spec.Description, "parameters": spec.Schema, "strict": false})
	}
	if offered.search {
		tools = append(tools, object{"type": "web_search"})
	}
	return tools
}
