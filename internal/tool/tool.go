// Package tool describes what a model can call. It links no protocol, so
// clients may import it; the packages below it do the work.
package tool

import (
	"context"
	"encoding/json"

	"parley/internal/timeline"
)

// The names of the built-in tools.
const (
	CurrentTime    = "current_time"
	ReadPage       = "read_page"
	WebSearch      = "web_search"
	SendEmail      = "send_email"
	LoadSkill      = "load_skill"
	ReadMore       = "read_more"
	ReadAttachment = "read_attachment"
)

// Spec describes a tool.
type Spec struct {
	// Name is what the model calls it: at most 64 letters, digits, _ and -, starting with a letter or _.
	Name string `json:"name"`
	// Title is its own name at its MCP server, and empty for a built-in tool.
	Title       string `json:"title"`
	Server      string `json:"server"`
	Description string `json:"description"`
	// Schema is the JSON Schema of its arguments, as its author wrote it.
	Schema json.RawMessage `json:"-"`
}

// Tool is a Spec that can be run.
type Tool struct {
	Spec
	// Run gets arguments that fit the schema, and returns soon after ctx ends.
	// It makes one attempt, never more. An error's text goes to the model.
	Run func(ctx context.Context, arguments json.RawMessage) (Result, error)
}

// Result is what a tool returned.
type Result struct {
	Text  string
	Files []File
	// Links are the pages that a search found.
	Links []timeline.Link
	// Failed is true when the tool itself reported a failure, which Text explains.
	Failed bool
}

// File is a picture or another file from a tool or a model.
type File struct {
	Name string
	MIME string
	Data []byte
}

// Harmless reports whether a tool may always run unasked.
func Harmless(name string) bool {
	return name == CurrentTime || name == WebSearch || name == LoadSkill || name == ReadMore || name == ReadAttachment
}

// Choices are the built-in tools that an agent can be given. The others come when they are needed.
var Choices = []string{CurrentTime, WebSearch, ReadPage, SendEmail}
