package main

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"strings"
)

// agentsTask runs real coding agents against a scripted model, with a clean environment and only loopback.
// Their system-wide settings are hidden, since those could hold this machine's own accounts or hooks.
func agentsTask(ctx context.Context, names []string) error {
	if runtime.GOOS != "linux" {
		return errors.New("the tests against real agents run on Linux only")
	}
	const isolated = `ip link set lo up && for dir in /etc/claude-code /etc/codex /etc/gemini-cli /etc/qwen-code /etc/opencode; do
		[ ! -d $dir ] || mount -t tmpfs none $dir || exit; done && exec env -i PATH=/usr/bin:/bin "$0" -test.v "$@"`
	platform := "linux-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	installed, err := filepath.Abs(filepath.Join(cacheDir, "agents"))
	err = errors.Join(err, require(ctx, networkTools), installFromNpm(ctx, installed,
		"node-"+platform+"@22", "opencode-"+platform+"@"+openCodeVersion, "@google/gemini-cli@0.61.0", "@qwen-code/qwen-code@0.24.4",
		"@agentclientprotocol/codex-acp@2.14.1", "@agentclientprotocol/claude-agent-acp@0.117.1"))
	// These only write histories to import, and need a later Node.
	writers := filepath.Join(filepath.Dir(installed), "writers")
	err = errors.Join(err, installFromNpm(ctx, writers, "node-"+platform+"@24", "@moonshot-ai/kimi-code@2.12.0",
		"@tencent-ai/codebuddy-code@2.192.0", "@earendil-works/pi-coding-agent@1.12.0", "cline@3.0.76", "@xai-official/grok@1.0.41"))
	if err != nil {
		return err
	}
	tests := filepath.Join(installed, "agents.test")
	return run(
		command(ctx, "go", "test", "-c", "-tags", "realagents", "-o", tests, "./internal/engine/acp/realagents"),
		offline(ctx, "--mount", "sh", "-c", isolated, tests, "-modules", filepath.Join(installed, "node_modules"),
			"-writers", filepath.Join(writers, "node_modules"), "-test.run", "/("+strings.Join(names, "|")+")"),
	)
}
