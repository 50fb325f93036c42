package chat

import (
	"context"
	_ "embed"
	"strings"

	"parley/internal/clip"
	"parley/internal/engine"
	"parley/internal/provider/wire"
	"parley/internal/timeline"
)

const (
	titleInput = 2000 // bytes
	// titleOutput leaves room for a model that cannot be kept from thinking.
	titleOutput = 1024
)

//go:embed title.md
var titlePrompt string

// Title implements engine.Titler.
func (e Engine) Title(ctx context.Context, job engine.Job) (string, error) {
	endpoint, err := e.endpointFor(ctx, job)
	if err != nil {
		return "", err
	}
	request := "<message>\n" + clip.Prefix(job.Message, titleInput) + "\n</message>"
	reply, err := wire.Stream(ctx, endpoint, wire.Request{
		Model:        job.Model,
		System:       titlePrompt,
		Messages:     []wire.Message{userMessage(request)},
		Depth:        timeline.Fast,
		MaxOutput:    titleOutput,
		PromptTokens: estimate(titlePrompt) + estimate(request),
	}, quietSink{})
	return strings.Trim(textOf(reply, ""), " \t\r\n\"“”「」*#`.。"), err
}
