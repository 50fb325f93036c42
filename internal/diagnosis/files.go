package diagnosis

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"parley/internal/paths"
)

const (
	mostFiles = 50_000
	tailBytes = 1 << 20
)

// sizes measures the files and folders that Parley itself names.
func sizes(p paths.Paths) (lines []string) {
	for _, path := range []string{
		p.Database(), p.Database() + "-wal", p.Index(), p.Attachments(), p.Files(), p.Backups(), p.Checkpoints(), p.Settings(), p.Log(),
	} {
		var files, bytes int64
		more := ""
		err := filepath.WalkDir(path, func(_ string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			} else if files == mostFiles {
				more = "over "
				return fs.SkipAll
			}
			if info, err := entry.Info(); err == nil {
				files, bytes = files+1, bytes+info.Size()
			}
			return nil
		})
		if err == nil {
			lines = append(lines, fmt.Sprintf("%s: %s%d bytes, files: %d", filepath.Base(path), more, bytes, files))
		} else if !os.IsNotExist(err) {
			lines = append(lines, filepath.Base(path)+": "+Cause(err))
		}
	}
	return lines
}

// tail returns the last whole lines of a file, and nothing for one that cannot be read.
func tail(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	_, tooShort := file.Seek(-tailBytes, io.SeekEnd)
	end, _ := io.ReadAll(io.LimitReader(file, tailBytes))
	if tooShort != nil {
		return string(end)
	}
	_, whole, _ := strings.Cut(string(end), "\n")
	return whole
}
