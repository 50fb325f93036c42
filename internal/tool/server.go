package tool

import "parley/internal/fault"

// Transport is how an MCP server is reached.
type Transport string

// The transports.
const (
	Stdio Transport = "stdio"
	HTTP  Transport = "http" // streamable HTTP
	SSE   Transport = "sse"
)

// ServerDraft is what a person gives to add or change an MCP server.
type ServerDraft struct {
	Name string `json:"name"`
	// Transport is empty to tell from the rest.
	Transport Transport `json:"transport,omitempty"`
	// Command is the program and its arguments. Dir is where it runs, by default the home folder.
	Command []string `json:"command,omitempty"`
	Dir     string   `json:"dir,omitempty"`
	URL     string   `json:"url,omitempty"`
	// The values of Env and Headers are kept like keys. In a change, an empty one keeps the old value.
	Env     map[string]string `json:"env,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`
}

// ServerState is what an MCP server is doing.
type ServerState string

// The states of a server.
const (
	ServerIdle     ServerState = "idle" // it starts when first needed
	ServerStarting ServerState = "starting"
	ServerReady    ServerState = "ready"
	ServerSignIn   ServerState = "sign_in"
	ServerFailed   ServerState = "failed"
)

// Server is an MCP server. It holds no secret.
type Server struct {
	ID          string    `json:"id"`
	Name        string    `json:"name"`
	Transport   Transport `json:"transport"`
	Command     []string  `json:"command"`
	Dir         string    `json:"dir"`
	URL         string    `json:"url"`
	EnvNames    []string  `json:"envNames"`
	HeaderNames []string  `json:"headerNames"`
	// Tools are those that it listed when it last ran.
	Tools []Spec       `json:"tools"`
	State ServerState  `json:"state"`
	Error *fault.Error `json:"error,omitempty"`
}
