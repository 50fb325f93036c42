package wire

import (
	"context"
	"net/http/httptrace"

	"parley/internal/fault"
	"parley/internal/provider"
)

// bytesPerToken is between English, at about four, and Chinese, at about three.
const bytesPerToken = 3

// metered is try, between the two calls of the endpoint's meter.
func (c *call) metered(ctx context.Context, heard *transcript) (refusal, err error) {
	meter := c.endpoint.Meter
	if meter == nil {
		return nil, c.try(ctx, heard)
	} else if refusal = meter.Admit(ctx); refusal != nil {
		return refusal, nil
	}
	err = c.try(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaders: func() { heard.sent.Store(true) }}), heard)
	if heard.worked(err, ctx.Err() != nil) {
		meter.Count(heard.count(c.PromptTokens))
	}
	return nil, err
}

// worked reports whether the model may have worked on the request. It has not if that never arrived, or was turned down.
func (t *transcript) worked(err error, stopped bool) bool {
	if err == nil || len(t.blocks) > 0 || t.tokens != (tokens{}) {
		return true
	}
	code := asFailure(err).code
	return t.sent.Load() && (stopped || code == fault.StreamCut || code == fault.StreamSilent || code == fault.EmptyReply || code == fault.EventTooLarge || code == fault.ReplyTooLarge)
}

// count estimates what the server has left out. One that is cut off has counted little or none of its output.
func (t *transcript) count(promptTokens int) provider.Count {
	count := provider.Count{Input: t.tokens.input, CacheRead: t.tokens.cacheRead, CacheWrite: t.tokens.cacheWrite, Output: t.tokens.output, Cost: t.tokens.cost}
	if count.Input <= 0 {
		count.Input, count.Estimated = max(promptTokens, 1), true
	}
	written := 0
	for _, b := range t.blocks {
		written += b.text.Len()
	}
	if !t.finished || count.Output <= 0 && written > 0 {
		count.Output, count.Estimated = max(count.Output, (written+bytesPerToken-1)/bytesPerToken), true
	}
	return count
}
