package main

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

const release = "0.1.0"

// windowTags make Wails build a real window, on the WebKitGTK that current distributions ship.
const windowTags = "desktop,production,webkit2_41"

// programTags keep the picture libraries from searching the system as every command starts.
const programTags = "nodynamic"

func runTask(ctx context.Context, args []string) error {
	if err := buildPrograms(ctx); err != nil {
		return err
	}
	return run(command(ctx, executable(binDir, "parley-desktop"), args...))
}

func binaryTask(ctx context.Context, _ []string) error { return buildPrograms(ctx) }

func buildPrograms(ctx context.Context) error {
	if err := require(ctx, windowLibraries); err != nil {
		return err
	}
	if err := buildView(ctx); err != nil {
		return err
	}
	version, err := sourceVersion()
	if err != nil {
		return err
	}
	announce("Building Parley %s", version)
	linkFlags := "-X parley/internal/version.Version=" + version
	return run(
		goBuild(ctx, "./app/parley", executable(binDir, "parley"), linkFlags, "-tags", programTags),
		goBuildWindow(ctx, "./app/parley-desktop", executable(binDir, "parley-desktop"), linkFlags),
	)
}

// sourceVersion differs whenever the programs do, so that a new client never talks to an old runtime.
func sourceVersion() (string, error) {
	isTest := func(path string) bool { return strings.HasSuffix(path, "_test.go") }
	sum, err := fingerprint(isTest, "go.mod", "go.sum", "app", "internal", "build/icon", viewDir+"/embed.go", viewDist)
	return release + "+" + sum, err
}

// goBuild builds a stripped program that is free of cgo.
func goBuild(ctx context.Context, pkg, output, linkFlags string, flags ...string) *exec.Cmd {
	args := append([]string{"build", "-buildvcs=false", "-ldflags", "-s -w " + linkFlags, "-o", output}, flags...)
	return withEnv(command(ctx, "go", append(args, pkg)...), "CGO_ENABLED=0")
}

// goBuildWindow builds a stripped program that links the system's webview.
func goBuildWindow(ctx context.Context, pkg, output, linkFlags string) *exec.Cmd {
	if runtime.GOOS == "windows" {
		return goBuild(ctx, pkg, output, linkFlags+" -H windowsgui", "-tags", windowTags)
	}
	cmd := withEnv(goBuild(ctx, pkg, output, linkFlags, "-tags", windowTags), "CGO_ENABLED=1")
	if runtime.GOOS == "darwin" {
		return withEnv(cmd, "CGO_LDFLAGS="+os.Getenv("CGO_LDFLAGS")+" -framework UniformTypeIdentifiers")
	}
	return cmd
}
