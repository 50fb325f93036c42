package main

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
)

var networkTools = []requirement{{"command -v ip", "iproute2", "iproute", "iproute2", "iproute2"}}

// serversTask runs the MCP client against real servers, with a clean environment and only loopback.
func serversTask(ctx context.Context, _ []string) error {
	if runtime.GOOS != "linux" {
		return errors.New("the tests against real servers run on Linux only")
	}
	const pkg = "./internal/tool/mcp"
	tests, err := filepath.Abs(filepath.Join(cacheDir, "mcp.test"))
	err = errors.Join(err, require(ctx, networkTools), installFromNpm(ctx, filepath.Join(cacheDir, "mcp-servers"),
		"@modelcontextprotocol/server-memory", "@modelcontextprotocol/server-everything"))
	if err != nil {
		return err
	}
	return run(
		command(ctx, "go", "test", "-c", "-tags", "realservers", "-o", tests, pkg),
		inDir(pkg, offline(ctx, "sh", "-c", `ip link set lo up && exec env -i PATH="$PATH" "$0" -test.v -test.run Real`, tests)),
	)
}
