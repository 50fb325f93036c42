package wire

import (
	"encoding/json"
	"strings"
)

type callFragment struct {
	Index    *int
	ID       string
	Function struct {
		Name string
		// Arguments is a piece of JSON as a string, or from some servers the object itself.
		Arguments json.RawMessage
	}
	// Extra is where Gemini's compatible API puts a signature.
	Extra json.RawMessage `json:"extra_content"`
}

// callRouter puts tool calls together from their fragments. Servers number
// parallel calls properly, all as 0, or not at all, so a new id opens a call;
// else the index decides; and with neither the last call goes on.
type callRouter struct {
	transcript *transcript
	byID       map[string]*block
	byIndex    map[int]*block
	last       *block
}

func (r *callRouter) add(fragment callFragment) {
	call := r.find(fragment)
	if call == nil {
		call = r.transcript.add(ToolCall)
		call.id = fragment.ID
	}
	if r.last == nil {
		r.byID, r.byIndex = map[string]*block{}, map[int]*block{}
	}
	r.last, r.byID[call.id] = call, call
	if fragment.Index != nil {
		r.byIndex[*fragment.Index] = call
	}
	if call.name == "" {
		call.name = fragment.Function.Name
	}
	if present(fragment.Extra) {
		call.opaque = fragment.Extra
	}
	call.text.WriteString(wording(fragment.Function.Arguments))
}

func (r *callRouter) find(fragment callFragment) *block {
	call := r.last
	if fragment.Index != nil {
		call = r.byIndex[*fragment.Index]
	}
	named := fragment.Function.Name != ""
	switch {
	case fragment.ID == "":
		// With no ids, a name and a fresh object after whole arguments are the next call.
		if call != nil && named && strings.HasPrefix(wording(fragment.Function.Arguments), "{") && json.Valid([]byte(call.text.String())) {
			return nil
		}
		return call
	case call != nil && call.id == fragment.ID:
		return call
	case call == nil && named:
		// Some servers give all their calls one id.
		return nil
	default:
		return r.byID[fragment.ID]
	}
}
