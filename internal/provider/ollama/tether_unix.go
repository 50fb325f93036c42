//go:build !windows

package ollama

import (
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// tether leaves a watcher in Ollama's process group, which ends the group when
// a pipe from this process closes. Unlike a parent-death signal, that works on macOS too.
const tether = `(read -r _ <&3; kill 0) >/dev/null 2>&1 & exec "$0" serve 3<&-`

// startTethered starts Ollama so that it ends at release, or with this process.
func startTethered(program string, environment []string, log io.Writer) (command *exec.Cmd, release func(), err error) {
	watched, held, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = watched.Close() }()
	command = exec.Command("/bin/sh", "-c", tether, program)
	command.Env, command.Stderr, command.WaitDelay = environment, log, time.Second
	command.ExtraFiles = []*os.File{watched}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	release = func() { _ = held.Close() }
	if err := command.Start(); err != nil {
		release()
		return nil, nil, err
	}
	return command, release, nil
}
