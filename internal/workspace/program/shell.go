package program

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"time"

	"parley/internal/child"
)

// lastWords is how long to read on from a daemon that has left the group and kept the pipe.
const lastWords = time.Second

// Shell runs a line in the user's shell, with no input, and returns its exit status.
// What the line started is killed when it ends, and at once when ctx does.
func Shell(ctx context.Context, folder, line string, output io.Writer) (status int, err error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	// Given any other writer, a child's end would wait for its own children to stop writing.
	ours, theirs, err := os.Pipe()
	if err != nil {
		return 0, err
	}
	defer relay(ours, output)()
	defer theirs.Close()
	process, err := child.Start(child.Command{
		Args: shellArgs(line), Dir: folder, Stderr: theirs,
		Env: []string{"PAGER=cat", "GIT_PAGER=cat", "GIT_TERMINAL_PROMPT=0", "GIT_EDITOR=false", "NO_COLOR=1", "TERM=dumb"},
	})
	if err != nil {
		return 0, err
	}
	select {
	case <-process.Done():
	case <-ctx.Done():
		process.Close()
		return 0, ctx.Err()
	}
	err = process.Wait()
	if exit, exited := errors.AsType[*exec.ExitError](err); exited {
		return exit.ExitCode(), nil
	}
	return 0, err
}

// relay copies from a pipe. After finish, nothing more is written.
func relay(pipe *os.File, output io.Writer) (finish func()) {
	copied := make(chan struct{})
	go func() {
		defer close(copied)
		_, _ = io.Copy(output, pipe)
	}()
	return func() {
		defer pipe.Close()
		defer time.AfterFunc(lastWords, func() { _ = pipe.Close() }).Stop()
		<-copied
	}
}
