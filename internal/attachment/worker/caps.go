package worker

import (
	"runtime/debug"
	"time"
)

// Enforce calls exceeded, on another goroutine, once this process is past a cap. Memory is
// watched as the system counts it, since a decoder's own is no part of Go's heap.
func (c Caps) Enforce(exceeded func()) {
	debug.SetMemoryLimit(c.Memory / 2)
	go func() {
		for started := time.Now(); time.Since(started) < c.Time && peakMemory() < c.Memory; {
			time.Sleep(10 * time.Millisecond)
		}
		exceeded()
	}()
}
