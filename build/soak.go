package main

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
)

// soakTask runs the slow tests of kills, failing disks, stalls and leaks, with a clean environment, only loopback and
// mounts of their own. Its arguments are the tests' flags.
func soakTask(ctx context.Context, flags []string) error {
	if runtime.GOOS != "linux" {
		return errors.New("the soak tests run on Linux only")
	}
	if err := require(ctx, windowLibraries, virtualDesktop, networkTools); err != nil {
		return err
	} else if err := buildPrograms(ctx); err != nil {
		return err
	}
	const isolated = `ip link set lo up && exec env -i PATH=/usr/local/bin:/usr/bin:/bin "$0" -test.v "$@"`
	tests := filepath.Join(cacheDir, "soak.test")
	return run(
		withEnv(command(ctx, "go", "test", "-c", "-tags", "soak", "-o", tests, "./internal/soaktest"), "CGO_ENABLED=0"),
		offline(ctx, append([]string{"--mount", "sh", "-c", isolated, tests, "-programs", binDir}, flags...)...),
	)
}
