package source

import (
	"bytes"
	"context"
	"io"

	"github.com/tidwall/gjson"
)

// twice passes over a file's records to learn its shape, and again to read those that wanted then picks by their
// number. None is held in between, and those written meanwhile are left for another time. A line that learn refuses is no record.
func twice(ctx context.Context, path string, learn func(line []byte) bool, wanted func() func(n int) bool, read func(line []byte)) error {
	file, err := openFile(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var good []bool
	err = linesOf(ctx, file, func(line []byte) bool {
		good = append(good, learn(line))
		return true
	})
	if err != nil || len(good) == 0 {
		return err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	picks, n := wanted(), 0
	return linesOf(ctx, file, func(line []byte) bool {
		if good[0] {
			if picks(n) {
				read(line)
			}
			n++
		}
		good = good[1:]
		return len(good) > 0
	})
}

// ifWhole refuses a line that is not a whole JSON object, and learns any other.
func ifWhole(learn func(line []byte)) func(line []byte) bool {
	return func(line []byte) bool {
		line = bytes.TrimLeft(line, "\x00")
		whole := bytes.HasPrefix(line, []byte("{")) && gjson.ValidBytes(line)
		if whole {
			learn(line)
		}
		return whole
	}
}
