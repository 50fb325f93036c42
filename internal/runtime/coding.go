package runtime

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"parley/internal/access"
	"parley/internal/api"
	"parley/internal/engine"
	"parley/internal/engine/acp"
	"parley/internal/protocol"
	"parley/internal/tool"
)

// agentIdle is how long a coding agent stays after its last turn.
const agentIdle = 10 * time.Minute

// codingEngine needs the backend's agents, tools and shelf.
func codingEngine(backend *api.Backend, host engine.Host) *acp.Engine {
	return acp.New(acp.Options{
		Host: host, Open: backend.Shelf.Open, Expand: backend.Tools.Expand, Idle: agentIdle,
		Environment: func(ctx context.Context, seat engine.Seat) ([]string, error) {
			return backend.Agents.Environment(ctx, seat.Agent.Agent, seat.Choices.Profile)
		},
		Servers: func(ctx context.Context, seat engine.Seat) ([]tool.ServerDraft, error) {
			servers, err := backend.Tools.Servers.Drafts(ctx, access.House, seat.Agent.Agent.ShownTo(seat.Starter).Servers)
			if err != nil || len(seat.Agent.Agent.Tools)+len(seat.Agent.Agent.Delegates)+len(seat.Agent.Workflows) == 0 || seat.Conversation == "" {
				return servers, err
			}
			lender, err := lenderFor(backend, seat)
			return append(servers, lender), err
		},
	})
}

// lenderFor is the MCP server through which a coding agent reaches the built-in tools and its delegates. They
// are named in its command only so that another choice of them makes another server.
func lenderFor(backend *api.Backend, seat engine.Seat) (tool.ServerDraft, error) {
	program, err := os.Executable()
	env := map[string]string{protocol.LoanVariable: backend.LoanToken(seat.Conversation)}
	for _, entry := range backend.Paths.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = value
	}
	command := slices.Concat([]string{program, protocol.LendCommand, seat.Conversation}, seat.Agent.Agent.Tools, seat.Agent.Agent.Delegates)
	for _, w := range seat.Agent.Workflows {
		command = append(command, w.ToolName)
	}
	return tool.ServerDraft{Name: "parley", Transport: tool.Stdio, Command: command, Env: env}, err
}
