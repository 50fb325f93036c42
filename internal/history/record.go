package history

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"parley/internal/timeline"
)

// MaxRecord is the longest line that is read.
const MaxRecord = 64 << 20

// ErrLongRecord is for a line past MaxRecord, which was skipped. The lines after it were read.
var ErrLongRecord = errors.New("a line is longer than 64 MB")

// readers are shared because most files are smaller than a buffer.
var readers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 256<<10) }}

// Lines calls each with every line that is not blank, until it returns false. A line is valid only during its call.
func Lines(ctx context.Context, from io.Reader, each func(line []byte) bool) (skipped error) {
	reader := readers.Get().(*bufio.Reader)
	reader.Reset(from)
	defer func() {
		reader.Reset(nil)
		readers.Put(reader)
	}()
	var long []byte
	for ctx.Err() == nil {
		line, err := reader.ReadSlice('\n')
		if more := errors.Is(err, bufio.ErrBufferFull); more || len(long) > 0 {
			if len(long) <= MaxRecord {
				long = append(long, line...)
			}
			if more {
				continue
			}
			line, long = long, long[:0]
		}
		if len(line) > MaxRecord {
			skipped = ErrLongRecord
		} else if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); len(line) > 0 && !each(line) {
			return skipped
		}
		if errors.Is(err, io.EOF) {
			return skipped
		} else if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// TimeOf reads an ISO time, or a count since the epoch in whichever unit puts it in our age. It is 0 for anything else.
func TimeOf(value gjson.Result) timeline.Time {
	text := value.String()
	if text == "" {
		return 0
	}
	if strings.Contains(text, ":") {
		for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02 15:04:05Z07:00", time.DateTime} {
			if at, err := time.ParseInLocation(layout, value.Str, time.Local); err == nil {
				return timeline.Time(max(0, at.UnixMilli()))
			}
		}
	}
	count, _ := strconv.ParseFloat(text, 64)
	for _, toMilliseconds := range []float64{1e3, 1, 1e-3, 1e-6} {
		if at := count * toMilliseconds; at >= 1e11 && at < 1e13 {
			return timeline.Time(at)
		}
	}
	return 0
}

// StampOf is a Stamp for a conversation that has a file to itself.
func StampOf(info fs.FileInfo) string {
	return fmt.Sprintf("%d %d", info.Size(), info.ModTime().UnixNano())
}
