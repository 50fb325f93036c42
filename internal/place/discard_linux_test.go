package place

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"parley/internal/access"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

func TestAScratchFolderWithReadOnlyPartsIsErased(t *testing.T) {
	p, c := places(t), timeline.Conversation{ID: "deleted"}
	var err error
	c.Workspace, _, err = p.Open(t.Context(), access.House, c.ID, protocol.Where{Place: timeline.Temporary}, "")
	require.NoError(t, err)
	module := filepath.Join(c.Workspace.Path, "module")
	require.NoError(t, os.MkdirAll(filepath.Join(module, "source"), 0o700))
	require.NoError(t, os.Chmod(module, 0o500))

	// Modes bind even root on a thread with no capabilities. The thread ends with its goroutine.
	done := make(chan error)
	go func() {
		runtime.LockOSThread()
		var none [2]unix.CapUserData
		assert.NoError(t, unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0]))
		done <- p.Discard(t.Context(), access.House, c)
	}()
	require.NoError(t, <-done)
	assert.NoDirExists(t, c.Workspace.Path)
}
