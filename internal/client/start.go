package client

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/creachadair/jrpc2"
	"github.com/gofrs/flock"

	"parley/internal/protocol"
	"parley/internal/provider"
)

var errStalled = errors.New("one is running but does not answer; end its process")

// startAndDial lets clients that arrive together take turns, so that only the first starts a runtime.
func startAndDial(options Options) (*jrpc2.Client, error) {
	if err := options.Paths.Create(); err != nil {
		return nil, err
	}
	turn := flock.New(options.Paths.Lock("start"), flock.SetPermissions(0o600))
	if err := turn.Lock(); err != nil {
		return nil, err
	}
	defer func() { _ = turn.Unlock() }()
	if rpc, err := dial(options.Paths); err == nil {
		return rpc, nil
	}
	if err := start(options, nil); err != nil {
		return nil, err
	}
	return dial(options.Paths)
}

func start(options Options, input io.Reader, args ...string) (err error) {
	program := options.Program
	if program == "" {
		if program, err = Beside("parley"); err != nil {
			return err
		}
	}
	cmd := Detached(program, append([]string{"runtime"}, args...)...)
	cmd.Stdin = input
	cmd.Dir = options.Paths.Data // rather than hold on to the caller's folder
	cmd.Env = append(provider.WithoutKeys(os.Environ()), options.Paths.Environ()...)
	output, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	var ready protocol.Ready
	if json.NewDecoder(output).Decode(&ready) != nil {
		return fmt.Errorf("it ended at once: %w", cmd.Wait())
	}
	go func() { _ = cmd.Wait() }()
	if ready.Error != nil {
		return ready.Error
	}
	return nil
}

// Beside returns the path of one of Parley's two programs, which are installed side by side.
func Beside(name string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if resolved, err := filepath.EvalSymlinks(self); err == nil {
		self = resolved
	}
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(filepath.Dir(self), name), nil
}

// Detached returns a command that outlives this process and its terminal.
func Detached(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.SysProcAttr = detached()
	return cmd
}

// OpenWindow starts the window, or has the open one come to the front.
func OpenWindow(args ...string) error {
	program, err := Beside("parley-desktop")
	if err != nil {
		return err
	}
	cmd := Detached(program, args...)
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }()
	return nil
}
