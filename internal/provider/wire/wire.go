// Package wire speaks the four wire formats behind one call, Stream.
//
// The makers' SDKs write the requests, and are given neither the key nor the
// network. Responses are read here: the SDKs' own readers differ in their
// limits on an event, and cannot tell a cut stream from a finished one.
package wire

import (
	"encoding/json"
	"net/http"

	"parley/internal/provider"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// Endpoint is where a request goes. Key is sent to URL and nowhere else.
type Endpoint struct {
	provider.Provider
	Key  string
	HTTP *http.Client
	// Meter, if any, is asked before each attempt of Stream, and told what that consumed.
	Meter provider.Meter
}

// Request asks a model for one reply.
type Request struct {
	Model    provider.Model
	System   string
	Messages []Message
	Depth    timeline.Depth
	// MaxOutput caps the reply in tokens; 0 leaves it to the model.
	MaxOutput int
	// CacheKey is the same for requests that share a prefix. Empty asks for no caching.
	CacheKey string
	Tools    []tool.Spec
	// ToolsOff forbids calls, the provider's own too, in a request whose messages may hold some.
	ToolsOff bool
	// Search offers the provider's own web search, where Model.Searches.
	Search bool
	// PromptTokens is an estimate, which the meter gets where the server counts none.
	PromptTokens int
}

// Role is who wrote a message.
type Role string

// The roles.
const (
	User      Role = "user"
	Assistant Role = "assistant"
)

// Message is one side's contribution. Neighbours may have the same role, and a
// message may have nothing left once foreign parts are dropped.
type Message struct {
	Role  Role
	Parts []Part
}

// PartKind is the sort of a part.
type PartKind string

// The kinds of part.
const (
	Text      PartKind = "text"
	Reasoning PartKind = "reasoning"
	ToolCall  PartKind = "tool_call"
	// ProviderTool is a search or a page read that the provider ran itself. Its
	// Call is named tool.WebSearch, with "query", or tool.ReadPage, with "url".
	ProviderTool PartKind = "provider_tool"
	// File is a picture that the model made, or a picture or PDF from the user.
	File PartKind = "file"
)

// Part is one block of a message. One with Opaque may have no Text, and must
// be kept all the same.
type Part struct {
	Kind PartKind
	Text string
	Call *Call
	// Result is the outcome of a Call, and is sent straight after its message.
	Result *tool.Result
	// Links are the pages that a Text cites.
	Links []timeline.Link
	File  *tool.File
	// Opaque holds the provider's own fields for a complete part. It goes back
	// unchanged, and only to an endpoint and model with the same Producer.
	Opaque   json.RawMessage
	Producer string
}

// Call is a model's request to run a tool.
type Call struct {
	ID        string
	Name      string
	Arguments string
}

// Sink hears a reply as it arrives, on the goroutine that called Stream.
type Sink interface {
	// Delta adds text to the Text or Reasoning part that will be Reply.Parts[part].
	Delta(part int, kind PartKind, text string)
	// Retrying announces a wait before another attempt. It never follows a Delta.
	Retrying(timeline.Activity)
}

// Reply is what a model wrote. Stream returns what it has even with an error.
type Reply struct {
	Parts []Part
	Usage timeline.Usage
	// Truncated is true when the output limit ended the reply.
	Truncated bool
	// Continues is true when the model has only commented or paused, and should be asked again with this reply.
	Continues bool
	// LeftOut names the tools whose name or schema could not be sent.
	LeftOut []string
	// NoTools is true when the model takes no tools, and so was offered none.
	NoTools bool
	// Withheld names the user's files that were not sent: for want of room, or because the model is Blind.
	Withheld []string
	Blind    bool
}
