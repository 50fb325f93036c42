package protocol

import (
	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// Pending is a card that waits for the user.
type Pending struct {
	ID           string `json:"id"`
	Conversation string `json:"conversation"`
	// Above are the conversations that delegated it.
	Above []string `json:"above,omitempty"`
	// Title and Agent are the conversation's.
	Title     string        `json:"title"`
	Agent     string        `json:"agent"`
	Call      timeline.Call `json:"call"`
	Card      timeline.Card `json:"card"`
	AskedAt   timeline.Time `json:"askedAt"`
	ExpiresAt timeline.Time `json:"expiresAt"`
	Owner     string        `json:"-"`
}

// Decision answers a card.
type Decision struct {
	ID    string `json:"id"`
	Allow bool   `json:"allow"`
	// Always allows one of the card's scopes, by default the first, for the rest of the conversation.
	Always bool   `json:"always,omitempty"`
	Scope  string `json:"scope,omitempty"`
	// Values fill in a form.
	Values map[string][]string `json:"values,omitempty"`
	// Reason tells the model why it was denied.
	Reason string `json:"reason,omitempty"`
}

// Grant is a tool that is always allowed in a conversation.
type Grant struct {
	Conversation string `json:"conversation"`
	Tool         string `json:"tool"`
}

// Move shifts an agent among those of its group.
type Move struct {
	ID string `json:"id"`
	// By is negative towards the front.
	By int `json:"by"`
}

// Text is a file's content, or something pasted.
type Text struct {
	Text string `json:"text"`
}

// UpdateServer changes an MCP server.
type UpdateServer struct {
	ID    string           `json:"id"`
	Draft tool.ServerDraft `json:"draft"`
}

// Secret is the password of a built-in tool's service, which is set for its present address. Empty forgets it.
type Secret struct {
	Tool  string `json:"tool"`
	Value string `json:"value"`
}

// BuiltIn is a built-in tool that an agent can be given.
type BuiltIn struct {
	Spec tool.Spec `json:"spec"`
	// Ready is false until its service is set up.
	Ready bool `json:"ready"`
	// Missing then says why.
	Missing   fault.Code `json:"missing,omitempty"`
	HasSecret bool       `json:"hasSecret"`
	// Harmless tools run unasked.
	Harmless bool `json:"harmless"`
}

// Skills are the skills that were found.
type Skills struct {
	Skills []tool.Skill `json:"skills"`
	// Folder is Parley's own.
	Folder string `json:"folder"`
	// Suggested are other agents' skill folders that exist and have not been added.
	Suggested []string `json:"suggested"`
	// Problems name the folders and files that could not be read.
	Problems []string `json:"problems"`
}

// NamedKey is a further key of a provider. Empty forgets it.
type NamedKey struct {
	Provider string `json:"provider"`
	Name     string `json:"name"`
	Key      string `json:"key"`
}

// Imported is an agent that came from a file.
type Imported struct {
	Agent agent.Agent `json:"agent"`
	// MissingServers are the MCP servers that it named and that are not here. It was saved without them.
	MissingServers []string `json:"missingServers,omitempty"`
}
