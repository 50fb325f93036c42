package wire

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"

	"parley/internal/provider"
	"parley/internal/tool"
)

const (
	longestName     = 64
	longestCallID   = 40
	mistralIDLength = 9

	noResult = "No result was recorded: the call was interrupted, and may or may not have run."
	noOutput = "(no output)"
)

func isAlphanumeric(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9'
}

// legalName returns a tool's name as every provider takes it.
func legalName(name string) string {
	name = strings.Map(func(r rune) rune {
		if isAlphanumeric(r) || r == '-' {
			return r
		}
		return '_'
	}, name)
	if name == "" || name[0] <= '9' {
		name = "_" + name
	}
	return name[:min(len(name), longestName)]
}

func (c *call) isMistral() bool {
	return c.endpoint.Kind == provider.Compatible && (c.endpoint.Preset == provider.PresetMistral || c.modelIs("stral", "mixtral"))
}

// callRepairer makes the calls of one request legal. It does so the same way
// each round, which keeps the prompt's cache valid.
type callRepairer struct {
	taken map[string]bool
	// punctuation is what an id may hold beside letters and digits.
	punctuation       string
	shortest, longest int
}

func (c *call) newCallRepairer() *callRepairer {
	r := &callRepairer{taken: map[string]bool{}, punctuation: "_-", shortest: 1, longest: longestCallID}
	switch {
	case c.isMistral():
		r.punctuation, r.shortest, r.longest = "", mistralIDLength, mistralIDLength
	case c.endpoint.Kind == provider.Compatible && c.modelIs("kimi"):
		// Kimi reads the tool's name from ids like functions.NAME:0.
		r.punctuation, r.longest = "_-.:", 2*longestName
	}
	return r
}

func (r *callRepairer) repair(part Part) Part {
	call := Call{ID: part.Call.ID, Name: legalName(part.Call.Name), Arguments: strings.ToValidUTF8(part.Call.Arguments, "\ufffd")}
	for !r.free(call.ID) {
		sum := sha256.Sum256(fmt.Append(nil, call.ID, len(r.taken)))
		call.ID = hex.EncodeToString(sum[:])[:mistralIDLength]
	}
	r.taken[call.ID] = true
	if !strings.HasPrefix(strings.TrimSpace(call.Arguments), "{") || !json.Valid([]byte(call.Arguments)) {
		call.Arguments = "{}"
	}
	part.Call, part.Result = &call, new(*cmp.Or(part.Result, &tool.Result{Text: noResult, Failed: true}))
	return part
}

func (r *callRepairer) free(id string) bool {
	return !r.taken[id] && len(id) >= r.shortest && len(id) <= r.longest &&
		!strings.ContainsFunc(id, func(c rune) bool { return !isAlphanumeric(c) && !strings.ContainsRune(r.punctuation, c) })
}

// outcome is a result's text for a format that has no mark for failure.
func outcome(result *tool.Result) string {
	if result.Failed {
		return "Error: " + result.Text
	}
	return result.Text
}

// pictureCaption introduces pictures that a format cannot put in the result itself.
func pictureCaption(call *Call) string {
	return "Returned by the tool " + call.Name + ", not by the user:"
}

// callsInWords retells calls and results for a model that takes no tools.
func callsInWords(messages []Message) (retold []Message) {
	for _, message := range messages {
		var results []Part
		for i, part := range message.Parts {
			if part.Kind == ToolCall {
				message.Parts[i] = Part{Kind: Text, Text: fmt.Sprintf("[Called the tool %s with %s]", part.Call.Name, part.Call.Arguments)}
				results = append(results, Part{Kind: Text, Text: fmt.Sprintf("[The tool %s, not the user, returned: %q]", part.Call.Name, outcome(part.Result))})
			}
		}
		retold = appendMessage(appendMessage(retold, message.Role, message.Parts), User, results)
	}
	return retold
}
