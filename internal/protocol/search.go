package protocol

import (
	"cmp"

	"parley/internal/timeline"
)

// OwnSource is, in a filter, the source of conversations that began in Parley.
const OwnSource = "parley"

// SearchFilter narrows a search. An empty field allows any.
type SearchFilter struct {
	// Agent, Project and Source are ids.
	Agent   string `json:"agent,omitempty"`
	Project string `json:"project,omitempty"`
	Source  string `json:"source,omitempty"`
	// Since and Until bound a message's time; Until itself is outside.
	Since timeline.Time `json:"since,omitempty"`
	Until timeline.Time `json:"until,omitempty"`
	// Archived adds those that are archived.
	Archived bool `json:"archived,omitempty"`
}

// Allows reports whether a search looks in a conversation.
func (f SearchFilter) Allows(c timeline.Conversation) bool {
	return (f.Archived || !c.Archived) && cmp.Or(f.Agent, c.Agent) == c.Agent &&
		cmp.Or(f.Project, c.Workspace.Project) == c.Workspace.Project && (f.Source == "" || f.Source == cmp.Or(c.Source, OwnSource))
}

// Query asks for the titles and messages that have all of its words. With none, it gives the latest conversations.
type Query struct {
	Text string `json:"text"`
	SearchFilter
	Limit int `json:"limit,omitempty"`
	// After is the Next of an earlier page.
	After string `json:"after,omitempty"`
	// Whole waits until the index has caught up, however long that takes.
	Whole bool `json:"whole,omitempty"`
}

// Span is a run of UTF-16 code units, as a view counts them.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Hit is a message that matches, or with no Item a title.
type Hit struct {
	Conversation string `json:"conversation"`
	Item         string `json:"item"`
	Snippet      string `json:"snippet"`
	// Marks are the matches in the snippet.
	Marks    []Span          `json:"marks"`
	Title    string          `json:"title"`
	Kind     timeline.Kind   `json:"kind,omitempty"`
	Place    timeline.Cursor `json:"place"`
	At       timeline.Time   `json:"at"`
	Source   string          `json:"source,omitempty"`
	Archived bool            `json:"archived,omitempty"`
}

// Hits are a page of them: titles first, then messages, each newest first.
type Hits struct {
	Hits []Hit  `json:"hits"`
	Next string `json:"next,omitempty"`
	// Partial is true while the index is being built, so that there may be more.
	Partial bool `json:"partial,omitempty"`
}

// Find asks for each place where a text stands in a conversation, inside words too.
type Find struct {
	Conversation string `json:"conversation"`
	Text         string `json:"text"`
}

// Found is an item with Count matches.
type Found struct {
	Item  string          `json:"item"`
	Place timeline.Cursor `json:"place"`
	Count int             `json:"count"`
}

// Marking asks where a query matches in texts as a view has drawn them.
type Marking struct {
	Text string `json:"text"`
	// Inside matches as Find does, and not as a Query.
	Inside bool     `json:"inside,omitempty"`
	Texts  []string `json:"texts"`
}
