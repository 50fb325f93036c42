package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"
)

type check struct {
	name string
	run  func(ctx context.Context) error
}

// checks are in order of cost, so that a slip shows early.
var checks = []check{
	{"vet", checkVet},
	{"generated", checkGenerated},
	{"lint", checkLint},
	{"view", checkView},
	{"go", checkGo},
	{"browser", checkBrowser},
	{"window", checkWindow},
}

// testTask goes on after a failure, so that one run shows everything that is wrong.
func testTask(ctx context.Context, names []string) error {
	var known []string
	for _, c := range checks {
		known = append(known, c.name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("there is no check %q; choose from %s", name, strings.Join(known, ", "))
		}
	}
	var failures []error
	for _, c := range checks {
		if len(names) > 0 && !slices.Contains(names, c.name) {
			continue
		}
		announce("Checking %s", c.name)
		started, outcome := time.Now(), "passed"
		if err := c.run(ctx); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			failures, outcome = append(failures, fmt.Errorf("%s: %w", c.name, err)), "FAILED"
		}
		announce("%s %s in %s", c.name, outcome, time.Since(started).Round(time.Second))
	}
	return errors.Join(failures...)
}

// checkVet needs no tags, C compiler or built view. It also compiles the window for the other systems.
func checkVet(ctx context.Context) error {
	return run(
		withEnv(command(ctx, "go", "vet", "./..."), "CGO_ENABLED=0"),
		withEnv(command(ctx, "go", "vet", "-tags", windowTags, "./app/parley-desktop", "./build"), "CGO_ENABLED=0", "GOOS=windows"),
		withEnv(command(ctx, "go", "vet", "./app/parley-desktop"), "CGO_ENABLED=0", "GOOS=darwin"),
	)
}

func checkLint(ctx context.Context) error {
	if err := require(ctx, windowLibraries); err != nil {
		return err
	}
	return errors.Join(
		linter.run(ctx, "run", "--build-tags", windowTags+",windowtest,packagetest,soak"),
		// Named, because actionlint finds the workflows itself only in a git repository.
		actionlint.run(ctx, ".github/workflows/ci.yml"),
	)
}

func checkView(ctx context.Context) error {
	if err := installPackages(ctx, viewDir); err != nil {
		return err
	}
	return errors.Join(
		run(npmRun(ctx, viewDir, "lint")),
		run(npmRun(ctx, viewDir, "types")),
		run(npmRun(ctx, viewDir, "test")),
	)
}

func checkGo(ctx context.Context) error {
	// The race detector needs the C compiler.
	if err := require(ctx, windowLibraries, testTerminal, testBrowser); err != nil {
		return err
	}
	return run(command(ctx, "go", "test", "-race", "./..."))
}

func checkBrowser(ctx context.Context) error {
	if err := require(ctx, windowLibraries, virtualDesktop, testBrowser); err != nil {
		return err
	}
	if err := installPackages(ctx, viewDir); err != nil {
		return err
	}
	if err := buildPrograms(ctx); err != nil {
		return err
	}
	return run(buildScriptedAgent(ctx), npmRun(ctx, viewDir, "e2e"))
}

func buildScriptedAgent(ctx context.Context) *exec.Cmd {
	return command(ctx, "go", "build", "-o", executable(cacheDir, "scripted-agent"), "./internal/engine/acp/acptest/cmd")
}

// fileSource is the program that files are dragged from.
const fileSource = "./internal/windowtest/filesource"

func checkWindow(ctx context.Context) error {
	if runtime.GOOS != "linux" {
		announce("The real-window tests run on Linux only")
		return nil
	}
	if err := require(ctx, windowLibraries, virtualDesktop); err != nil {
		return err
	}
	if err := buildPrograms(ctx); err != nil {
		return err
	}
	return run(
		buildScriptedAgent(ctx),
		goBuildWindow(ctx, fileSource, executable(cacheDir, "filesource"), ""),
		withEnv(command(ctx, "go", "test", "-count=1", "-tags", "windowtest", "./internal/windowtest"), "CGO_ENABLED=0"),
	)
}
