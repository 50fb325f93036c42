package wire

import (
	"context"
	"net/http"

	"parley/internal/fault"
)

// concession is a set of changes to a request that its server has insisted on.
// No list of what each model and server takes stays right for long, so an
// optional field that is rejected by name is given up, and the request repeated.
type concession uint

const (
	noReplay        concession = 1 << iota // earlier reasoning stays out
	noSummary                              // no summary of the reasoning is asked for
	otherThinking                          // Anthropic's other form of thinking
	noSwitchingOff                         // Fast lowers reasoning, and does not end it
	noDepth                                // depth is left to the model
	noUsage                                // token counts are not asked for
	noCache                                // nothing is marked for the cache
	otherLimitField                        // max_completion_tokens for max_tokens
)

// complaints are tried in order.
var complaints = []struct {
	concession concession
	phrases    []string
}{
	// A signature is bound to its account and, for some models, to the
	// messages before it, which a summary replaces.
	{noReplay, []string{"signature", "encrypted", "thinking block", "`thinking` block", "redacted_thinking", "reasoning_details", "' item", "following item"}},
	{noSummary, []string{"reasoning.summary", "reasoning summar", "thinking.display", "adaptive.display"}},
	{otherThinking, []string{"adaptive"}},
	{noUsage, []string{"stream_options", "include_usage"}},
	{noCache, []string{"prompt_cache_key", "cache_control"}},
	{otherLimitField, []string{"max_completion_tokens"}},
	{noSwitchingOff, depthPhrases},
	{noDepth, depthPhrases},
}

var depthPhrases = []string{"reasoning", "think", "effort", "output_config", "chat_template_kwargs", "encrypted content is not supported"}

// concede gives up one thing that the failure complains of, if that changes the request.
func (c *call) concede(ctx context.Context, failed *failure) bool {
	if failed.code != fault.Rejected || failed.status == http.StatusForbidden {
		return false
	}
	for _, complaint := range complaints {
		if c.concedes(complaint.concession) || !mentions(failed.clues, complaint.phrases...) {
			continue
		}
		before, _ := c.record(ctx)
		c.conceded |= complaint.concession
		if after, _ := c.record(ctx); after.body != before.body {
			return true
		}
	}
	return false
}

func (c *call) concedes(what concession) bool { return c.conceded&what != 0 }
