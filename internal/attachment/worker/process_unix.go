//go:build !windows

package worker

import (
	"os"
	"runtime"
	"syscall"
)

func attributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// yield lets the window go first. On Linux only a group's priority covers every thread.
func yield(process *os.Process) { _ = syscall.Setpriority(syscall.PRIO_PGRP, process.Pid, 10) }

func wasKilled(state *os.ProcessState) bool {
	return state != nil && state.Sys().(syscall.WaitStatus).Signal() == syscall.SIGKILL
}

func peakMemory() int64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	if runtime.GOOS == "darwin" {
		return int64(usage.Maxrss)
	}
	return int64(usage.Maxrss) << 10
}
