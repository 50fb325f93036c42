package worker

import (
	"os"
	"runtime/metrics"
	"syscall"

	"golang.org/x/sys/windows"
)

func attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW | windows.BELOW_NORMAL_PRIORITY_CLASS}
}

func yield(*os.Process) {}

func wasKilled(*os.ProcessState) bool { return false }

// peakMemory is Go's own, since on Windows no decoder is loaded from the system.
func peakMemory() int64 {
	held := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(held)
	return int64(held[0].Value.Uint64() - held[1].Value.Uint64())
}
