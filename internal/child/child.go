// Package child starts programs for Parley. A child is found on the login
// shell's PATH, inherits no provider key, and ends with its own children at
// Close or when this process dies, even by a kill.
package child

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"parley/internal/provider"
)

// Marker names the variable that is 1 in every process that Parley started.
const Marker = "PARLEY_CHILD"

const (
	// inputGrace is the time to leave after the end of input, and stopGrace after being asked to.
	inputGrace = 500 * time.Millisecond
	stopGrace  = 2 * time.Second
)

// Command describes a program to start.
type Command struct {
	// Args are the program and its arguments. No shell reads them.
	Args []string
	Dir  string
	// Env holds NAME=VALUE entries that add to the inherited ones, or replace them.
	Env []string
	// Piped gives the Process its Stdin and Stdout.
	Piped  bool
	Stderr io.Writer
}

// Process is a started program. It is safe for concurrent use.
type Process struct {
	// Stdin and Stdout are nil unless the Command was Piped. Stdout can be read to its end until Close.
	Stdin  io.WriteCloser
	Stdout io.ReadCloser

	family *family
	done   chan struct{}
	exit   error
	close  sync.Once
}

// Start starts a program. The caller must Close a Piped one even once it has ended.
func Start(c Command) (*Process, error) {
	if len(c.Args) == 0 || c.Args[0] == "" {
		return nil, errors.New("no program was named")
	}
	path := searchPath(c.Env)
	program, err := find(c.Args[0], c.Dir, path)
	if err != nil {
		return nil, err
	}
	command := exec.Command(program, c.Args[1:]...)
	command.Dir = c.Dir
	// Of two values for one name, the later wins.
	command.Env = append(append(inherited(command.Environ()), c.Env...), "PATH="+path, Marker+"=1")
	command.Stderr, command.WaitDelay = c.Stderr, time.Second

	p := &Process{done: make(chan struct{})}
	if c.Piped {
		// Wait would close a StdoutPipe before the last words are read.
		ours, theirs, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		defer theirs.Close()
		p.Stdout, command.Stdout = ours, theirs
		if p.Stdin, err = command.StdinPipe(); err != nil {
			_ = ours.Close()
			return nil, err
		}
	}
	if p.family, err = startFamily(command); err != nil {
		if c.Piped {
			_, _ = p.Stdin.Close(), p.Stdout.Close()
		}
		return nil, err
	}
	go func() {
		if err := command.Wait(); !errors.Is(err, exec.ErrWaitDelay) {
			p.exit = err
		}
		p.family.kill()
		close(p.done)
	}()
	return p, nil
}

func inherited(environ []string) []string {
	return append(provider.WithoutKeys(environ), Marker+"=1")
}

// Done is closed once the program has ended, its children have been killed, and Stderr is written.
func (p *Process) Done() <-chan struct{} { return p.done }

// Wait returns when Done, with nil for an exit status of 0.
func (p *Process) Wait() error {
	<-p.done
	return p.exit
}

// Close ends the program and its children, gently at first, and waits for it.
func (p *Process) Close() {
	p.close.Do(func() {
		if p.Stdin != nil {
			defer p.Stdout.Close()
			_ = p.Stdin.Close()
			if p.endsWithin(inputGrace) {
				return
			}
		}
		p.family.askToEnd()
		if !p.endsWithin(stopGrace) {
			p.family.kill()
			<-p.done
		}
	})
}

func (p *Process) endsWithin(limit time.Duration) bool {
	select {
	case <-p.done:
		return true
	case <-time.After(limit):
		return false
	}
}
