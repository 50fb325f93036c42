package source

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
	"google.golang.org/protobuf/encoding/protowire"

	"parley/internal/history"
)

// The fields of a step.
const (
	stepStatus, stepMetadata, stepError = 4, 5, 31
	stepListing, stepPrompt, stepReply  = 15, 19, 20
	stepCommand, stepMCP, stepHarness   = 28, 47, 116

	stepFailed = 7
)

// antigravityOutputs are where a step has its tool's output: in general, then for a command, a file, an MCP tool and two searches.
var antigravityOutputs = [][]protowire.Number{
	{140, 2, 1}, {stepCommand, 21, 1}, {stepCommand, 21, 2}, {stepCommand, 4}, {stepCommand, 5}, {14, 4}, {stepMCP, 3}, {13, 3}, {42, 5},
}

// antigravitySteps reads the protobuf steps of a conversation's database.
type antigravitySteps struct {
	into      *history.Transcript
	announced map[string]bool
}

func (a antigravitySteps) add(step proto) {
	meta := step.at(stepMetadata)
	at := timeOfCount(meta.int(1, 1)*1000 + meta.int(1, 2)/1e6)
	a.into.Model(cmp.Or(meta.text(24, 8), meta.text(24, 20)))
	announce := func(call proto) {
		if id := call.text(1); !a.announced[id] || id == "" {
			a.announced[id] = true
			a.into.Call(at, id, call.text(2), call.text(3))
		}
	}
	if prompt := step.at(stepPrompt); prompt != nil {
		var pieces strings.Builder
		for _, piece := range prompt.all(3) {
			pieces.WriteString(piece.text(1))
		}
		clear(a.announced)
		a.into.User(at, antigravityPrompt(cmp.Or(prompt.text(2), prompt.text(1), pieces.String())))
		return
	}
	if reply := step.at(stepReply); reply != nil {
		a.into.Reasoning(at, reply.text(3))
		a.into.Answer(at, reply.text(1))
		for _, call := range reply.all(7) {
			announce(call)
		}
		return
	}
	call := meta.at(4)
	if call == nil {
		call = step.at(stepMCP, 2)
	}
	if call == nil {
		return
	}
	if call.text(1) != "" {
		announce(call)
	}
	text, failure := "", cmp.Or(step.text(stepError, 1), step.text(stepError, 2), step.text(stepError, 3))
	for _, path := range antigravityOutputs {
		text = cmp.Or(text, step.text(path...))
	}
	var listed []string
	for _, name := range step.at(stepListing).all(2) {
		listed = append(listed, string(name))
	}
	text = cmp.Or(text, joined(listed...))
	if response := step.at(stepHarness, 4); strings.HasSuffix(response.text(1), "/antigravity.localharness.ToolResponse") {
		text, failure = cmp.Or(gjson.Get(response.text(2, 2), "result").Str, response.text(2, 2)), cmp.Or(failure, response.text(2, 5))
	}
	a.into.Result(at, call.text(1), joined(text, failure), failure != "" || step.int(stepStatus) == stepFailed || step.int(stepCommand, 6) != 0)
}
