package catalogue

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"parley/internal/provider"
	"parley/internal/provider/wire"
)

// cautiousContext is the least that local servers give a model by default. They
// drop what does not fit without a word, so more is assumed only once seen.
const cautiousContext = 4096

// recognise tells a local server by the owner that it gives its models.
func recognise(endpoint wire.Endpoint, entries []entry) string {
	if endpoint.Kind != provider.Compatible {
		return ""
	}
	owners := map[string]string{
		"library": provider.PresetOllama, "organization_owner": provider.PresetLMStudio, "llamacpp": provider.PresetLlamaServer,
	}
	for _, listed := range entries {
		if preset, found := owners[listed.OwnedBy]; found {
			return preset
		}
	}
	return ""
}

// refineLocal adds what a local server tells only through its own API.
func refineLocal(ctx context.Context, endpoint wire.Endpoint, models, earlier []provider.Model) []provider.Model {
	switch endpoint.Preset {
	case provider.PresetOllama:
		return refineOllama(ctx, endpoint, models, earlier)
	case provider.PresetLMStudio:
		return refineLMStudio(ctx, endpoint, models)
	case provider.PresetLlamaServer:
		for i := range models {
			props := llamaPropsOf(ctx, endpoint, models[i].ID)
			models[i].Context = cmp.Or(max(props.Slot.Context, 0), cautiousContext)
			models[i].Blind = props.Modalities != nil && !props.Modalities.Vision
		}
	}
	return models
}

// ContextInForce returns the context size with which a local server has a model loaded, or 0.
func ContextInForce(ctx context.Context, endpoint wire.Endpoint, id string) int {
	switch endpoint.Preset {
	case provider.PresetOllama:
		var running struct {
			Models []struct {
				Name    string
				Context int `json:"context_length"`
			}
		}
		_ = wire.Fetch(ctx, endpoint, "../api/ps", nil, &running)
		for _, model := range running.Models {
			if undated(model.Name) == undated(id) {
				return max(model.Context, 0)
			}
		}
	case provider.PresetLMStudio:
		return max(lmStudioModels(ctx, endpoint)[id].Loaded, 0)
	case provider.PresetLlamaServer:
		return max(llamaPropsOf(ctx, endpoint, id).Slot.Context, 0)
	}
	return 0
}

type llamaProps struct {
	Slot struct {
		Context int `json:"n_ctx"`
	} `json:"default_generation_settings"`
	Modalities *struct{ Vision bool }
}

func llamaPropsOf(ctx context.Context, endpoint wire.Endpoint, id string) (props llamaProps) {
	// A server with several models would otherwise load the one asked about.
	_ = wire.Fetch(ctx, endpoint, "../props?autoload=false&model="+url.QueryEscape(id), nil, &props)
	return props
}

type ollamaDetails struct {
	Capabilities []string
	Parameters   string
	RemoteHost   string         `json:"remote_host"`
	Info         map[string]any `json:"model_info"`
}

func refineOllama(ctx context.Context, endpoint wire.Endpoint, models, earlier []provider.Model) []provider.Model {
	details := make([]ollamaDetails, len(models))
	var group errgroup.Group
	group.SetLimit(4)
	for i, model := range models {
		group.Go(func() error {
			return wire.Fetch(ctx, endpoint, "../api/show", map[string]string{"model": model.ID}, &details[i])
		})
	}
	_ = group.Wait() // A model without details is judged by its name.

	var refined []provider.Model
	for i, model := range models {
		can := details[i].Capabilities
		if len(can) > 0 {
			model.Reasons = slices.Contains(can, "thinking")
			model.NeverReasons, model.Blind = !model.Reasons, !slices.Contains(can, "vision")
		}
		if slices.Contains(can, "completion") || (len(can) == 0 && soundsLikeChat(model.ID)) {
			seen, _ := find(earlier, model.ID)
			model.Context = details[i].context(seen.Context)
			model.Local = endpoint.Local && details[i].RemoteHost == ""
			refined = append(refined, model)
		}
	}
	return refined
}

// context returns the size that Ollama will load the model with: the model's
// own num_ctx, else the server's default as last seen, but never more than it was trained for.
func (d ollamaDetails) context(seen int) int {
	architecture, _ := d.Info["general.architecture"].(string)
	trained, _ := d.Info[architecture+".context_length"].(float64)
	size := cmp.Or(seen, cautiousContext)
	for line := range strings.Lines(d.Parameters) {
		if fields := strings.Fields(line); len(fields) == 2 && fields[0] == "num_ctx" {
			if set, err := strconv.Atoi(fields[1]); err == nil && set > 0 {
				size = set
			}
		}
	}
	if trained >= 1 && (d.RemoteHost != "" || trained < float64(size)) {
		return int(trained)
	}
	return size
}

type lmStudioModel struct {
	ID, Type string
	Trained  int `json:"max_context_length"`
	Loaded   int `json:"loaded_context_length"`
}

func lmStudioModels(ctx context.Context, endpoint wire.Endpoint) map[string]lmStudioModel {
	var list struct{ Data []lmStudioModel }
	_ = wire.Fetch(ctx, endpoint, "../api/v0/models", nil, &list)
	byID := map[string]lmStudioModel{}
	for _, model := range list.Data {
		byID[model.ID] = model
	}
	return byID
}

// refineLMStudio puts loaded models first, since they answer at once.
func refineLMStudio(ctx context.Context, endpoint wire.Endpoint, models []provider.Model) []provider.Model {
	details := lmStudioModels(ctx, endpoint)
	var loaded, others []provider.Model
	for _, model := range models {
		model.Blind = details[model.ID].Type == "llm"
		switch detail := details[model.ID]; {
		case detail.Type == "embeddings":
		case detail.Loaded > 0:
			model.Context = detail.Loaded
			loaded = append(loaded, model)
		default:
			model.Context = min(cmp.Or(max(detail.Trained, 0), cautiousContext), cautiousContext)
			others = append(others, model)
		}
	}
	return append(loaded, others...)
}
