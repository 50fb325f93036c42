package chat

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"parley/internal/engine"
	"parley/internal/timeline"
	"parley/internal/tool"
)

const (
	// maxUnknownRounds is the round with an unknown tool that ends the reply.
	maxUnknownRounds = 2
	maxListedTools   = 30
)

func noSuchTool(name string, offered []tool.Spec) string {
	if len(offered) == 0 {
		return fmt.Sprintf("There is no tool named %q. You have no tools.", name)
	}
	var names []string
	for _, spec := range offered {
		names = append(names, spec.Name)
	}
	return fmt.Sprintf("There is no tool named %q. Your tools are: %s.", name, strings.Join(names, ", "))
}

// unknownRounds counts the rounds that called a tool that is not there.
func unknownRounds(items []timeline.Item) int {
	rounds := map[int]bool{}
	for _, item := range items {
		if item.Is(timeline.CallMissing) {
			rounds[item.Round] = true
		}
	}
	return len(rounds)
}

// unknownToolsNotice tells those who can edit the agent what its tools are called, and others only what happened.
func unknownToolsNotice(items []timeline.Item, set toolset, editor bool) timeline.Item {
	unknown := toolNames(items, func(call timeline.Call) bool { return call.State == timeline.CallMissing })
	values := map[string]string{"names": listOf(unknown)}
	if !editor {
		return engine.Notice(timeline.UnknownTools, values)
	}
	var near, listed []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(unknown))) {
		alike := slices.DeleteFunc(slices.Clone(set.tools), func(t tool.Tool) bool { return !set.isNear(name, t.Name) })
		if len(alike) == 1 {
			near = append(near, name+" → "+alike[0].Name)
		}
	}
	for i, t := range set.tools {
		switch {
		case tool.IsWorkflow(t.Name):
			listed = append(listed, t.Title+": "+t.Name)
		case t.Name == tool.LoadSkill || i >= len(set.tools)-set.situational: // not on the Tools tab
		case t.Server == "":
			listed = append(listed, t.Name)
		case t.Title == t.Name:
			listed = append(listed, fmt.Sprintf("%s (%s)", t.Name, t.Server))
		default:
			listed = append(listed, fmt.Sprintf("%s (%s): %s", strings.Join(strings.Fields(t.Title), " "), t.Server, t.Name))
		}
	}
	values["near"], values["tools"] = strings.Join(near, "\n"), strings.Join(listed[:min(len(listed), maxListedTools)], "\n")
	values["more"] = strconv.Itoa(max(0, len(listed)-maxListedTools))
	return engine.Notice(timeline.UnknownToolsForEditor, values)
}

// isNear reports whether an unknown name may be an old one of a tool. A workflow's must have the same tool code, and no holder of which the agent still has a tool.
func (s toolset) isNear(unknown, name string) bool {
	if !tool.IsWorkflow(name) {
		return skeleton(name) == skeleton(unknown)
	}
	oldHolder, oldCode := tool.WorkflowCodes(unknown)
	_, code := tool.WorkflowCodes(name)
	return code == oldCode && !slices.ContainsFunc(s.tools, func(t tool.Tool) bool {
		holder, _ := tool.WorkflowCodes(t.Name)
		return tool.IsWorkflow(t.Name) && holder == oldHolder
	})
}

// skeleton keeps a name's English letters and digits, without case.
func skeleton(name string) string {
	return strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(name))
}
