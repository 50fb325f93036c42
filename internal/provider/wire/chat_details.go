package wire

import (
	"bytes"
	"encoding/json"
	"strings"
)

// reasoningDetails puts together OpenRouter's reasoning_details, which carry
// the upstream provider's signatures and must go back as whole entries.
type reasoningDetails struct {
	entries []*detailEntry
}

type detailEntry struct {
	fields map[string]json.RawMessage
	text   strings.Builder
}

// textField returns the name of the field that arrives in pieces, if there is one.
func textField(fields map[string]json.RawMessage) string {
	switch wording(fields["type"]) {
	case "reasoning.text":
		return "text"
	case "reasoning.summary":
		return "summary"
	default:
		return ""
	}
}

// add takes one chunk's fragments and returns their readable text.
func (r *reasoningDetails) add(fragments []map[string]json.RawMessage) string {
	var readable strings.Builder
	for _, fragment := range fragments {
		field := textField(fragment)
		if n := len(r.entries); n == 0 || field == "" || !r.entries[n-1].continuedBy(fragment) {
			r.entries = append(r.entries, &detailEntry{fields: map[string]json.RawMessage{}})
		}
		entry := r.entries[len(r.entries)-1]
		for name, value := range fragment {
			if present(value) || entry.fields[name] == nil {
				entry.fields[name] = value
			}
		}
		if field != "" {
			text := wording(fragment[field])
			entry.text.WriteString(text)
			readable.WriteString(text)
		}
	}
	return readable.String()
}

func (e *detailEntry) continuedBy(fragment map[string]json.RawMessage) bool {
	return !present(e.fields["signature"]) &&
		bytes.Equal(e.fields["type"], fragment["type"]) && bytes.Equal(e.fields["index"], fragment["index"])
}

// opaque returns the entries, or nil if none is signed or encrypted: plain
// reasoning is of no use to a later turn.
func (r *reasoningDetails) opaque() json.RawMessage {
	var whole []map[string]json.RawMessage
	sealed := false
	for _, entry := range r.entries {
		if field := textField(entry.fields); field != "" {
			entry.fields[field] = marshal(entry.text.String())
		}
		sealed = sealed || present(entry.fields["signature"]) || present(entry.fields["data"])
		whole = append(whole, entry.fields)
	}
	if !sealed {
		return nil
	}
	return marshal(whole)
}
