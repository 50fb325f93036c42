package listing

import (
	"errors"
	"io/fs"
	"os"
)

// base is a folder to examine files in.
type base struct{ path string }

func (*base) close() {}

func (b *base) lstat(relative string) (stamp Stamp, exists bool) {
	info, err := os.Lstat(b.path + "/" + relative)
	if err != nil {
		return Stamp{Mode: fs.ModeIrregular}, !errors.Is(err, fs.ErrNotExist)
	}
	return Stamp{Mode: info.Mode(), Size: info.Size(), Modified: info.ModTime().UnixNano()}, true
}
