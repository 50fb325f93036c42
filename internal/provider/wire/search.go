package wire

import (
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"parley/internal/timeline"
	"parley/internal/tool"
)

// addSearch adds a web search that the provider ran.
func (t *transcript) addSearch(id string, queries ...string) *block {
	return t.addProviderTool(id, tool.WebSearch, marshal(object{"query": strings.Join(queries, "; ")}))
}

// addPageRead adds a page that the provider read.
func (t *transcript) addPageRead(id, address string) *block {
	read := t.addProviderTool(id, tool.ReadPage, marshal(object{"url": address}))
	read.link(timeline.Link{URL: address})
	return read
}

func (t *transcript) addProviderTool(id, name string, arguments json.RawMessage) *block {
	added := t.add(ProviderTool)
	added.id, added.name = id, name
	added.text.Write(arguments)
	return added
}

// latest returns the last block of kind, wherever it is, or nil.
func (t *transcript) latest(kind PartKind) *block {
	for _, b := range slices.Backward(t.blocks) {
		if b.kind == kind {
			return b
		}
	}
	return nil
}

// cite adds sources to the latest text.
func (t *transcript) cite(links ...timeline.Link) {
	if text := t.latest(Text); text != nil {
		text.link(links...)
	}
}

// link adds each web address once. A link is there to be clicked, so no other scheme passes.
func (b *block) link(links ...timeline.Link) {
	for _, link := range links {
		address, err := url.Parse(link.URL)
		if err != nil || (address.Scheme != "http" && address.Scheme != "https") || b.linked[link.URL] {
			continue
		}
		if b.linked == nil {
			b.linked = map[string]bool{}
		}
		b.linked[link.URL], b.links = true, append(b.links, link)
	}
}

// providerResult lists the pages of a ProviderTool block, or says why it failed.
func (b *block) providerResult() *tool.Result {
	if b.failure != "" {
		return &tool.Result{Text: b.failure, Failed: true}
	}
	lines := make([]string, len(b.links))
	for i, link := range b.links {
		lines[i] = strings.TrimSpace(link.Title + " " + link.URL)
	}
	return &tool.Result{Text: strings.Join(lines, "\n"), Links: b.links}
}

// recallQueries fills in the arguments of a search that an earlier round began and this one ended.
func recallQueries(parts []Part, earlier []Message) {
	for _, part := range parts {
		if part.Kind != ProviderTool || part.Call.Arguments != "{}" {
			continue
		}
		for _, message := range earlier {
			for _, begun := range message.Parts {
				if begun.Kind == ProviderTool && begun.Call != nil && begun.Call.ID == part.Call.ID {
					part.Call.Arguments = begun.Call.Arguments
				}
			}
		}
	}
}

// opaqueList returns the provider's own blocks for a ProviderTool part.
func opaqueList(opaque json.RawMessage) (blocks []json.RawMessage) {
	_ = unmarshal(opaque, &blocks)
	return blocks
}
