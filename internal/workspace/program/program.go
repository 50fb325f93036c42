// Package program runs the user's own programs: found on the login shell's PATH, and given no provider key.
package program

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"

	"parley/internal/child"
	"parley/internal/provider"
)

// userPath is the PATH that every child gets.
var userPath = sync.OnceValue(func() string {
	if runtime.GOOS != "windows" {
		if process, err := child.Start(child.Command{Args: []string{"/bin/sh", "-c", `printf %s "$PATH"`}, Piped: true}); err == nil {
			defer process.Close()
			if path, err := io.ReadAll(process.Stdout); err == nil && len(path) > 0 {
				return string(path)
			}
		}
	}
	return os.Getenv("PATH")
})

// Find returns the path of a program, or an error that wraps exec.ErrNotFound.
func Find(name string) (string, error) {
	candidates := []string{name}
	if filepath.Base(name) == name {
		for _, folder := range filepath.SplitList(userPath()) {
			candidates = append(candidates, filepath.Join(folder, name))
		}
	}
	for _, candidate := range candidates {
		if !filepath.IsAbs(candidate) {
			continue
		}
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s: %w", name, exec.ErrNotFound)
}

// Command prepares a program that is apart from Parley's terminal and, unlike a child, may outlive Parley.
func Command(ctx context.Context, folder string, argv ...string) (*exec.Cmd, error) {
	path, err := Find(argv[0])
	if err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, path, argv[1:]...)
	command.Dir = folder
	command.Env = append(provider.WithoutKeys(command.Environ()), "PATH="+userPath())
	detach(command)
	return command, nil
}
