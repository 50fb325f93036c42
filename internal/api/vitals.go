package api

import (
	"context"
	"runtime"

	"parley/internal/protocol"
)

// Vitals collects the runtime's garbage, and says what it still holds.
func (System) Vitals(context.Context) (protocol.Vitals, error) {
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return protocol.Vitals{Goroutines: runtime.NumGoroutine(), Heap: int(memory.HeapAlloc)}, nil //nolint:gosec // No heap is that large.
}
