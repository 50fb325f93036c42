package chat

import (
	"context"
	_ "embed"
	"strings"

	"parley/internal/access"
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
	endpoint, err := e.Endpoints.EndpointWith(ctx, access.House, job.Model, job.Agent.Agent.Keys)
	if err != nil {
		return "", err
	}
	reply, err := wire.Stream(ctx, endpoint, wire.Request{
		Model:     job.Model,
		System:    titlePrompt,
		Messages:  []wire.Message{userMessage("<message>\n" + head(job.Message, titleInput) + "\n</message>")},
		Depth:     timeline.Fast,
		MaxOutput: titleOutput,
	}, quietSink{})
	return strings.Trim(textOf(reply, ""), " \t\r\n\"“”「」*#`.。"), err
}
