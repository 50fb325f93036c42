package registry

import (
	"context"
	"log/slog"
	"net/http"
	"slices"

	"parley/internal/fault"
	"parley/internal/provider"
	"parley/internal/provider/catalogue"
	"parley/internal/provider/wire"
)

// bytesPerToken is generous, so that only a prompt that is clearly too long is judged so.
const bytesPerToken = 4.5

// contextGuard is the transport to a local server. As an answer begins it asks
// for the context size in force, which is sure only then: Ollama does not tell
// its default, and may have had the model loaded with another program's size.
type contextGuard struct {
	registry *Registry
	owner    string
	endpoint wire.Endpoint
	model    provider.Model
}

func (g contextGuard) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := g.endpoint.HTTP.Transport.RoundTrip(request)
	if err != nil || response.StatusCode != http.StatusOK {
		return response, err
	}
	ctx, cancel := context.WithTimeout(request.Context(), localPatience)
	defer cancel()
	size := catalogue.ContextInForce(ctx, g.endpoint, g.model.ID)
	if size > 0 && size != g.model.Context {
		g.registry.inBackground(func() { g.remember(size) })
	}
	// llama-server reports an overflow itself. The others answer what is left of the prompt.
	if size > 0 && float64(request.ContentLength) > bytesPerToken*float64(size) && g.endpoint.Preset != provider.PresetLlamaServer {
		_ = response.Body.Close()
		return nil, fault.New(fault.ContextFull, "the server holds %d tokens and would drop the rest", size)
	}
	return response, nil
}

func (g contextGuard) remember(size int) {
	ctx := g.registry.lifetime
	_, err := g.registry.amend(ctx, g.owner, g.endpoint.Provider, func(record Record) Record {
		record.Models = slices.Clone(record.Models)
		at := slices.IndexFunc(record.Models, func(m provider.Model) bool { return m.ID == g.model.ID || m.ID == g.model.ID+":latest" })
		if at >= 0 {
			record.Models[at].Context = size
		} else if g.endpoint.Preset == provider.PresetOllama { // The model was pulled since the last listing.
			record.Models = append(record.Models, g.model)
			record.Models[len(record.Models)-1].Context = size
		}
		return record
	})
	if err != nil && ctx.Err() == nil {
		slog.Warn("a model's context size could not be saved", "model", g.model.Ref, "error", err)
	}
}
