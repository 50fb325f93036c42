// Package git runs the user's git.
package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"parley/internal/child"
	"parley/internal/fault"
	"parley/internal/workspace/program"
)

// redirecting are the variables that would point git elsewhere, as when Parley was started from a hook.
var redirecting = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES",
	"GIT_NAMESPACE", "GIT_PREFIX", "GIT_CONFIG", "GIT_CONFIG_PARAMETERS", "GIT_QUARANTINE_PATH", "GIT_DIFF_OPTS",
	"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
}

// Runner runs git in Folder, with Env added.
type Runner struct {
	Folder string
	Env    []string
}

// In returns a Runner with the user's own configuration.
func In(folder string) Runner { return Runner{Folder: folder} }

// Pipe runs a command. If git fails, the error is a fault.GitFailed with the end of what it said.
func (r Runner) Pipe(ctx context.Context, input io.Reader, output io.Writer, args ...string) error {
	if err := CheckFolder(r.Folder); err != nil {
		return err
	}
	command, err := program.Command(ctx, r.Folder, append([]string{"git"}, args...)...)
	if err != nil {
		return fault.New(fault.GitMissing, "Git is not installed. Install it from git-scm.com, then try again.").Because(err)
	}
	command.Env = slices.DeleteFunc(command.Env, func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(redirecting, name)
	})
	command.Env = slices.Concat(command.Env, []string{child.Marker + "=1", "GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0"}, r.Env)
	said := program.Tail{Size: 2000}
	command.Stdin, command.Stdout, command.Stderr, command.WaitDelay = input, output, &said, 2*time.Second
	if output == nil {
		command.Stdout = &said
	}
	switch err := command.Run(); {
	case err == nil, output == nil && errors.Is(err, exec.ErrWaitDelay): // A hook may leave something running.
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case fault.SaysFull(said.String()):
		return fault.FullDisk(err)
	default:
		return Failed(cmp.Or(said.String(), err.Error())).Because(err)
	}
}

// Do runs a command whose output matters only if it fails.
func (r Runner) Do(ctx context.Context, args ...string) error { return r.Pipe(ctx, nil, nil, args...) }

// Text returns a command's output without its last line break, even if it fails.
func (r Runner) Text(ctx context.Context, args ...string) (string, error) {
	var output strings.Builder
	err := r.Pipe(ctx, nil, &output, args...)
	return strings.TrimSuffix(output.String(), "\n"), err
}

// List returns the entries that a command prints with -z, even if it fails.
func (r Runner) List(ctx context.Context, input io.Reader, args ...string) ([]string, error) {
	var output bytes.Buffer
	err := r.Pipe(ctx, input, &output, args...)
	entries := strings.Split(output.String(), "\x00")
	return entries[:len(entries)-1], err
}

// Input is a list for a command that reads one with -z.
func Input(entries []string) io.Reader {
	return strings.NewReader(strings.Join(entries, "\x00") + "\x00")
}

// Literal is the pathspec that means a path and nothing else.
func Literal(path string) string { return ":(literal)" + path }

// Exited reports whether err is that of a git that ended with the status.
func Exited(err error, status int) bool {
	exit, exited := errors.AsType[*exec.ExitError](err)
	return exited && exit.ExitCode() == status
}

// Failed is the fault for something that git would not do.
func Failed(detail string) *fault.Error {
	return fault.New(fault.GitFailed, "Git could not do that: %s\nMend that, then try again.", detail).With("detail", detail)
}

// CheckFolder returns a fault.FolderMissing unless the folder exists.
func CheckFolder(folder string) error {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return fault.New(fault.FolderMissing, "The folder %s is gone. Put it back, or choose another.", folder).With("path", folder).Because(err)
	}
	return nil
}

// Top returns the nearest folder, from this one up, that has a .git, or "".
func Top(folder string) string {
	for ; ; folder = filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return folder
		} else if folder == filepath.Dir(folder) {
			return ""
		}
	}
}
