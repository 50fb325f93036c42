// Package toolbox gathers an agent's tools from wherever they are.
package toolbox

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/tool/browser"
	"parley/internal/tool/builtin"
	"parley/internal/tool/computer"
	"parley/internal/tool/files"
	"parley/internal/tool/mcp"
	"parley/internal/tool/skill"
	"parley/internal/workspace/finder"
)

// Box is every source of tools.
type Box struct {
	BuiltIn  builtin.Kit
	Servers  *mcp.Pool
	Skills   skill.Library
	Finder   *finder.Finder
	Browser  *browser.Kit
	Computer *computer.Kit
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
		if !wanted || !starter.MayUseTool(name) || a.Rules[name] == agent.Never {
			continue
		}
		if found, missing := b.Chosen(starter, name); missing == "" {
			tools = append(tools, found...)
		} else {
			leftOut[name] = missing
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

// Chosen returns the tools that one of tool.Choices stands for, or why they do not work here.
func (b Box) Chosen(starter access.Account, name string) ([]tool.Tool, fault.Code) {
	switch name {
	case tool.Browser:
		return b.Browser.Tools(starter)
	case tool.Computer:
		return b.Computer.Tools(starter)
	}
	t, ready := b.BuiltIn.For(starter).Tool(name)
	if !ready {
		return nil, fault.NotSetUp
	}
	return []tool.Tool{t}, ""
}

// InFolder returns those of the workspace tools that an agent is not kept from.
func (b Box) InFolder(starter access.Account, a agent.Agent, folder string) []tool.Tool {
	tools := files.Tools(folder, b.Finder)
	for i := 0; i < len(tools) && !starter.MayUseTool(tool.RunCommand); i++ {
		tools[i].Foresee = unguardedOnly(tools[i].Foresee)
	}
	return slices.DeleteFunc(tools, func(t tool.Tool) bool {
		return a.Rules[t.Name] == agent.Never || !starter.MayUseTool(t.Name)
	})
}

type foresee = func(context.Context, json.RawMessage) (timeline.Effect, error)

// unguardedOnly refuses a write under .git, where git finds commands to run.
func unguardedOnly(next foresee) foresee {
	return func(ctx context.Context, arguments json.RawMessage) (timeline.Effect, error) {
		effect, err := next(ctx, arguments)
		if err == nil && effect.Guarded {
			err = errors.New("only someone who may run commands can change files under .git")
		}
		return effect, err
	}
}

// Expand adds the skills that a message mentions.
func (b Box) Expand(message string) (expanded string, skills []string) {
	return b.Skills.Expand(message)
}
