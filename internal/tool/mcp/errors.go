package mcp

import (
	"fmt"
	"strings"

	"parley/internal/fault"
)

func badServer(format string, args ...any) error {
	detail := fmt.Sprintf(format, args...)
	return fault.New(fault.BadServer, "The MCP server cannot be used: %s. Correct that and try again.", detail).With("detail", detail)
}

func failed(name, detail string) *fault.Error {
	detail = strings.TrimRight(fmt.Sprintf("%.2000s", strings.Join(strings.Fields(detail), " ")), ".")
	return fault.New(fault.ServerFailed, "The MCP server %s failed: %s. See its settings and log in Settings → MCP servers.", name, detail).
		With("name", name).With("detail", detail)
}

func signInNeeded(name string) *fault.Error {
	return fault.New(fault.ServerSignIn, "The MCP server %s needs you to sign in. Do so in Settings → MCP servers, or with `parley mcp sign-in`.", name).
		With("name", name)
}
