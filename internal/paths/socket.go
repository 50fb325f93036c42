package paths

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"
)

// maxSocketPath is under the limit of every system: 104 bytes on macOS, 108 elsewhere.
const maxSocketPath = 100

// FileSocket returns the socket that streams files, beside the runtime's.
func FileSocket(socket string) string { return strings.TrimSuffix(socket, ".sock") + ".file" }

// Socket returns the runtime's socket, in a folder that only the user can
// enter. It follows from the data folder alone, so a login session, SSH and cron agree on it.
func (p Paths) Socket() (string, error) {
	socket := filepath.Join(p.Data, "runtime.sock")
	if len(socket) <= maxSocketPath {
		return socket, nil
	}
	dir, err := shortPrivateDir()
	hash := sha256.Sum256([]byte(p.Data))
	return filepath.Join(dir, fmt.Sprintf("%x.sock", hash[:8])), err
}
