// Package toolbox gathers an agent's tools from wherever they are.
package toolbox

import (
	"context"
	"slices"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/tool"
	"parley/internal/tool/builtin"
	"parley/internal/tool/files"
	"parley/internal/tool/mcp"
	"parley/internal/tool/skill"
	"parley/internal/workspace/finder"
)

// Box is every source of tools.
type Box struct {
	BuiltIn builtin.Kit
	Servers *mcp.Pool
	Skills  skill.Library
	Finder  *finder.Finder
}

// Open returns an agent's tools that work, web search among them only if search
// is set, and why each of the rest does not. It starts the servers that it needs.
// Of those that are not for the starter it says nothing.
func (b Box) Open(ctx context.Context, starter access.Account, a agent.Agent, search bool) (tools []tool.Tool, leftOut map[string]fault.Code) {
	leftOut = map[string]fault.Code{}
	for _, name := range tool.Choices {
		wanted := slices.Contains(a.Tools, name)
		if name == tool.WebSearch {
			wanted = search
		}
		if !wanted || !starter.MayUseTool(name) {
			continue
		}
		if t, ready := b.BuiltIn.For(starter).Tool(name); ready {
			tools = append(tools, t)
		} else {
			leftOut[name] = fault.NotSetUp
		}
	}
	if len(a.Skills) > 0 {
		if t, found := b.Skills.Tool(a.Skills); found {
			tools = append(tools, t)
		}
	}
	if servers := a.ShownTo(starter).Servers; len(servers) > 0 {
		served, unavailable := b.Servers.Tools(ctx, access.House, servers)
		tools = append(tools, mcp.OnBehalfOf(starter.ID, served)...)
		for _, server := range unavailable {
			leftOut[server.Server] = server.Error.Code
		}
	}
	return slices.DeleteFunc(tools, func(t tool.Tool) bool { return a.Rules[t.Name] == agent.Never }), leftOut
}

// InFolder returns those of the workspace tools that an agent is not kept from.
func (b Box) InFolder(starter access.Account, a agent.Agent, folder string) []tool.Tool {
	return slices.DeleteFunc(files.Tools(folder, b.Finder), func(t tool.Tool) bool {
		return a.Rules[t.Name] == agent.Never || !starter.MayUseTool(t.Name)
	})
}

// Expand adds the skills that a message mentions.
func (b Box) Expand(message string) (expanded string, skills []string) {
	return b.Skills.Expand(message)
}
