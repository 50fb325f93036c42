//go:build !windows

package child

import (
	"crypto/rand"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"sync"
	"syscall"
)

// watch ends its own process group, the one that it is told of and the strays, when a pipe from this process
// closes. Unlike a parent-death signal, that reaches grandchildren and works on macOS.
const watch = `trap '' HUP INT QUIT TERM; read -r head && read -r _
end() { kill -s "$1" -- ${head:+"-$head"} $(strays "-$$" "-$head") 0; }
end TERM; sleep 2; end KILL`

// pass signals the given groups, so that they make no more strays, and then the strays.
const pass = `signal=$1; shift; kill "-$signal" "$@"; kill "-$signal" $(strays "$@"); exit 0`

// family is a program's process group. Its watcher makes that first, so the program is never without one.
type family struct {
	watcher *exec.Cmd
	tether  io.WriteCloser
	mark    string

	mu sync.Mutex
	// groups are the watcher's, and the one that the program would have if it made its own.
	// There are none once killed, since the numbers may then be given out again.
	groups []int
}

func startFamily(command *exec.Cmd) (*family, error) {
	f, err := startWatcher()
	if err != nil {
		return nil, fmt.Errorf("start the watcher: %w", err)
	} else if err := f.startMember(command); err != nil {
		f.kill()
		return nil, err
	}
	f.groups = append(f.groups, command.Process.Pid)
	fmt.Fprintln(f.tether, command.Process.Pid)
	return f, nil
}

func startWatcher() (*family, error) {
	mark := familyVariable + "=" + rand.Text()
	watcher := helper(watch, mark)
	watcher.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	tether, err := watcher.StdinPipe()
	if err == nil {
		err = watcher.Start()
	}
	if err != nil {
		return nil, err
	}
	return &family{watcher: watcher, tether: tether, mark: mark, groups: []int{watcher.Process.Pid}}, nil
}

func (f *family) startMember(command *exec.Cmd) error {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: f.watcher.Process.Pid}
	command.Env = append(command.Environ(), f.mark)
	return command.Start()
}

func (f *family) askToEnd() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.groups != nil {
		f.signal(syscall.SIGTERM)
	}
}

func (f *family) kill() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.groups != nil {
		f.signal(syscall.SIGKILL)
		f.groups = nil
		_ = f.watcher.Wait()
	}
}

// signal leaves the work to a shell, which finishes it even if this process dies once the watcher has.
func (f *family) signal(signal syscall.Signal) {
	args := []string{strconv.Itoa(int(signal))}
	for _, group := range f.groups {
		args = append(args, strconv.Itoa(-group))
	}
	if helper(pass, f.mark, args...).Run() == nil {
		return
	}
	// A family may have used up the processes that there can be.
	for _, group := range f.groups {
		_ = syscall.Kill(-group, signal)
	}
}
