package checkpoint

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"parley/internal/workspace/git"
)

type blob struct{ id, mode string }

// blobs returns the files in a checkpoint's tree that keep accepts, by path.
func (s *store) blobs(ctx context.Context, id, tree string, keep func(path string) bool) (map[string]blob, error) {
	entries, err := s.git.List(ctx, nil, "ls-tree", "-r", "-z", id, "--", tree)
	found := map[string]blob{}
	for _, entry := range entries {
		about, path, _ := strings.Cut(entry, "\t")
		path = strings.TrimPrefix(path, tree)
		if mode, object, isBlob := strings.Cut(about, " blob "); isBlob && keep(path) {
			found[path] = blob{object, mode}
		}
	}
	return found, err
}

// read passes on the content of each path's blob, holding one at a time.
func (s *store) read(ctx context.Context, blobs map[string]blob, use func(path string, content []byte) error) error {
	if len(blobs) == 0 {
		return nil
	}
	var paths []string
	var request strings.Builder
	for path, b := range blobs {
		paths = append(paths, path)
		request.WriteString(b.id + "\n")
	}
	reader, writer := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		err := s.git.Pipe(ctx, strings.NewReader(request.String()), writer, "cat-file", "--batch")
		_ = writer.CloseWithError(err)
		ended <- err
	}()
	err := readBatch(bufio.NewReader(reader), paths, use)
	_ = reader.Close()
	return cmp.Or(err, <-ended)
}

func readBatch(answers *bufio.Reader, paths []string, use func(path string, content []byte) error) error {
	for _, path := range paths {
		header, err := answers.ReadString('\n')
		if err != nil {
			return err
		}
		var id string
		var size int
		if _, err := fmt.Sscanf(header, "%s blob %d", &id, &size); err != nil {
			return git.Failed("the checkpoint's copy of " + path + " is missing")
		}
		content := make([]byte, size+1)
		if _, err := io.ReadFull(answers, content); err != nil {
			return err
		}
		if err := use(path, content[:size]); err != nil {
			return err
		}
	}
	return nil
}
