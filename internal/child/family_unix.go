//go:build !windows

package child

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// watch ends a process group when a pipe from this process closes. Unlike a
// parent-death signal, that reaches grandchildren and works on macOS.
const watch = `trap '' HUP INT TERM; read -r group || exit; read -r _
kill -s TERM -- "-$group" || exit; sleep 2; kill -s KILL -- "-$group"`

// family is a program's process group.
type family struct {
	watcher *exec.Cmd
	tether  io.WriteCloser

	mu sync.Mutex
	// group is 0 once killed, since the number may then be given out again.
	group int
}

func startFamily(command *exec.Cmd) (*family, error) {
	watcher := exec.Command("/bin/sh", "-c", watch)
	watcher.Env, watcher.Dir = []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}, "/"
	watcher.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	tether, err := watcher.StdinPipe()
	if err == nil {
		err = watcher.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("start the watcher: %w", err)
	}
	f := &family{watcher: watcher, tether: tether}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		f.dismissWatcher()
		return nil, err
	}
	f.group = command.Process.Pid
	fmt.Fprintln(tether, f.group)
	return f, nil
}

func (f *family) askToEnd() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.group != 0 {
		_ = syscall.Kill(-f.group, syscall.SIGTERM)
	}
}

func (f *family) kill() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.group != 0 {
		_ = syscall.Kill(-f.group, syscall.SIGKILL)
		f.group = 0
		f.dismissWatcher()
	}
}

func (f *family) dismissWatcher() {
	_ = f.watcher.Process.Kill()
	_ = f.watcher.Wait()
}
