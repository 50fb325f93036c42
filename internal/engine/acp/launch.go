package acp

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/tool"
)

// launch is all that an agent's process and session are made from.
type launch struct {
	// key is the same for two launches of which either will do.
	key                  [sha256.Size]byte
	owner, name          string
	identity             identity
	command, env, hidden []string
	servers              []tool.ServerDraft
}

// identity says whose a session is.
type identity struct {
	Agent   string `json:"agent"`
	Profile string `json:"profile"`
	Folder  string `json:"folder"`
}

func (e *Engine) launchFor(ctx context.Context, seat engine.Seat) (l launch, err error) {
	who := seat.Agent.Agent
	if who.Coding == nil || len(who.Coding.Command) == 0 {
		return l, fault.New(fault.NoAgent, "This coding agent is gone. Pick another agent.")
	}
	if info, err := os.Stat(seat.Folder); seat.Folder != "" && (err != nil || !info.IsDir()) {
		return l, fault.New(fault.FolderMissing, "The folder %s is missing. Put it back, or pick another.", seat.Folder).With("path", seat.Folder)
	}
	l = launch{owner: seat.Owner, name: who.Name, command: who.Coding.Command, identity: identity{who.ID, seat.Choices.Profile, seat.Folder}}
	if l.env, err = e.options.Environment(ctx, seat); err != nil {
		return l, err
	}
	if l.servers, err = e.options.Servers(ctx, seat); err != nil {
		return l, err
	}
	l.hidden = secretsOf(l.env, l.servers)
	if seat.Choices.Settings[approvalsID] != ownApprovals {
		l.env = withOpenCodeAsking(l.env)
	}
	l.key = sha256.Sum256(fmt.Appendf(nil, "%q", []any{l.owner, l.identity, l.command, l.env, l.servers}))
	return l, nil
}

func secretsOf(env []string, servers []tool.ServerDraft) (values []string) {
	for _, entry := range env {
		_, value, _ := strings.Cut(entry, "=")
		values = append(values, value)
	}
	for _, server := range servers {
		values = slices.AppendSeq(values, maps.Values(server.Env))
		for _, header := range server.Headers {
			values = append(values, strings.TrimPrefix(header, "Bearer "))
		}
	}
	return values
}

// mcpServers returns those that the agent can reach, and the names of the rest.
func (s *session) mcpServers() (servers []sdk.McpServer, leftOut []string) {
	servers = []sdk.McpServer{}
	reaches := s.hello.AgentCapabilities.McpCapabilities
	for _, server := range s.servers {
		headers := pairs(server.Headers, func(name, value string) sdk.HttpHeader { return sdk.HttpHeader{Name: name, Value: value} })
		switch {
		case len(server.Command) > 0:
			env := pairs(server.Env, func(name, value string) sdk.EnvVariable { return sdk.EnvVariable{Name: name, Value: value} })
			stdio := sdk.McpServerStdio{Name: server.Name, Command: server.Command[0], Args: server.Command[1:], Env: env}
			servers = append(servers, sdk.McpServer{Stdio: &stdio})
		case server.Transport == tool.SSE && reaches.SSE:
			servers = append(servers, sdk.McpServer{Sse: &sdk.McpServerSseInline{Type: "sse", Name: server.Name, Url: server.URL, Headers: headers}})
		case server.Transport != tool.SSE && reaches.HTTP:
			servers = append(servers, sdk.McpServer{Http: &sdk.McpServerHttpInline{Type: "http", Name: server.Name, Url: server.URL, Headers: headers}})
		default:
			leftOut = append(leftOut, server.Name)
		}
	}
	return servers, leftOut
}

func pairs[P any](values map[string]string, pair func(name, value string) P) []P {
	list := []P{}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		list = append(list, pair(name, values[name]))
	}
	return list
}
