package listing

import (
	"errors"
	"io/fs"
	"os"
)

func lstat(path string) (stamp Stamp, exists bool) {
	info, err := os.Lstat(path)
	if err != nil {
		return Stamp{Mode: fs.ModeIrregular}, !errors.Is(err, fs.ErrNotExist)
	}
	return Stamp{Mode: info.Mode(), Size: info.Size(), Modified: info.ModTime().UnixNano()}, true
}
