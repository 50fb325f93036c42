package windowtest

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// Process is a process id. Every reading of a process that has ended is zero.
type Process int

// Fields of /proc/PID/stat, numbered as in proc(5).
const (
	statParent      = 4
	statUser        = 14
	statSystem      = 15
	statChildUser   = 16
	statChildSystem = 17

	tick = 10 * time.Millisecond
)

// WebProcessName is the Name of the process that runs a page.
const WebProcessName = "WebKitWebProces"

// Name is the program's name, which the kernel cuts to 15 bytes.
func (p Process) Name() string { return strings.TrimSpace(p.read("comm")) }

// Kill sends SIGKILL.
func (p Process) Kill() { _ = unix.Kill(int(p), unix.SIGKILL) }

// CPU is the time used by all of its threads, and by the children that it has waited for.
func (p Process) CPU() time.Duration {
	// This is clock_getcpuclockid(3), which counts nanoseconds where /proc counts ticks.
	clock := int32(^p<<3 | 2)
	var own unix.Timespec
	_ = unix.ClockGettime(clock, &own)
	return time.Duration(own.Nano()) + tick*time.Duration(sumOfFields(p.read("stat"), statChildUser, statChildSystem))
}

// MainThreadCPU is the time used by its first thread.
func (p Process) MainThreadCPU() time.Duration {
	return tick * time.Duration(sumOfFields(p.read(fmt.Sprintf("task/%d/stat", p)), statUser, statSystem))
}

// AnonymousMemory is the resident bytes that no file backs.
func (p Process) AnonymousMemory() int { return p.statusBytes("RssAnon:") }

// PeakMemory is the most bytes that have been resident.
func (p Process) PeakMemory() int { return p.statusBytes("VmHWM:") }

func (p Process) statusBytes(label string) int {
	_, rest, _ := strings.Cut(p.read("status"), label)
	var kibibytes int
	_, _ = fmt.Sscan(rest, &kibibytes)
	return kibibytes << 10
}

func (p Process) hasVariable(pair string) bool {
	return slices.Contains(strings.Split(p.read("environ"), "\x00"), pair)
}

func (p Process) read(name string) string {
	content, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", p, name))
	return string(content)
}

func sumOfFields(stat string, numbers ...int) (sum int) {
	// The second field is the name in brackets, which may hold anything.
	const first = 3
	fields := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
	for _, number := range numbers {
		if number-first < len(fields) {
			value, _ := strconv.Atoi(fields[number-first])
			sum += value
		}
	}
	return sum
}

func descendants() []Process {
	children := map[Process][]Process{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if id, err := strconv.Atoi(entry.Name()); err == nil {
			parent := Process(sumOfFields(Process(id).read("stat"), statParent))
			children[parent] = append(children[parent], Process(id))
		}
	}
	found := children[Process(os.Getpid())]
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i]]...)
	}
	return found
}
