//go:build !windows

package child

import (
	"bytes"
	"cmp"
	"context"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const (
	shellPatience = 5 * time.Second
	// printPath goes through sh, so that it reads the same in fish and csh. The
	// markers set the answer apart from what start-up files print.
	printPath          = `/bin/sh -c 'printf "<parley-%s>%s</parley-path>" path "$PATH"'`
	pathStart, pathEnd = "<parley-path>", "</parley-path>"
)

// loginPath returns the PATH that the user has in a terminal, or "".
func loginPath() string {
	ctx, cancel := context.WithTimeout(context.Background(), shellPatience)
	defer cancel()
	shell := cmp.Or(os.Getenv("SHELL"), "/bin/sh")
	// Version managers such as nvm install themselves for interactive shells only.
	flags := []string{"-l", "-i", "-c", printPath}
	if strings.HasSuffix(filepath.Base(shell), "csh") {
		flags = flags[1:] // It takes -l only by itself.
	}
	var output bytes.Buffer
	command := exec.CommandContext(ctx, shell, flags...)
	command.Env, command.Stdout, command.WaitDelay = inherited(os.Environ()), &output, 100*time.Millisecond
	// In a session of its own it cannot take over the terminal.
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	err := command.Run()
	_, rest, _ := strings.Cut(output.String(), pathStart)
	path, _, found := strings.Cut(rest, pathEnd)
	if !found {
		slog.Warn("the login shell did not tell its PATH", "shell", shell, "error", err)
		return ""
	}
	return path
}
