// Package launch opens the user's editor or terminal. What it starts gets no provider key, and outlives Parley.
package launch

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"mvdan.cc/sh/v3/shell"

	"parley/internal/fault"
	"parley/internal/workspace/program"
)

// startGrace is how long a program is watched for failing.
const startGrace = time.Second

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
	// A file, since a pipe would break under the program when Parley leaves.
	said, _ := os.CreateTemp("", "parley-launch-")
	if said != nil {
		defer func() { _, _ = said.Close(), os.Remove(said.Name()) }()
	}
	if err == nil {
		if said != nil && runtime.GOOS != "windows" { // where an open file cannot be removed
			command.Stderr = said
		}
		for _, change := range adjust {
			change(command)
		}
		err = command.Start()
	}
	if err != nil {
		return refused(fmt.Sprintf("%s did not start (%v); name another in Settings", name(argv[0]), err))
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	select {
	case err = <-ended:
	case <-time.After(startGrace):
	}
	if err == nil || name(argv[0]) == "explorer" { // which ends with 1 even when it has worked
		return nil
	}
	tail := program.Tail{Size: 500}
	if said != nil {
		_, _ = io.Copy(&tail, io.NewSectionReader(said, 0, 1<<20))
	}
	return refused(fmt.Sprintf("%s failed (%s); mend that, or name another in Settings", name(argv[0]), cmp.Or(tail.String(), err.Error())))
}

func refused(detail string) error {
	return fault.New(fault.Invalid, "That could not be opened: %s.", detail).With("detail", detail)
}
