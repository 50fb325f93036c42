package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/stretchr/testify/require"
)

// cost is what a command and its runtime use, with the runtime's children: the most memory that any one held, and CPU time in all.
type cost struct {
	megabytes int
	cpu       time.Duration
}

// underRace allows for the race detector.
func (c cost) underRace() cost {
	if built, _ := debug.ReadBuildInfo(); slices.Contains(built.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return cost{c.megabytes * 5, c.cpu * 10}
	}
	return c
}

func family(pid int) []int {
	all := []int{pid}
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for _, child := range strings.Fields(string(children)) {
			id, _ := strconv.Atoi(child)
			all = append(all, family(id)...)
		}
	}
	return all
}

// costOf reads /proc, since the peak that wait4 reports starts from that of the parent.
func costOf(pids ...int) (c cost) {
	const tick = 10 * time.Millisecond
	peak := regexp.MustCompile(`VmHWM:\s+(\d+) kB`)
	for _, pid := range pids {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		// Until it has called exec, a child shows its parent's memory, and name.
		if found := peak.FindSubmatch(status); found != nil && bytes.HasPrefix(status, []byte("Name:\tparley\n")) {
			kilobytes, _ := strconv.Atoi(string(found[1]))
			c.megabytes = max(c.megabytes, kilobytes>>10)
		}
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])); len(fields) > 14 {
			for _, field := range fields[11:15] { // its own times, and those of its ended children
				ticks, _ := strconv.Atoi(field)
				c.cpu += time.Duration(ticks) * tick
			}
		}
	}
	return c
}

// capped runs a command, and kills it and the runtime as soon as they cost more than the cap.
func (u user) capped(most cost, runtime *exec.Cmd, input io.Reader, args ...string) (result, cost) {
	before := costOf(family(runtime.Process.Pid)...)
	cmd := u.command(args...)
	var out, errOut bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = input, &out, &errOut
	require.NoError(u.t, cmd.Start())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = cmd.Wait() // its status is in ProcessState
	}()
	var used cost
	for running := true; running; {
		select {
		case <-ended:
			running = false
		case <-time.After(20 * time.Millisecond):
		}
		pids, own := family(runtime.Process.Pid), time.Duration(0)
		if running {
			pids = append(pids, cmd.Process.Pid)
		} else {
			own = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		}
		now := costOf(pids...)
		if used = (cost{max(used.megabytes, now.megabytes), now.cpu + own - before.cpu}); used.megabytes > most.megabytes || used.cpu > most.cpu {
			_, _ = cmd.Process.Kill(), runtime.Process.Signal(syscall.SIGKILL)
			u.t.Fatalf("used %d MB and %v, of at most %d MB and %v", used.megabytes, used.cpu, most.megabytes, most.cpu)
		}
	}
	return result{out.String(), errOut.String(), cmd.ProcessState.ExitCode()}, used
}
