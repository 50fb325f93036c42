package windowtest

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// Descendants are all the processes below this one, whatever their sandbox. Orphans are among them until they are reaped.
func Descendants() []Process { return descendants() }

// CommandLine is its program and arguments, each followed by a zero byte.
func (p Process) CommandLine() string { return p.read("cmdline") }

// Reap reports whether it has ended, and if so forgets it. It is for orphans, which nothing else waits for.
func (p Process) Reap() bool {
	_, _ = unix.Wait4(int(p), nil, unix.WNOHANG, nil)
	return p.read("stat") == ""
}

// OpenFiles counts its file descriptors.
func (p Process) OpenFiles() int {
	entries, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", p))
	return len(entries)
}

// CollectGarbage has the page let go of what it cannot reach.
func (p *Page) CollectGarbage() error {
	if err := p.inspector.call("Runtime.releaseObjectGroup", object{"objectGroup": evaluations}, new(any)); err != nil {
		return err
	}
	return p.inspector.call("Heap.gc", nil, new(any))
}
