package cli

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"parley/internal/client"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// attach hands files to the runtime, and returns their ids once all have been read. The error names each that was refused.
func (a *app) attach(paths []string) (ids []string, err error) {
	if len(paths) > timeline.MaxAttachments {
		return nil, fault.TooMany()
	}
	var uploads []client.Upload
	for _, path := range paths {
		if upload, refusal := uploadOf(path); refusal != nil {
			err = errors.Join(err, fault.Named(upload.Name, refusal))
		} else {
			uploads = append(uploads, upload)
		}
	}
	chips, failure := a.client.Attach(protocol.NoComposer, uploads)
	err = errors.Join(err, failure)
	for _, chip := range chips {
		ids = append(ids, chip.Attachment.ID)
		err = errors.Join(err, a.client.Attachments.Await(protocol.IDs{IDs: []string{chip.Attachment.ID}}))
	}
	return ids, err
}

// uploadOf reads a pipe beforehand, since the runtime must be told its size.
func uploadOf(path string) (client.Upload, error) {
	upload := client.FromPaths([]string{path})[0]
	switch info, err := os.Stat(path); {
	case os.IsNotExist(err):
		return upload, fault.Missing()
	case err == nil && info.IsDir():
		return upload, fault.IsFolder()
	case err != nil || info.Mode()&os.ModeNamedPipe == 0:
		return upload, nil
	}
	pipe, err := upload.Open()
	if err != nil {
		return upload, fault.Unreadable()
	}
	defer pipe.Close()
	data, err := io.ReadAll(io.LimitReader(pipe, timeline.MaxFile+1))
	if err != nil {
		return upload, fault.Unreadable()
	}
	upload.Size, upload.Open = len(data), func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
	return upload, nil
}

// discard removes those of the files that were not sent. What it misses goes at the runtime's next start.
func (a *app) discard(ids []string) {
	for _, id := range ids {
		_ = a.client.Attachments.Remove(protocol.ID{ID: id})
	}
}

// filesToOpen takes a word that names no file for a mistyped command.
func filesToOpen(root *cobra.Command, args []string) (paths []string, err error) {
	for _, arg := range args {
		if _, err := os.Stat(arg); err != nil {
			if near := root.SuggestionsFor(arg); len(near) > 0 {
				return nil, usagef("there is no command or file %q; did you mean %s?", arg, strings.Join(near, " or "))
			}
			return nil, usagef("there is no command or file %q", arg)
		}
		path, err := filepath.Abs(arg)
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}
