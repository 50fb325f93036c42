// Package launch opens the user's editor or terminal. What it starts gets no provider key, and outlives Parley.
package launch

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/shell"

	"parley/internal/fault"
	"parley/internal/workspace/program"
)

// choose returns the user's own command, or else the first candidate that is installed.
func choose(what, preferred string, candidates []string) ([]string, error) {
	if preferred = strings.TrimSpace(preferred); preferred != "" {
		candidates = []string{preferred}
	}
	for _, candidate := range candidates {
		if path, err := program.Find(candidate); err == nil { // A path may have spaces.
			return []string{path}, nil
		}
		if runtime.GOOS == "windows" {
			candidate = strings.ReplaceAll(candidate, `\`, "/")
		}
		if words, err := shell.Fields(candidate, nil); err == nil && len(words) > 0 {
			if words[0], err = program.Find(words[0]); err == nil {
				return words, nil
			}
		}
	}
	if preferred != "" {
		return nil, refused(fmt.Sprintf("the %s %q was not found; correct it in Settings", what, preferred))
	}
	return nil, refused(fmt.Sprintf("no %s was found; name yours in Settings", what))
}

func name(path string) string {
	base := strings.ToLower(filepath.Base(path))
	if slices.Contains([]string{".exe", ".cmd", ".bat"}, filepath.Ext(base)) {
		return strings.TrimSuffix(base, filepath.Ext(base))
	}
	return base
}

func start(folder string, argv []string, adjust ...func(*exec.Cmd)) error {
	// Windows hands a batch file's arguments to cmd, whose quoting os/exec does not follow.
	if extension := strings.ToLower(filepath.Ext(argv[0])); (extension == ".cmd" || extension == ".bat") &&
		strings.ContainsAny(strings.Join(argv[1:], ""), "&|<>^%!\"\r\n") {
		return refused(fmt.Sprintf("%s cannot be given that name safely; open it from the program itself", name(argv[0])))
	}
	command, err := program.Command(context.Background(), folder, argv...)
	if err == nil {
		for _, change := range adjust {
			change(command)
		}
		err = command.Start()
	}
	if err != nil {
		return refused(fmt.Sprintf("%s did not start (%v); name another in Settings", name(argv[0]), err))
	}
	go func() { _ = command.Wait() }()
	return nil
}

func refused(detail string) error {
	return fault.New(fault.Invalid, "That could not be opened: %s.", detail).With("detail", detail)
}
