package api

import (
	"context"
	"errors"
	"slices"

	"parley/internal/access"
	"parley/internal/protocol"
	"parley/internal/tool"
	"parley/internal/tool/mcp"
)

// Servers are the MCP servers. Each is named by its id or its name.
type Servers struct{ caller }

func (Servers) forMembers() []string { return []string{"List"} }

// List returns the servers, oldest first, with their state. A member gets only the names and tools of those granted to them.
func (s Servers) List(ctx context.Context) ([]tool.Server, error) {
	person := s.account()
	all, err := s.backend.Tools.Servers.List(ctx, access.House)
	all = slices.DeleteFunc(all, func(server tool.Server) bool { return !person.MayUseServer(server.Name) })
	for i := 0; i < len(all) && !person.IsAdmin(); i++ {
		all[i].Command, all[i].Dir, all[i].URL, all[i].EnvNames, all[i].HeaderNames, all[i].Error = []string{}, "", "", []string{}, []string{}, nil
	}
	return all, err
}

// Add adds a server, which starts when it is first needed.
func (s Servers) Add(ctx context.Context, draft tool.ServerDraft) (tool.Server, error) {
	if err := s.person(); err != nil {
		return tool.Server{}, err
	}
	return s.backend.Tools.Servers.Add(ctx, access.House, draft)
}

// Update changes a server, but not its name.
func (s Servers) Update(ctx context.Context, update protocol.UpdateServer) (tool.Server, error) {
	if err := s.person(); err != nil {
		return tool.Server{}, err
	}
	return s.backend.Tools.Servers.Update(ctx, access.House, update.ID, update.Draft)
}

// Start starts a server afresh, and waits until it is ready or has failed.
func (s Servers) Start(ctx context.Context, id protocol.ID) (tool.Server, error) {
	return s.backend.Tools.Servers.Start(ctx, access.House, id.ID)
}

// Log returns the end of a server's log.
func (s Servers) Log(ctx context.Context, id protocol.ID) (string, error) {
	return s.backend.Tools.Servers.Log(ctx, access.House, id.ID)
}

// SignIn returns the page at which the user signs in to a server.
func (s Servers) SignIn(ctx context.Context, id protocol.ID) (string, error) {
	return s.backend.Tools.Servers.SignIn(ctx, access.House, id.ID)
}

// Parse reads pasted mcpServers JSON, and adds nothing.
func (s Servers) Parse(_ context.Context, pasted protocol.Text) ([]tool.ServerDraft, error) {
	return mcp.ParseJSON(pasted.Text)
}

// Remove ends a server, and takes it and its rules from every agent.
func (s Servers) Remove(ctx context.Context, id protocol.ID) error {
	server, err := s.backend.Tools.Servers.Remove(ctx, access.House, id.ID)
	if err != nil {
		return err
	}
	// A later server of that name is not what was granted.
	granted := access.Power{Kind: access.UseServer, Target: server.Name}
	for _, account := range s.backend.People.All() {
		if slices.Contains(account.Powers, granted) {
			_, revokeErr := s.backend.Agents.Grant(ctx, s.owner, protocol.PowerGrant{Account: account.ID, Power: granted})
			err = errors.Join(err, revokeErr)
		}
	}
	return errors.Join(err, s.backend.Agents.ForgetServer(ctx, server.Name))
}
