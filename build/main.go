// Command build runs Parley's development tasks: `go run ./build TASK`.
// It needs only Go and Node, and fetches or names whatever else a task needs.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
)

type task struct {
	name    string
	summary string
	run     func(ctx context.Context, args []string) error
}

var tasks = []task{
	{"run", "build both programs, then open the window", runTask},
	{"test", "run every check, or those named", testTask},
	{"binary", "write both programs to build/bin", binaryTask},
	{"install", "install both programs, the icon and a launcher for this user", installTask},
	{"uninstall", "remove what install put in place, and keep the data", uninstallTask},
	{"package", "write every package, or those named, to build/bin", packageTask},
	{"verify", "unpack the packages in build/bin, check them and run their programs", verifyTask},
	{"dev", "serve the view with live reload, on a data folder of its own", devTask},
	{"generate", "rewrite the generated queries, Go client and TypeScript types", generateTask},
	{"limits", "give the program input far past each limit, under a cap on memory and time", limitsTask},
	{"servers", "test against real MCP servers from npm", serversTask},
	{"agents", "test against real coding agents from npm, or those named", agentsTask},
	{"soak", "test under kills, a failing disk and stalls, and for leaks", soakTask},
	{"bench", "run every benchmark, or those named, beside its baselines", benchTask},
}

// Folders that tasks write to, relative to the repository's root. Git ignores both.
const (
	binDir   = "build/bin"
	cacheDir = "build/cache"
)

func main() {
	chosen := slices.IndexFunc(tasks, func(t task) bool { return len(os.Args) > 1 && t.name == os.Args[1] })
	if chosen < 0 {
		fmt.Fprint(os.Stderr, "Usage: go run ./build TASK\n\n")
		for _, t := range tasks {
			fmt.Fprintf(os.Stderr, "  %-9s %s\n", t.name, t.summary)
		}
		os.Exit(2)
	}
	if err := perform(tasks[chosen], os.Args[2:]); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", tasks[chosen].name, err)
		os.Exit(1)
	}
}

func perform(t task, args []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := enterRoot(); err != nil {
		return err
	}
	return t.run(ctx, args)
}

// enterRoot makes the repository's root the current folder, which every path here is relative to.
func enterRoot() error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	for !exists(filepath.Join(dir, "app", "parley-desktop")) {
		if dir == filepath.Dir(dir) {
			return errors.New("this is not Parley's repository; change to its folder and try again")
		}
		dir = filepath.Dir(dir)
	}
	return os.Chdir(dir)
}
