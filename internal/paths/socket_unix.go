//go:build unix

package paths

import (
	"fmt"
	"os"
	"syscall"
)

func shortPrivateDir() (string, error) {
	dir := fmt.Sprintf("/tmp/parley-%d", os.Getuid())
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	info, err := os.Lstat(dir)
	if err != nil {
		return "", err
	}
	// Anyone could have made it first.
	if stat, ok := info.Sys().(*syscall.Stat_t); !ok || int(stat.Uid) != os.Getuid() || !info.IsDir() || info.Mode().Perm()&0o077 != 0 {
		return "", fmt.Errorf("%s is not a private folder of yours; remove it", dir)
	}
	return dir, nil
}
