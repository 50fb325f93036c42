package tool

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
)

const (
	maxToolName = 64
	// maxStem leaves room for a tool's hash and the start of its name.
	maxStem    = 40
	hashLength = len("_01234567")
)

var (
	// plainStem has no "__" in it and no "_" at its end, so that no prefix starts another.
	plainStem = regexp.MustCompile(`^(_?[A-Za-z]|_[0-9-])(_?[A-Za-z0-9-])*$`)
	plainTool = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)
	unusable  = regexp.MustCompile(`[^A-Za-z0-9-]+`)
)

// ServerPrefix returns what the names of all of a server's tools start with, and no other tool's.
func ServerPrefix(serverName string) string {
	if len(serverName) <= maxStem && plainStem.MatchString(serverName) {
		return serverName + "__"
	}
	stem := cmp.Or(clean(serverName), "mcp")
	if !plainStem.MatchString(stem) {
		stem = "mcp_" + stem
	}
	return hashed(stem, serverName, 24) + "__"
}

// IsServed reports whether a name is that of an MCP server's tool.
func IsServed(toolName string) bool { return strings.Contains(toolName, "__") }

// IsServedBy reports whether it is one server's.
func IsServedBy(toolName, serverName string) bool {
	return strings.HasPrefix(toolName, ServerPrefix(serverName))
}

// ServedNames returns, by a tool's own name, the name that a model calls it by.
func ServedNames(serverName string, own []string) map[string]string {
	prefix := ServerPrefix(serverName)
	room := maxToolName - len(prefix)
	names, taken := map[string]string{}, map[string]bool{}
	for _, name := range own {
		if len(name) <= room && plainTool.MatchString(name) {
			names[name], taken[prefix+name] = prefix+name, true
		}
	}
	for _, name := range own {
		for seed := name; names[name] == ""; seed += "\x00" {
			if candidate := prefix + hashed(cmp.Or(clean(name), "tool"), seed, room); !taken[candidate] {
				names[name], taken[candidate] = candidate, true
			}
		}
	}
	return names
}

func clean(name string) string { return strings.Trim(unusable.ReplaceAllString(name, "_"), "_") }

// hashed returns stem and a hash of seed, in at most room bytes.
func hashed(stem, seed string, room int) string {
	sum := sha256.Sum256([]byte(seed))
	return fmt.Sprintf("%s_%x", strings.TrimRight(stem[:min(len(stem), room-hashLength)], "_"), sum[:4])
}

// WorkflowName is what a model calls a workflow, from the code of its project or owner and its tool code.
func WorkflowName(holderCode, toolCode string) string { return holderCode + "-" + toolCode }

// IsWorkflow reports whether a name is that of a workflow's tool.
func IsWorkflow(toolName string) bool { return strings.Contains(toolName, "-") && !IsServed(toolName) }

// WorkflowCodes is the reverse of WorkflowName. A bare tool code, with or without "workflow__" before it, has no holder.
func WorkflowCodes(toolName string) (holderCode, toolCode string) {
	toolName = strings.TrimPrefix(toolName, "workflow__")
	if holderCode, toolCode, found := strings.Cut(strings.Replace(toolName, "__", "-", 1), "-"); found {
		return holderCode, toolCode
	}
	return "", toolName
}
