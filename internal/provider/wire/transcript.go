package wire

import (
	"cmp"
	"encoding/json"
	"strings"
	"sync/atomic"

	"parley/internal/fault"
	"parley/internal/provider"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// transcript gathers one attempt's reply, whatever its format.
type transcript struct {
	sink   Sink
	blocks []*block
	tokens tokens
	// sent is set, by the transport's goroutine, once the request has left.
	sent atomic.Bool
	// delivered is true once the sink has had text.
	delivered bool
	// written counts the bytes of that text.
	written int
	// finished is true once the server has said that the reply is over.
	finished  bool
	truncated bool
	// paused is true if the model means to go on.
	paused bool
	// verdict is set when the reason that it gave is a failure.
	verdict *failure
}

// block is a part that is being written. The text of a tool call is its arguments.
type block struct {
	kind     PartKind
	text     strings.Builder
	id, name string
	opaque   json.RawMessage
	closed   bool
	file     *tool.File
	// links are what a text cites, or a provider's tool found.
	links  []timeline.Link
	linked map[string]bool
	// kept are the provider's own blocks for its tool, and failure why that failed.
	kept    []json.RawMessage
	failure string
}

func (b *block) keep(raw json.RawMessage) {
	b.kept = append(b.kept, raw)
	b.opaque = marshal(b.kept)
}

func (b *block) arguments() string {
	if written := strings.TrimSpace(b.text.String()); written != "" && written != "null" {
		return b.text.String()
	}
	return "{}"
}

// open returns the last block if it can take more of kind, and else a new one.
func (t *transcript) open(kind PartKind) *block {
	if last := t.last(kind); last != nil {
		return last
	}
	return t.add(kind)
}

func (t *transcript) last(kind PartKind) *block {
	if n := len(t.blocks); n > 0 && t.blocks[n-1].kind == kind && !t.blocks[n-1].closed {
		return t.blocks[n-1]
	}
	return nil
}

func (t *transcript) add(kind PartKind) *block {
	added := &block{kind: kind}
	t.blocks = append(t.blocks, added)
	return added
}

// write adds text or reasoning, and tells the sink.
func (t *transcript) write(kind PartKind, text string) {
	if text == "" {
		return
	}
	t.open(kind).text.WriteString(text)
	t.delivered, t.written = true, t.written+len(text)
	t.sink.Delta(len(t.blocks)-1, kind, text)
}

// close ends the open block of kind, with the fields that make it complete.
func (t *transcript) close(kind PartKind, opaque json.RawMessage) {
	if opaque == nil && t.last(kind) == nil {
		return
	}
	ended := t.open(kind)
	ended.opaque, ended.closed = opaque, true
}

func (t *transcript) refuse(detail string) {
	t.verdict = &failure{code: fault.Refused, detail: detail}
}

// empty reports whether there is nothing to show. Reasoning that used up the
// output limit is not nothing: the limit explains it.
func (t *transcript) empty() bool {
	for _, b := range t.blocks {
		written := strings.TrimSpace(b.text.String()) != ""
		if (b.kind != Text && b.kind != Reasoning) || (written && (b.kind == Text || t.truncated)) {
			return false
		}
	}
	return !t.paused
}

// reply returns what was gathered. Unless the reply is complete, only closed
// blocks keep their opaque fields.
func (t *transcript) reply(producer string, price *provider.Price, complete bool) Reply {
	reply := Reply{Usage: t.tokens.usage(price), Truncated: t.truncated}
	reply.Continues = complete && t.paused && !t.truncated && t.latest(ToolCall) == nil
	taken := map[string]bool{"": true}
	for i, b := range t.blocks {
		// A call that the output limit cut before its arguments must not run without them.
		if b.kind == ToolCall && t.truncated && i == len(t.blocks)-1 && b.arguments() == "{}" {
			break
		}
		part := Part{Kind: b.kind, File: b.file}
		if b.kind == ToolCall || b.kind == ProviderTool {
			part.Call = &Call{ID: b.id, Name: b.name, Arguments: b.arguments()}
			if taken[b.id] {
				part.Call.ID = "call_" + timeline.NewID()
			}
			taken[part.Call.ID] = true
		} else {
			part.Text, part.Links = b.text.String(), b.links
		}
		if b.kind == ProviderTool {
			part.Result = b.providerResult()
		}
		if b.opaque != nil && (complete || b.closed) {
			part.Opaque, part.Producer = b.opaque, producer
		}
		reply.Parts = append(reply.Parts, part)
	}
	return reply
}

// tokens is a server's count. Input includes both kinds of cached token.
type tokens struct {
	input, cacheRead, cacheWrite, output int
	// cost is what the server says that it charged.
	cost *float64
}

func (t tokens) usage(price *provider.Price) timeline.Usage {
	usage := timeline.Usage{Input: t.input, Cached: t.cacheRead, Output: t.output, Cost: t.cost}
	if t.cost == nil && price != nil && t.input+t.output > 0 {
		fresh := max(t.input-t.cacheRead-t.cacheWrite, 0)
		usage.Cost = new((float64(fresh)*price.Input +
			float64(t.cacheRead)*cmp.Or(price.CacheRead, price.Input) +
			float64(t.cacheWrite)*cmp.Or(price.CacheWrite, price.Input) +
			float64(t.output)*price.Output) / 1e6)
	}
	return usage
}
