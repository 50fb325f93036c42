package wire

import (
	"encoding/json"
	"slices"

	"parley/internal/timeline"
	"parley/internal/tool"
)

// anthropicServerTools gives Parley's name for each server tool that is shown.
var anthropicServerTools = map[string]string{"web_search": tool.WebSearch, "web_fetch": tool.ReadPage}

// endServerCall keeps the finished call for later rounds.
func (d *anthropicDecoder) endServerCall(call *block) {
	if input := json.RawMessage(call.text.String()); json.Valid(input) {
		call.keep(marshal(object{"type": "server_tool_use", "id": call.id, "name": d.current.Name, "input": input}))
	}
}

// serverResult adds a result to its call, which may have been in the round before.
func (d *anthropicDecoder) serverResult(name string, raw json.RawMessage) {
	id := d.current.ToolUseID
	at := slices.IndexFunc(d.blocks, func(b *block) bool { return b.kind == ProviderTool && b.id == id })
	if at < 0 {
		at = len(d.blocks)
		d.addProviderTool(id, name, nil)
	}
	call := d.blocks[at]
	call.keep(raw)

	var found []timeline.Link
	var single struct {
		URL     string
		Code    string `json:"error_code"`
		Content struct{ Title string }
	}
	_ = unmarshal(d.current.Content, &found)
	_ = unmarshal(d.current.Content, &single)
	call.link(append(found, timeline.Link{URL: single.URL, Title: single.Content.Title})...)
	call.failure = single.Code
}
