//go:build linux

package main

import (
	"errors"
	"path/filepath"
	"strings"

	"parley/internal/version"
	"parley/internal/windowtest"
)

// adoptVersion lets benchmarks be clients of the measured runtime, which talks to its own version only.
func adoptVersion(programs string) error {
	program, err := filepath.Abs(filepath.Join(programs, "parley"))
	sandbox, sandboxErr := windowtest.NewSandbox()
	if err := errors.Join(err, sandboxErr); err != nil {
		return err
	}
	printed, err := sandbox.Output(program, "--version")
	version.Version = strings.TrimSpace(strings.TrimPrefix(printed, "parley version "))
	return errors.Join(err, sandbox.Close())
}
