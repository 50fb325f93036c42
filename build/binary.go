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

// The two programs, which are named after their folders in app.
const (
	commandName = "parley"
	windowName  = "parley-desktop"
)

var bothPrograms = []string{commandName, windowName}

// platform is what a program is built for.
type platform struct{ os, arch string }

var here = platform{runtime.GOOS, runtime.GOARCH}

func (p platform) executable(name string) string {
	if p.os == "windows" {
		return name + ".exe"
	}
	return name
}

func runTask(ctx context.Context, args []string) error {
	if err := buildPrograms(ctx); err != nil {
		return err
	}
	return run(command(ctx, executable(binDir, windowName), args...))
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
	for _, name := range bothPrograms {
		if err := here.buildProgram(ctx, name, executable(binDir, name), version); err != nil {
			return err
		}
	}
	return nil
}

func (p platform) buildProgram(ctx context.Context, name, output, version string, flags ...string) error {
	pkg, linkFlags := "./app/"+name, "-X parley/internal/version.Version="+version
	if p.os == "windows" {
		resource, err := writeResource(ctx, name, p.arch, version)
		if err != nil {
			return err
		}
		defer os.Remove(resource)
	}
	if name == windowName {
		return run(p.goBuildWindow(ctx, pkg, output, linkFlags, flags...))
	}
	return run(p.aim(goBuild(ctx, pkg, output, linkFlags, append(flags, "-tags", programTags)...)))
}

// sourceVersion differs whenever the programs do, so that a new client never talks to an old runtime.
func sourceVersion() (string, error) {
	notSource := func(path string) bool { return strings.HasSuffix(path, "_test.go") || strings.HasSuffix(path, ".syso") }
	sum, err := fingerprint(notSource, "go.mod", "go.sum", "app", "internal", "build/icon", viewDir+"/embed.go", viewDist)
	return release + "+" + sum, err
}

func (p platform) aim(cmd *exec.Cmd) *exec.Cmd { return withEnv(cmd, "GOOS="+p.os, "GOARCH="+p.arch) }

// goBuild builds a stripped program that is free of cgo.
func goBuild(ctx context.Context, pkg, output, linkFlags string, flags ...string) *exec.Cmd {
	args := append([]string{"build", "-buildvcs=false", "-ldflags", "-s -w " + linkFlags, "-o", output}, flags...)
	return withEnv(command(ctx, "go", append(args, pkg)...), "CGO_ENABLED=0")
}

func goBuildWindow(ctx context.Context, pkg, output, linkFlags string) *exec.Cmd {
	return here.goBuildWindow(ctx, pkg, output, linkFlags)
}

// goBuildWindow builds a stripped program that links the system's webview.
func (p platform) goBuildWindow(ctx context.Context, pkg, output, linkFlags string, flags ...string) *exec.Cmd {
	flags = append(flags, "-tags", windowTags)
	if p.os == "windows" {
		return p.aim(goBuild(ctx, pkg, output, linkFlags+" -H windowsgui", flags...))
	}
	cmd := withEnv(p.aim(goBuild(ctx, pkg, output, linkFlags, flags...)), "CGO_ENABLED=1")
	if p.os == "darwin" {
		return withEnv(cmd, "CGO_LDFLAGS="+os.Getenv("CGO_LDFLAGS")+" -framework UniformTypeIdentifiers", "MACOSX_DEPLOYMENT_TARGET="+oldestMacOS)
	}
	return cmd
}
