package catalogue

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"parley/internal/fault"
	"parley/internal/provider"
	"parley/internal/provider/wire"
)

const maxPages = 20

// Listing is what a provider says about itself.
type Listing struct {
	Models []provider.Model
	// Preset is the provider's own, or that of the local server it turned out to be.
	Preset string
}

// List asks a provider for its chat models. Earlier is the last result, if any.
func List(ctx context.Context, endpoint wire.Endpoint, earlier []provider.Model) (Listing, error) {
	var (
		models []provider.Model
		err    error
	)
	switch {
	case endpoint.Kind == provider.Gemini:
		models, err = listGemini(ctx, endpoint)
	case endpoint.Preset == provider.PresetAzure:
		models, err = listAzure(ctx, endpoint)
	default:
		var entries []entry
		if entries, err = fetchEntries(ctx, endpoint); err == nil {
			endpoint.Preset = cmp.Or(endpoint.Preset, recognise(endpoint, entries))
			models = refineLocal(ctx, endpoint, chatModels(endpoint.Provider, entries), earlier)
		}
	}
	if err != nil {
		return Listing{}, err
	}
	return Listing{Models: complete(endpoint.Provider, models), Preset: endpoint.Preset}, nil
}

func fetchEntries(ctx context.Context, endpoint wire.Endpoint) ([]entry, error) {
	first := "models"
	if endpoint.Kind == provider.Anthropic {
		first += "?limit=1000"
	}
	var entries []entry
	for reference, pages := first, 0; pages < maxPages; pages++ {
		var page entryPage
		if err := wire.Fetch(ctx, endpoint, reference, nil, &page); err != nil {
			return nil, err
		}
		if !page.isList {
			return nil, notAList(endpoint)
		}
		entries = append(entries, page.Data...)
		if endpoint.Kind != provider.Anthropic || !page.HasMore || page.LastID == "" {
			break
		}
		reference = first + "&after_id=" + url.QueryEscape(page.LastID)
	}
	return entries, nil
}

// entryPage is a list of models under "data", or the bare list that some services send.
type entryPage struct {
	Object  string
	Data    []entry
	HasMore bool   `json:"has_more"`
	LastID  string `json:"last_id"`
	isList  bool
}

// UnmarshalJSON passes over fields of an unexpected type, in which services abound.
func (p *entryPage) UnmarshalJSON(data []byte) error {
	type fields entryPage
	if data[0] == '[' {
		_ = json.Unmarshal(data, &p.Data)
	} else {
		_ = json.Unmarshal(data, (*fields)(p))
	}
	p.isList = p.Data != nil || p.Object == "list"
	return nil
}

func notAList(endpoint wire.Endpoint) error {
	address, _ := provider.APIURL(endpoint.Kind, endpoint.URL, "models")
	return fault.New(fault.WrongAddress, "No model API answers at %s. Check the address of %s in Settings → Providers.", address, endpoint.Name).
		With("provider", endpoint.Name).With("url", address)
}

func chatModels(p provider.Provider, entries []entry) []provider.Model {
	if isOfficial(p) {
		slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(b.Created, a.Created) })
	}
	var models []provider.Model
	for _, listed := range entries {
		// Ollama is asked later what each model can do.
		if p.Preset == provider.PresetOllama || listed.chats() {
			models = append(models, listed.model(p))
		}
	}
	return models
}

func listGemini(ctx context.Context, endpoint wire.Endpoint) ([]provider.Model, error) {
	const first = "models?pageSize=1000"
	var models []provider.Model
	for reference, pages := first, 0; pages < maxPages; pages++ {
		var page struct {
			Models []struct {
				Name, DisplayName                 string
				InputTokenLimit, OutputTokenLimit int
				SupportedGenerationMethods        []string
				Thinking                          bool
			}
			NextPageToken string
		}
		if err := wire.Fetch(ctx, endpoint, reference, nil, &page); err != nil {
			return nil, err
		}
		if page.Models == nil && pages == 0 {
			return nil, notAList(endpoint)
		}
		for _, listed := range page.Models {
			id, methods := strings.TrimPrefix(listed.Name, "models/"), listed.SupportedGenerationMethods
			if soundsLikeChat(id) && (len(methods) == 0 || slices.Contains(methods, "generateContent")) {
				models = append(models, provider.Model{
					ID: id, Name: listed.DisplayName, Reasons: listed.Thinking,
					Context: listed.InputTokenLimit, MaxOutput: listed.OutputTokenLimit,
				})
			}
		}
		if page.NextPageToken == "" {
			break
		}
		reference = first + "&pageToken=" + url.QueryEscape(page.NextPageToken)
	}
	return models, nil
}

// listAzure returns deployments. Azure's list of models holds all that could
// be deployed, so it only proves the key.
func listAzure(ctx context.Context, endpoint wire.Endpoint) ([]provider.Model, error) {
	var deployments struct{ Data []struct{ ID, Model string } }
	// Only an old version of the API lists them, and not on every resource.
	if wire.Fetch(ctx, endpoint, "../deployments?api-version=2022-12-01", nil, &deployments) != nil {
		_, err := fetchEntries(ctx, endpoint)
		return nil, err
	}
	known := builtIn(endpoint.Provider)
	var models []provider.Model
	for _, deployment := range deployments.Data {
		if soundsLikeChat(deployment.Model) {
			entry, _ := find(known, deployment.Model)
			models = append(models, fill(provider.Model{ID: deployment.ID}, entry))
		}
	}
	return models, nil
}
