package wire

import (
	"cmp"
	"encoding/json"
	"strings"

	"parley/internal/fault"
	"parley/internal/provider"
	"parley/internal/timeline"
)

// transcript gathers one attempt's reply, whatever its format.
type transcript struct {
	sink   Sink
	blocks []*block
	tokens tokens
	// delivered is true once the sink has had text.
	delivered bool
	// finished is true once the server has said that the reply is over.
	finished  bool
	truncated bool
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
	t.delivered = true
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
		if b.kind == ToolCall || (written && (b.kind == Text || t.truncated)) {
			return false
		}
	}
	return true
}

// reply returns what was gathered. Unless the reply is complete, only closed
// blocks keep their opaque fields.
func (t *transcript) reply(producer string, price *provider.Price, complete bool) Reply {
	reply := Reply{Usage: t.tokens.usage(price), Truncated: t.truncated}
	for _, b := range t.blocks {
		part := Part{Kind: b.kind, Text: b.text.String()}
		if b.kind == ToolCall {
			part.Call = &Call{ID: cmp.Or(b.id, "call_"+timeline.NewID()), Name: b.name, Arguments: cmp.Or(part.Text, "{}")}
			part.Text = ""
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
