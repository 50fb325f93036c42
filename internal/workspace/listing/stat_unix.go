//go:build !windows

package listing

import (
	"errors"
	"io/fs"
	"strings"

	"golang.org/x/sys/unix"
)

// base is a folder to examine files in. It keeps the last one's parent open, which spares the kernel most of each path.
type base struct {
	path, opened string
	descriptor   int
	isOpen       bool
}

func (b *base) close() {
	if b.isOpen {
		_, b.isOpen = unix.Close(b.descriptor), false
	}
}

func (b *base) statInto(stat *unix.Stat_t, relative string) (err error) {
	folder := parent(relative)
	if !b.isOpen || folder != b.opened {
		b.close()
		if b.descriptor, err = unix.Open(b.path+"/"+folder, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0); err != nil {
			return err
		}
		b.opened, b.isOpen = folder, true
	}
	return unix.Fstatat(b.descriptor, strings.TrimPrefix(relative[len(folder):], "/"), stat, unix.AT_SYMLINK_NOFOLLOW)
}

func (b *base) lstat(relative string) (stamp Stamp, exists bool) {
	var stat unix.Stat_t
	if err := b.statInto(&stat, relative); err != nil {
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
