package api

import (
	"context"

	"parley/internal/protocol"
	"parley/internal/tool"
	"parley/internal/tool/mcp"
)

// Servers are the MCP servers. Each is named by its id or its name.
type Servers struct{ caller }

// List returns the servers, oldest first, with their state.
func (s Servers) List(ctx context.Context) ([]tool.Server, error) {
	return s.backend.Tools.Servers.List(ctx, s.owner)
}

// Add adds a server, which starts when it is first needed.
func (s Servers) Add(ctx context.Context, draft tool.ServerDraft) (tool.Server, error) {
	if err := s.person(); err != nil {
		return tool.Server{}, err
	}
	return s.backend.Tools.Servers.Add(ctx, s.owner, draft)
}

// Update changes a server, but not its name.
func (s Servers) Update(ctx context.Context, update protocol.UpdateServer) (tool.Server, error) {
	if err := s.person(); err != nil {
		return tool.Server{}, err
	}
	return s.backend.Tools.Servers.Update(ctx, s.owner, update.ID, update.Draft)
}

// Start starts a server afresh, and waits until it is ready or has failed.
func (s Servers) Start(ctx context.Context, id protocol.ID) (tool.Server, error) {
	return s.backend.Tools.Servers.Start(ctx, s.owner, id.ID)
}

// Log returns the end of a server's log.
func (s Servers) Log(ctx context.Context, id protocol.ID) (string, error) {
	return s.backend.Tools.Servers.Log(ctx, s.owner, id.ID)
}

// SignIn returns the page at which the user signs in to a server.
func (s Servers) SignIn(ctx context.Context, id protocol.ID) (string, error) {
	return s.backend.Tools.Servers.SignIn(ctx, s.owner, id.ID)
}

// Parse reads pasted mcpServers JSON, and adds nothing.
func (s Servers) Parse(_ context.Context, pasted protocol.Text) ([]tool.ServerDraft, error) {
	return mcp.ParseJSON(pasted.Text)
}

// Remove ends a server, and takes it and its rules from every agent.
func (s Servers) Remove(ctx context.Context, id protocol.ID) error {
	server, err := s.backend.Tools.Servers.Remove(ctx, s.owner, id.ID)
	if err != nil {
		return err
	}
	return s.backend.Agents.ForgetServer(ctx, s.owner, server.Name, mcp.Prefix(server.Name))
}
