package cli

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"parley/internal/client"
	"parley/internal/protocol"
)

// attach hands files to the runtime, and returns their ids once all have been read. The error names each that was refused.
func (a *app) attach(paths []string) (ids []string, err error) {
	chips, err := a.client.Attach(protocol.NoComposer, client.FromPaths(paths))
	for _, chip := range chips {
		ids = append(ids, chip.Attachment.ID)
		err = errors.Join(err, a.client.Attachments.Await(protocol.IDs{IDs: []string{chip.Attachment.ID}}))
	}
	return ids, err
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
