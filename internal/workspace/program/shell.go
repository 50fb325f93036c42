package program

import (
	"context"
	"errors"
	"io"
	"os/exec"

	"parley/internal/child"
)

// Shell runs a line in the user's shell, with no input, and returns its exit status.
// What the line started is killed when it ends, and at once when ctx does.
func Shell(ctx context.Context, folder, line string, output io.Writer) (status int, err error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	process, err := child.Start(child.Command{
		Args: shellArgs(line), Dir: folder, Stderr: output,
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
