//go:build !windows

package program

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
)

// ShellName is the user's shell if that reads a line as sh does, which is how lines are approved.
func ShellName() string {
	for _, shell := range []string{os.Getenv("SHELL"), "bash"} {
		if path, err := Find(shell); err == nil && slices.Contains([]string{"sh", "bash", "zsh", "dash", "ksh"}, filepath.Base(path)) {
			return path
		}
	}
	return "/bin/sh"
}

// shellArgs puts an sh in front, which joins both outputs in order. The line cannot
// make it ignore a request to end, and its end takes the whole group along.
func shellArgs(line string) []string {
	return []string{"/bin/sh", "-c", `"$0" -c -- "$1" >&2; exit $?`, ShellName(), line}
}

func detach(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	// Asked to end, git removes its locks.
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGTERM) }
}

// ShowConsole lets a program from Command open a console, where that is needed.
func ShowConsole(*exec.Cmd) {}
