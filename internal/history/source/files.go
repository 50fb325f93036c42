package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/tidwall/gjson"

	"parley/internal/history"
)

// maxDocument is the largest file that is read whole.
const maxDocument = 512 << 20

// maxWindow is the most memory that a zstd frame may ask for. It is the limit of the reference decoder.
const maxWindow = 128 << 20

// glob returns the paths under root that match the patterns, which have forward slashes, in the
// patterns' order. Root is taken as it is. The error is for folders that are there and cannot be listed.
func glob(root string, patterns ...string) (paths []string, err error) {
	for _, pattern := range patterns {
		level := []string{root}
		for part := range strings.SplitSeq(pattern, "/") {
			var next []string
			for _, dir := range level {
				matches, failed := matchIn(dir, part)
				if next = append(next, matches...); err == nil {
					err = failed
				}
			}
			level = next
		}
		paths = append(paths, level...)
	}
	return paths, err
}

func matchIn(dir, pattern string) (paths []string, err error) {
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrPermission) {
		return nil, err
	} else if err != nil || !info.IsDir() {
		return nil, nil
	}
	if !strings.ContainsAny(pattern, "*?[") {
		if _, err := os.Stat(filepath.Join(dir, pattern)); errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
		return []string{filepath.Join(dir, pattern)}, nil
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if matched, _ := path.Match(pattern, entry.Name()); matched {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths, err
}

// errNotFile is for a folder, or a pipe, which would block whoever opened it.
var errNotFile = errors.New("it is not a regular file")

// openFile opens a regular file to read it.
func openFile(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("open %s: %w", path, errNotFile)
	}
	return os.Open(path)
}

// readJSON reads a file that is one JSON value.
func readJSON(path string) (gjson.Result, error) {
	data, err := readFile(path)
	if err != nil {
		return gjson.Result{}, err
	}
	if !gjson.Valid(data) {
		return gjson.Result{}, fmt.Errorf("%s is not whole JSON; if its agent is running, try again", path)
	}
	return gjson.Parse(data), nil
}

// readFile reads a whole text, less any byte order mark.
func readFile(path string) (string, error) {
	file, err := openFile(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var text strings.Builder
	if info, err := file.Stat(); err == nil && info.Size() > maxDocument {
		return "", fmt.Errorf("%s is larger than %d MB, the most that is read as one document", path, maxDocument>>20)
	} else if err == nil {
		text.Grow(int(info.Size()))
	}
	_, err = io.Copy(&text, io.LimitReader(file, maxDocument))
	return strings.TrimPrefix(text.String(), "\uFEFF"), err
}

// eachLine is history.Lines for a file, which is unpacked if its name says zstd. A line that is
// too long is skipped, and a torn frame ends the file.
func eachLine(ctx context.Context, path string, each func(line []byte) bool) error {
	file, err := openFile(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return linesOf(ctx, file, each)
}

func linesOf(ctx context.Context, file *os.File, each func(line []byte) bool) (err error) {
	if strings.HasPrefix(filepath.Ext(file.Name()), ".zst") {
		err = packedLines(ctx, file, each)
	} else {
		err = history.Lines(ctx, file, each)
	}
	if errors.Is(err, history.ErrLongRecord) {
		return nil
	}
	return err
}

func packedLines(ctx context.Context, file *os.File, each func(line []byte) bool) error {
	unpacked, err := zstd.NewReader(file, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return err
	}
	defer unpacked.Close()
	some := false
	err = history.Lines(ctx, unpacked, func(line []byte) bool {
		some = true
		return each(line)
	})
	var unreadable *fs.PathError
	if err == nil || ctx.Err() != nil || errors.As(err, &unreadable) {
		return err
	} else if some || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil
	}
	return fmt.Errorf("unpack %s: %w", file.Name(), err)
}

// eachRecord calls each with every line of a file that is a whole JSON object. A record may be kept.
func eachRecord(ctx context.Context, path string, each func(record gjson.Result)) error {
	return eachLine(ctx, path, func(line []byte) bool {
		if record := recordOf(line); record.Exists() {
			each(record)
		}
		return true
	})
}

// recordOf parses a line, or returns nothing for a bad one. A crash can leave zeros before a good line.
func recordOf(line []byte) gjson.Result {
	if line = bytes.TrimLeft(line, "\x00"); !bytes.HasPrefix(line, []byte("{")) || !gjson.ValidBytes(line) {
		return gjson.Result{}
	}
	return gjson.ParseBytes(line)
}

// checkEncoding explains a file in which nothing was found because an editor has saved it as UTF-16.
func checkEncoding(path string) error {
	file, err := openFile(path)
	if err != nil {
		return err
	}
	defer file.Close()
	start := make([]byte, 2)
	if _, _ = file.Read(start); string(start) == "\xff\xfe" || string(start) == "\xfe\xff" {
		return errors.New("it was saved as UTF-16, and its agent writes UTF-8; save it as that")
	}
	return nil
}
