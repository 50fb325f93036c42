package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// command returns a program that writes to the terminal, and is asked to end when ctx does.
func command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if runtime.GOOS != "windows" {
		cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	}
	cmd.WaitDelay = 5 * time.Second
	return cmd
}

// offline returns a program that has a network namespace of its own, on Linux.
func offline(ctx context.Context, args ...string) *exec.Cmd {
	isolate := []string{"--net"}
	if os.Geteuid() != 0 {
		isolate = append(isolate, "--map-root-user")
	}
	return command(ctx, "unshare", append(isolate, args...)...)
}

// installFromNpm puts outside programs into a folder, once, and runs none of their scripts.
func installFromNpm(ctx context.Context, dir string, packages ...string) error {
	if exists(filepath.Join(dir, "node_modules", ".package-lock.json")) {
		return nil
	}
	announce("Installing %s", strings.Join(packages, ", "))
	args := []string{"install", "--prefix", dir, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"}
	return run(command(ctx, "npm", append(args, packages...)...))
}

// outputOf runs a program and returns what it printed.
func outputOf(cmd *exec.Cmd) (string, error) {
	var output strings.Builder
	cmd.Stdout = &output
	err := run(cmd)
	return output.String(), err
}

func withEnv(cmd *exec.Cmd, variables ...string) *exec.Cmd {
	cmd.Env = append(cmd.Environ(), variables...)
	return cmd
}

func inDir(dir string, cmd *exec.Cmd) *exec.Cmd {
	cmd.Dir = dir
	return cmd
}

// run runs the commands in order, up to the first that fails.
func run(commands ...*exec.Cmd) error {
	for _, cmd := range commands {
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("%s: %w", strings.Join(cmd.Args, " "), err)
		}
	}
	return nil
}

func announce(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "==> "+format+"\n", args...)
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func executable(dir, name string) string { return filepath.Join(dir, here.executable(name)) }

// goTool is a pinned program that stays out of go.mod, so that its
// dependencies never move Parley's own.
type goTool struct{ name, pkg, version string }

var (
	linter     = goTool{"golangci-lint", "github.com/golangci/golangci-lint/v2/cmd/golangci-lint", "v2.15.0"}
	sqlc       = goTool{"sqlc", "github.com/sqlc-dev/sqlc/cmd/sqlc", "v1.31.1"}
	actionlint = goTool{"actionlint", "github.com/rhysd/actionlint/cmd/actionlint", "v1.7.12"}
	nfpm       = goTool{"nfpm", "github.com/goreleaser/nfpm/v2/cmd/nfpm", "v2.48.0"}
	winres     = goTool{"go-winres", "github.com/tc-hib/go-winres", "v0.3.3"}
)

// run installs the tool into the cache folder on first use.
func (t goTool) run(ctx context.Context, args ...string) error {
	dir, err := filepath.Abs(filepath.Join(cacheDir, t.name+"-"+t.version))
	if err != nil {
		return err
	}
	program := executable(dir, t.name)
	if !exists(program) {
		announce("Installing %s %s", t.name, t.version)
		install := command(ctx, "go", "install", t.pkg+"@"+t.version)
		if err := run(withEnv(install, "GOBIN="+dir, "CGO_ENABLED=0")); err != nil {
			return err
		}
	}
	return run(command(ctx, program, args...))
}
