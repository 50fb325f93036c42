package main

import (
	"context"
	"errors"
	"runtime"
)

// limitsTask gives the real program input far past each limit, and prints the memory and CPU time that each took.
func limitsTask(ctx context.Context, _ []string) error {
	if runtime.GOOS != "linux" {
		return errors.New("the tests of limits run on Linux only")
	}
	return run(command(ctx, "go", "test", "-tags", "limits", "-count=1", "-v", "-run", "PastALimit|SlowLimits", "./app/parley"))
}
