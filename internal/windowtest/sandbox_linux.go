package windowtest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"parley/internal/paths"
)

// Patience bounds every wait. It is long because only a failure ever uses it up.
const Patience = 60 * time.Second

// Sandbox is a scratch home folder, a clean environment, and the processes started in them.
type Sandbox struct {
	Home string
	env  []string
}

// NewSandbox returns an empty sandbox, which must be closed.
func NewSandbox() (*Sandbox, error) {
	// A daemon whose parent has gone then stays a descendant, to be counted and ended.
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return nil, fmt.Errorf("adopt orphans: %w", err)
	}
	home, err := os.MkdirTemp("", "parley-")
	if err != nil {
		return nil, err
	}
	s := &Sandbox{Home: home}
	noBus := "unix:path=" + filepath.Join(home, "no-bus")
	s.Setenv("HOME="+home, "PATH=/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8", "NO_AT_BRIDGE=1",
		"DBUS_SESSION_BUS_ADDRESS="+noBus, "DBUS_SYSTEM_BUS_ADDRESS="+noBus, "PARLEY_LOCAL_SERVERS=none", "PARLEY_FIND_AGENTS=none")
	for variable, folder := range map[string]string{
		"XDG_DATA_HOME": "data", "XDG_CONFIG_HOME": "config", "XDG_STATE_HOME": "state",
		"XDG_CACHE_HOME": "cache", "XDG_RUNTIME_DIR": "run", "TMPDIR": "tmp", "PWD": "work",
	} {
		s.Setenv(variable + "=" + filepath.Join(home, folder))
		err = errors.Join(err, os.Mkdir(filepath.Join(home, folder), 0o700))
	}
	return s, err
}

// Setenv gives NAME=VALUE pairs to the programs started from now on.
func (s *Sandbox) Setenv(variables ...string) { s.env = append(s.env, variables...) }

// WorkDir is the empty folder that programs start in.
func (s *Sandbox) WorkDir() string { return filepath.Join(s.Home, "work") }

// Paths are Parley's folders in the sandbox.
func (s *Sandbox) Paths() paths.Paths {
	in := func(folder string) string { return filepath.Join(s.Home, folder, "parley") }
	return paths.Paths{Data: in("data"), Config: in("config"), State: in("state")}
}

// Command returns a program that will run in the sandbox, and die with this process.
func (s *Sandbox) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Dir = slices.Clone(s.env), s.WorkDir()
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	cmd.WaitDelay = time.Second
	return cmd
}

// Output runs a program to its end and returns what it printed.
func (s *Sandbox) Output(program string, args ...string) (string, error) {
	var output, complaints strings.Builder
	cmd := s.Command(program, args...)
	cmd.Stdout, cmd.Stderr = &output, &complaints
	if err := cmd.Start(); err != nil {
		return "", err
	}
	defer time.AfterFunc(Patience, func() { _ = cmd.Process.Kill() }).Stop()
	if err := cmd.Wait(); err != nil {
		return output.String(), fmt.Errorf("%s: %w: %s", cmd, err, &complaints)
	}
	return output.String(), nil
}

// Start runs one of the sandbox's commands in the background, printing to the Log.
func (s *Sandbox) Start(cmd *exec.Cmd) (*Job, error) {
	log, err := os.OpenFile(s.logPath(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	job := &Job{cmd: cmd, ended: make(chan struct{})}
	go func() {
		job.err = cmd.Wait()
		close(job.ended)
	}()
	return job, nil
}

// Log is what the background programs have printed.
func (s *Sandbox) Log() string {
	log, _ := os.ReadFile(s.logPath())
	return string(log)
}

func (s *Sandbox) logPath() string { return filepath.Join(s.Home, "output.log") }

// Processes are this process's living descendants that run in the sandbox.
func (s *Sandbox) Processes() []Process {
	return slices.DeleteFunc(descendants(), func(p Process) bool { return !p.hasVariable("HOME=" + s.Home) })
}

// KillAll ends every process in the sandbox.
func (s *Sandbox) KillAll() error {
	return Eventually("the sandbox's processes to end", func() bool {
		living := s.Processes()
		for _, p := range living {
			p.Kill()
		}
		return len(living) == 0
	})
}

// Close ends the sandbox's processes and removes its files.
func (s *Sandbox) Close() error { return errors.Join(s.KillAll(), os.RemoveAll(s.Home)) }

// Job is a program running in the background.
type Job struct {
	cmd   *exec.Cmd
	ended chan struct{}
	err   error
}

// Process is the job's own process, without its children.
func (j *Job) Process() Process { return Process(j.cmd.Process.Pid) }

// Ended is closed once the program has ended.
func (j *Job) Ended() <-chan struct{} { return j.ended }

// Wait returns nil once the program has ended with status 0.
func (j *Job) Wait() error {
	select {
	case <-j.ended:
		return j.err
	case <-time.After(Patience):
		return fmt.Errorf("%s is still running", j.cmd)
	}
}

// Kill ends the program with no chance to tidy up.
func (j *Job) Kill() {
	_ = j.cmd.Process.Kill()
	<-j.ended
}

// Eventually polls until the condition holds, or Patience runs out.
func Eventually(what string, condition func() bool) error {
	for deadline := time.Now().Add(Patience); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return fmt.Errorf("gave up waiting for %s", what)
		}
	}
	return nil
}
