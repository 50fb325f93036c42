package checkpoint

import (
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestNothingOfAFolderStaysInMemoryOnceItIsReleased(t *testing.T) {
	f := setUp(t, files{"a.txt": "one"})
	require.NoError(t, f.Hold(t.Context(), f.folder, "only"))
	f.take()
	require.NoError(t, f.Release(f.folder, "only", nil))
	require.Eventually(t, func() bool {
		runtime.GC()
		f.mu.Lock()
		defer f.mu.Unlock()
		return len(f.stores) == 0
	}, time.Minute, 10*time.Millisecond)
}
