//go:build !windows

package listing

import (
	"errors"
	"io/fs"

	"golang.org/x/sys/unix"
)

func lstat(path string) (stamp Stamp, exists bool) {
	var stat unix.Stat_t
	if err := unix.Lstat(path, &stat); err != nil {
		return Stamp{Mode: fs.ModeIrregular}, !errors.Is(err, unix.ENOENT) && !errors.Is(err, unix.ENOTDIR)
	}
	mode := fs.FileMode(stat.Mode).Perm()
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFREG:
	case unix.S_IFDIR:
		mode |= fs.ModeDir
	case unix.S_IFLNK:
		mode |= fs.ModeSymlink
	default:
		mode |= fs.ModeDevice
	}
	return Stamp{mode, stat.Size, stat.Mtim.Nano(), stat.Ctim.Nano(), stat.Ino}, true
}
