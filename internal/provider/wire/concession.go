package wire

import (
	"context"
	"net/http"
	"sync"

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
	blankReasoning                         // messages without reasoning_content get a blank one
	noMixing                               // Gemini gets search or functions, not both
	noTools                                // no tools are offered, and earlier calls are retold in words
	noPictures                             // words stand in for pictures
	plainSchemas                           // schemas have only the commonest keywords
)

// toolless holds the producers that have been found to take no tools.
var toolless sync.Map

type complaint struct {
	concession concession
	phrases    []string
}

// inabilities count whatever their status: llama-server says them with a 500, and OpenRouter with a 404.
var inabilities = []complaint{
	{noTools, []string{
		"does not support tools", "support tool use", "requires --jinja", "--enable-auto-tool-choice", "--tool-call-parser",
		"tools is not supported", "tools are not supported", "tool calling is not supported", "`tool calling` is not supported",
		"function calling is not enabled", "does not support function calling", "unsupported param: tools",
	}},
	{noPictures, []string{"image input", "support image", "mmproj", "multimodal", "multi-modal"}},
	{plainSchemas, []string{"schema conversion failed", "failed to parse grammar", "unrecognized schema"}},
}

// complaints are tried in order.
var complaints = []complaint{
	{blankReasoning, []string{"reasoning_content is missing", "missing `reasoning_content`", "in the thinking mode must be passed back"}},
	{noMixing, []string{"tool use with function calling", "built-in tools", "server_side_tool", "serversidetool", "multiple tools are supported only", "context circulation"}},
	{noPictures, []string{"image", "vision", "content must be a string"}},
	{plainSchemas, []string{"schema", "function_declarations", "function.parameters"}},
	// A signature is bound to its account and, for some models, to the
	// messages before it, which a summary replaces.
	{noReplay, []string{"signature", "encrypted", "thinking block", "`thinking` block", "redacted_thinking", "reasoning_details", "' item", "following item",
		"cannot contain `thinking`", "reasoning_content", "'reasoning'", "tool_use` ids", "server_tool_use", "web_search_tool_result"}},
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
	if before := c.conceded; c.concedeOneOf(ctx, inabilities, failed) {
		c.unable |= c.conceded &^ before
		return true
	}
	if failed.code != fault.Rejected || failed.status == http.StatusForbidden {
		return false
	}
	return c.narrowBlamedTool(failed) || c.concedeOneOf(ctx, complaints, failed)
}

func (c *call) concedeOneOf(ctx context.Context, known []complaint, failed *failure) bool {
	for _, complaint := range known {
		if c.concedes(complaint.concession) || !mentions(failed.clues, complaint.phrases...) {
			continue
		}
		before, _ := c.record(ctx)
		c.conceded |= complaint.concession
		if after, _ := c.record(ctx); after.body != before.body {
			return true
		}
		// It changed nothing, and must not be taken for something learnt.
		c.conceded &^= complaint.concession & (noTools | noPictures)
	}
	return false
}

func (c *call) concedes(what concession) bool { return c.conceded&what != 0 }
