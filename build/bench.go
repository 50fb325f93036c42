package main

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
)

const (
	openCodeVersion = "1.18.33"
	benchDir        = cacheDir + "/bench"
	benchViewDir    = viewDir + "/bench"
)

var fileBaselines = []requirement{
	{"command -v vips", "libvips-tools", "vips-tools vips-heif", "libvips libheif", "vips-tools"},
	{"command -v rg", "ripgrep", "ripgrep", "ripgrep", "ripgrep"},
	{"command -v pdftotext", "poppler-utils", "poppler-utils", "poppler", "poppler-tools"},
}

// benchTask prepares both sides, then measures them in a network namespace that has only loopback.
func benchTask(ctx context.Context, args []string) error {
	if runtime.GOOS != "linux" {
		return errors.New("the benchmarks run on Linux only")
	}
	if err := require(ctx, windowLibraries, virtualDesktop, testTerminal, testBrowser, fileBaselines); err != nil {
		return err
	}
	if err := buildPrograms(ctx); err != nil {
		return err
	}
	openCode, err := installOpenCode(ctx)
	if err != nil {
		return err
	}
	if err := errors.Join(installPackages(ctx, viewDir), installPackages(ctx, benchViewDir)); err != nil {
		return err
	}
	announce("Building the baselines")
	if err := run(
		npmRun(ctx, benchViewDir, "build"),
		goBuildWindow(ctx, "./build/bench/emptywindow", executable(benchDir, "emptywindow"), ""),
		goBuildWindow(ctx, "./build/bench/barewindow", executable(benchDir, "barewindow"), ""),
		goBuildWindow(ctx, fileSource, executable(benchDir, "filesource"), ""),
		goBuild(ctx, "./build/bench", executable(benchDir, "bench"), ""),
	); err != nil {
		return err
	}
	// The seeded database is kept for as long as its schema and its seeder stay the same.
	seed, err := fingerprint(nil, "internal/store/migrations", "internal/search/file.go", "build/bench/history.go", "build/bench/prose.go")
	if err != nil {
		return err
	}
	return run(offline(ctx, append([]string{
		executable(benchDir, "bench"), "-parley", binDir, "-windows", benchDir, "-opencode", openCode,
		"-pages", benchViewDir + "/dist", "-database", filepath.Join(benchDir, "history-"+seed+".db"),
	}, args...)...))
}

// installOpenCode includes the plugin package, which OpenCode would otherwise try to fetch while it is measured.
func installOpenCode(ctx context.Context) (string, error) {
	dir := filepath.Join(cacheDir, "opencode-"+openCodeVersion)
	return dir, installFromNpm(ctx, dir, "opencode-ai@"+openCodeVersion, "@opencode-ai/plugin@"+openCodeVersion)
}
