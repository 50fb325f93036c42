package wire

import (
	"context"
	"math"
	"net/http"
	"strings"

	"google.golang.org/genai"
)

// Thinking budgets of the models that have no levels.
const (
	dynamicBudget int32 = -1
	// leastProBudget is as near to none as a Pro model goes.
	leastProBudget int32 = 128
)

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
	Role  string       `json:"role"`
	Parts []geminiText `json:"parts"`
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
		HTTPOptions:     &genai.HTTPOptions{ExtraBody: map[string]any{"contents": geminiContents(c.history())}},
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

func geminiContents(messages []Message) []geminiContent {
	contents := make([]geminiContent, len(messages))
	for i, message := range messages {
		contents[i].Role = genai.RoleUser
		if message.Role == Assistant {
			contents[i].Role = genai.RoleModel
		}
		for _, part := range message.Parts {
			sent := geminiText{Text: part.Text, Thought: part.Kind == Reasoning}
			_ = unmarshal(part.Opaque, &sent.geminiMarks)
			contents[i].Parts = append(contents[i].Parts, sent)
		}
	}
	return contents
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
