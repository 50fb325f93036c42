package child

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// userPath is the login shell's PATH and then this process's, which is short after a double click.
var userPath = sync.OnceValue(func() string {
	var folders []string
	for _, folder := range slices.Concat(filepath.SplitList(loginPath()), filepath.SplitList(os.Getenv("PATH"))) {
		if filepath.IsAbs(folder) && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	return strings.Join(folders, string(os.PathListSeparator))
})

// searchPath returns the PATH that env sets, or else the user's.
func searchPath(env []string) string {
	for _, entry := range slices.Backward(env) {
		name, value, _ := strings.Cut(entry, "=")
		if name == "PATH" || runtime.GOOS == "windows" && strings.EqualFold(name, "PATH") {
			return value
		}
	}
	return userPath()
}

// find returns the absolute path of a program. A bare name is never taken from dir.
func find(name, dir, path string) (string, error) {
	if filepath.Base(name) != name {
		if !filepath.IsAbs(name) {
			name = filepath.Join(dir, name)
		}
		absolute, err := filepath.Abs(name)
		if err != nil {
			return "", err
		}
		return exec.LookPath(absolute)
	}
	folders := slices.DeleteFunc(filepath.SplitList(path), func(folder string) bool { return !filepath.IsAbs(folder) })
	for _, folder := range folders {
		if program, err := exec.LookPath(filepath.Join(folder, name)); err == nil {
			return program, nil
		}
	}
	return "", fmt.Errorf("the program %q is in none of these folders: %s", name, strings.Join(folders, ", "))
}

// OnPath reports whether the user's shell would find a program.
func OnPath(name string) bool {
	_, err := find(name, "", userPath())
	return err == nil
}
