package wire

import (
	"encoding/json"
	"slices"

	"parley/internal/timeline"
	"parley/internal/tool"
)

// geminiServerTool is either half of a tool that Gemini ran beside functions.
type geminiServerTool struct {
	ID, ToolType string
	Args         struct{ Queries, URLs []string }
}

// geminiSources is what a candidate says of the web, usually in its last chunk.
type geminiSources struct {
	GroundingMetadata struct {
		WebSearchQueries []string
		GroundingChunks  []struct{ Web struct{ URI, Title string } }
	}
	URLContextMetadata struct {
		URLMetadata []struct{ RetrievedURL, URLRetrievalStatus string }
	}
}

// serverTool keeps both halves, which must go back in later rounds.
func (d *geminiDecoder) serverTool(part geminiPart, raw json.RawMessage) {
	switch call := part.ToolCall; {
	case call == nil:
		for _, b := range slices.Backward(d.blocks) {
			if b.kind == ProviderTool && b.id == part.ToolResponse.ID && len(b.kept) == 1 {
				b.keep(raw)
				return
			}
		}
	case len(call.Args.URLs) > 0:
		d.addPageRead(call.ID, call.Args.URLs[0]).keep(raw)
	default:
		d.addSearch(call.ID, call.Args.Queries...).keep(raw)
	}
}

// end reports the sources last, so that they do not break the text in two.
func (d *geminiDecoder) end() {
	var (
		queries []string
		links   []timeline.Link
	)
	pages := map[string]*block{}
	var search *block
	for _, b := range d.blocks {
		if b.kind == ProviderTool && b.name == tool.WebSearch {
			search = b
		} else if b.kind == ProviderTool && len(b.links) > 0 {
			pages[b.links[0].URL] = b
		}
	}
	for _, sources := range d.sources {
		if asked := sources.GroundingMetadata.WebSearchQueries; len(asked) > 0 {
			queries = asked
		}
		for _, chunk := range sources.GroundingMetadata.GroundingChunks {
			links = append(links, timeline.Link{URL: chunk.Web.URI, Title: chunk.Web.Title})
		}
		for _, page := range sources.URLContextMetadata.URLMetadata {
			if pages[page.RetrievedURL] == nil {
				pages[page.RetrievedURL] = d.addPageRead("", page.RetrievedURL)
			}
			if page.URLRetrievalStatus != "URL_RETRIEVAL_STATUS_SUCCESS" {
				pages[page.RetrievedURL].failure = page.URLRetrievalStatus
			}
		}
	}
	if search == nil && queries != nil {
		search = d.addSearch("", queries...)
	}
	if search != nil {
		search.link(links...)
	}
	d.cite(links...)
}
