// Package known finds and installs the coding agents that Parley knows of.
package known

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"parley/internal/agent"
	"parley/internal/child"
	"parley/internal/clip"
	"parley/internal/fault"
)

// Agent is a known coding agent.
type Agent struct {
	ID, Name string
	// Program is the agent as its users know it, and Command what speaks ACP for it, which may be an adapter.
	Program string
	Command []string
	// Package holds Command, at the version that is tested.
	Package string
	// Source is the id under which its history is imported, if it is.
	Source string
}

// All are the known agents.
var All = []Agent{
	{"claude", "Claude", "claude", []string{"claude-agent-acp"}, "@agentclientprotocol/claude-agent-acp@0.117.1", "claude-code"},
	{"codex", "Codex", "codex", []string{"codex-acp"}, "@agentclientprotocol/codex-acp@2.14.1", "codex"},
	{"gemini", "Gemini CLI", "gemini", []string{"gemini", "--acp"}, "@google/gemini-cli@0.61.0", "gemini-cli"},
	{"opencode", "OpenCode", "opencode", []string{"opencode", "acp"}, "opencode-ai@1.18.33", "opencode"},
	{"qwen", "Qwen Code", "qwen", []string{"qwen", "--acp"}, "@qwen-code/qwen-code@0.24.4", ""},
}

// Writer returns the id of the one whose history a source is, if any.
func Writer(source string) string {
	if at := slices.IndexFunc(All, func(k Agent) bool { return k.Source == source }); at >= 0 {
		return All[at].ID
	}
	return ""
}

// installed runs nothing. PARLEY_FIND_AGENTS=none keeps Parley from looking.
func installed(program string) bool {
	return os.Getenv("PARLEY_FIND_AGENTS") != "none" && child.OnPath(program)
}

// Present reports whether the user has the agent, with or without its adapter.
func (k Agent) Present() bool { return installed(k.Program) || k.Ready() }

// Ready reports whether its Command is on the user's PATH.
func (k Agent) Ready() bool { return installed(k.Command[0]) }

// Definition returns it as an agent that runs program, or with none the Command on the PATH.
func (k Agent) Definition(program string) agent.Agent {
	command := append([]string{}, k.Command...)
	if program != "" {
		command[0] = program
	}
	return agent.Agent{Name: k.Name, AllowChat: true, Coding: &agent.Coding{Command: command, Known: k.ID}}
}

// Install has the user's npm put the package in a folder of its own under dir, and returns its program.
func (k Agent) Install(ctx context.Context, dir string) (program string, err error) {
	prefix := filepath.Join(dir, k.ID)
	if err := os.MkdirAll(prefix, 0o700); err != nil {
		return "", fault.OfWrite(err)
	}
	var said strings.Builder
	npm, err := child.Start(child.Command{
		Args: []string{"npm", "install", "--prefix", prefix, "--no-audit", "--no-fund", "--loglevel=error", k.Package}, Dir: prefix, Stderr: &said,
	})
	if err == nil {
		defer context.AfterFunc(ctx, npm.Close)()
		err = npm.Wait()
	}
	if err != nil {
		detail := clip.Tail(strings.TrimSpace(said.String()+"\n"+err.Error()), 1500)
		return "", fault.New(fault.InstallFailed, "%s could not be installed. It needs npm and Node 22, and a connection: %s", k.Name, detail).
			With("name", k.Name).With("detail", detail)
	}
	return filepath.Join(prefix, "node_modules", ".bin", k.Command[0]), nil
}
