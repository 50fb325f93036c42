package wire

import "encoding/json"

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
	switch {
	case fragment.ID != "":
		return r.byID[fragment.ID]
	case fragment.Index != nil:
		return r.byIndex[*fragment.Index]
	default:
		return r.last
	}
}
