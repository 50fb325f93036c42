package wire

import (
	"context"
	"encoding/json"
	"math"
	"net/http"
	"strings"

	"google.golang.org/genai"

	"parley/internal/tool"
)

// Thinking budgets of the models that have no levels.
const (
	dynamicBudget int32 = -1
	// leastProBudget is as near to none as a Pro model goes.
	leastProBudget int32 = 128
)

// unsignedCall is the signature that Gemini takes for a call that it did not write.
const unsignedCall = "skip_thought_signature_validator"

// geminiMarks is the opaque side of a part. The SDK would decode the signature
// and encode it again, so contents are written here.
type geminiMarks struct {
	Signature string `json:"thoughtSignature,omitempty"`
}

type geminiText struct {
	Text    string `json:"text"`
	Thought bool   `json:"thought,omitempty"`
	geminiMarks
}

type geminiContent struct {
	Role  string `json:"role"`
	Parts []any  `json:"parts"`
}

func writeGemini(ctx context.Context, c *call, client *http.Client) error {
	// The SDK takes from the environment whatever is left empty here.
	sdk, err := genai.NewClient(ctx, &genai.ClientConfig{
		Backend: genai.BackendGeminiAPI, APIKey: "unused", HTTPClient: client,
		HTTPOptions: genai.HTTPOptions{BaseURL: sdkAddress, APIVersion: "v1beta"},
	})
	if err != nil {
		return err
	}
	config := &genai.GenerateContentConfig{
		MaxOutputTokens: int32(min(c.MaxOutput, math.MaxInt32)),
		ThinkingConfig:  geminiThinking(c),
		HTTPOptions:     &genai.HTTPOptions{ExtraBody: geminiBody(c)},
	}
	if c.System != "" {
		config.SystemInstruction = &genai.Content{Parts: []*genai.Part{{Text: c.System}}}
	}
	// The model is named only in the address, which is not the SDK's to make.
	for _, err = range sdk.Models.GenerateContentStream(ctx, "model", nil, config) {
		break
	}
	return err
}

// earlyGemini reports whether the model is from before calls had ids and needed signatures.
func (c *call) earlyGemini() bool { return c.modelIs("gemini-1", "gemini-2") }

// geminiMixes reports whether the model takes search beside functions.
func (c *call) geminiMixes() bool { return !c.earlyGemini() && !c.concedes(noMixing) }

func geminiBody(c *call) object {
	history, offered := c.history(), c.offer()
	body := object{"contents": geminiContents(c, history)}
	var tools, declarations []object
	for _, spec := range offered.functions {
		declarations = append(declarations, object{"name": spec.Name, "description": spec.Description, "parametersJsonSchema": spec.Schema})
	}
	// With calls before it and no tools declared, Gemini may call all the same, and fail.
	if declarations != nil && (!c.ToolsOff || holds(history, ToolCall)) {
		tools = append(tools, object{"functionDeclarations": declarations})
		if c.ToolsOff {
			body["toolConfig"] = object{"functionCallingConfig": object{"mode": genai.FunctionCallingConfigModeNone}}
		} else if offered.search {
			body["toolConfig"] = object{"includeServerSideToolInvocations": true}
		}
	}
	if offered.search && !c.ToolsOff {
		tools = append(tools, object{"googleSearch": object{}})
	}
	if tools != nil {
		body["tools"] = tools
	}
	return body
}

func geminiContents(c *call, messages []Message) (contents []geminiContent) {
	for _, message := range messages {
		role := genai.RoleUser
		if message.Role == Assistant {
			role = genai.RoleModel
		}
		var parts, results, pictures []any
		for _, part := range message.Parts {
			var marks geminiMarks
			_ = unmarshal(part.Opaque, &marks)
			switch part.Kind {
			case ProviderTool:
				for _, half := range opaqueList(part.Opaque) {
					parts = append(parts, half)
				}
			case ToolCall:
				// Only the first call of a round is signed.
				if marks.Signature == "" && results == nil && !c.earlyGemini() {
					marks.Signature = unsignedCall
				}
				call, result := geminiCall(c, part, marks)
				parts, results = append(parts, call), append(results, result)
				for _, file := range part.Result.Files {
					pictures = append(pictures, geminiText{Text: pictureCaption(part.Call)}, geminiFile(file))
				}
			case File:
				parts = append(parts, geminiFile(*part.File))
			default:
				parts = append(parts, geminiText{Text: part.Text, Thought: part.Kind == Reasoning, geminiMarks: marks})
			}
		}
		for _, content := range []geminiContent{{role, parts}, {genai.RoleUser, results}, {genai.RoleUser, pictures}} {
			if content.Parts != nil {
				contents = append(contents, content)
			}
		}
	}
	return contents
}

func geminiFile(file tool.File) object {
	return object{"inlineData": object{"mimeType": file.MIME, "data": file.Data}}
}

func geminiCall(c *call, part Part, marks geminiMarks) (call, result object) {
	field := "output"
	if part.Result.Failed {
		field = "error"
	}
	asked := object{"name": part.Call.Name, "args": json.RawMessage(part.Call.Arguments)}
	answered := object{"name": part.Call.Name, "response": object{field: part.Result.Text}}
	if !c.earlyGemini() {
		asked["id"], answered["id"] = part.Call.ID, part.Call.ID
	}
	call = object{"functionCall": asked}
	if marks.Signature != "" {
		call["thoughtSignature"] = marks.Signature
	}
	return call, object{"functionResponse": answered}
}

func geminiThinking(c *call) *genai.ThinkingConfig {
	switch {
	case !c.steersDepth():
		return nil
	case len(c.Model.Efforts) > 0:
		level := strings.ToUpper(c.effort(effortMinimal, effortLow))
		return &genai.ThinkingConfig{IncludeThoughts: true, ThinkingLevel: genai.ThinkingLevel(level)}
	case c.deep():
		return &genai.ThinkingConfig{IncludeThoughts: true, ThinkingBudget: new(dynamicBudget)}
	case !c.Model.Reasons:
		return nil
	case strings.Contains(c.Model.ID, "-pro") || c.concedes(noSwitchingOff):
		return &genai.ThinkingConfig{IncludeThoughts: true, ThinkingBudget: new(leastProBudget)}
	default:
		return &genai.ThinkingConfig{ThinkingBudget: new(int32(0))}
	}
}
